// What the page tells a person about each method, and which choices go with it.

import { type Option, offer, setOptions } from "../common/controls";
import { box, menu } from "../common/dom";
import { COLOUR_NAMES } from "../drawing/palette";
import type { Puzzle } from "../drawing/puzzle";

const FIRST = "For a first solve";
const SPEED = "For speed";
const BLINDFOLD = "Blindfold";
const FEWEST = "In few moves";
const STAGES = "In stages, from the library";

type Entry = [group: string, title: string, about: string];

/** In the order of the menu. A name may have its puzzle before it. */
// prettier-ignore
const METHODS: Record<string, Entry | undefined> = {
  "layer-by-layer": [FIRST, "Layer by layer", "Seven algorithms, with each step in plain words."],
  beginner: [FIRST, "Layer by layer, corners first",
    "Seven algorithms in plain words, with the last corners before the last edges."],
  cfop: [SPEED, "CFOP", "A cross, four pairs, OLL and PLL. Most speedsolvers use it."],
  "cfop-oll-pll": [SPEED, "CFOP, two looks",
    "To a person this is CFOP. In the fewest moves, it keeps OLL and PLL apart."],
  roux: [SPEED, "Roux", "Two blocks, the top corners, and the last six edges with M and U."],
  zz: [SPEED, "ZZ", "Orient every edge first, so that the rest needs no rotation."],
  petrus: [SPEED, "Petrus", "Grow one block, orient the edges, and finish with R and U."],
  ortega: [SPEED, "Ortega", "A face, the face opposite, and then both layers at once."],
  cll: [SPEED, "CLL", "A layer, and then the other in one look."],
  eg: [SPEED, "EG", "A face, and then all the rest in one look."],
  reduction: [SPEED, "Reduction", "Build the centres, pair the edges, and solve it as a 3x3x3."],
  faces: [SPEED, "Face by face", "A star, the five faces round the top in turn, and the top."],
  "3-style": [BLINDFOLD, "3-style", "A commutator for each pair of letters in the memo."],
  m2: [BLINDFOLD, "M2", "One letter at a time: M2 for edges, and the Y perm for corners."],
  "old-pochmann": [BLINDFOLD, "Old Pochmann", "One letter at a time, by the T and Y perms."],
  domino: [FEWEST, "Domino reduction", "EO, DR, HTR and a finish, on the scramble or its inverse."],
  "3x3x3/fewest": [FEWEST, "Blocks and insertions", "Blocks on either side, then an insertion."],
  fewest: [FEWEST, "By subgroups", "Few moves, found in a second. It is not for a person."],
  "3x3x3/optimal": [FEWEST, "Shortest possible",
    "Proven shortest. It first builds a table of gigabytes, and a random cube takes minutes."],
  optimal: [FEWEST, "Shortest possible", "One string, from a table of every state."],
  fast: [STAGES, "Three layers", "A layer at a time, by the shortest algorithms that are stored."],
  best24: [STAGES, "Best of 24 holds", "Three layers, held in the way that is shortest."],
  best48: [STAGES, "Best of 48", "The best of 24 holds, each with two orders of middle edges."],
  worst24: [STAGES, "Worst of 24 holds", "The longest of those solves, to find gaps in a library."],
  layers: [STAGES, "Layers", "A layer at a time, by the shortest algorithms that are stored."],
  "five-stage": [STAGES, "Five stages", "Separate two cells, orient them, and solve each."],
};
const PROPOSED: Entry = [STAGES, "Proposed", "A method that is worked out from the puzzle itself."];

const keyOf = (puzzle: Puzzle, method: string): string =>
  `${puzzle.name}/${method}` in METHODS ? `${puzzle.name}/${method}` : method;
const entryOf = (puzzle: Puzzle, method: string): Entry =>
  METHODS[keyOf(puzzle, method)] ?? PROPOSED;

export const titleOf = (puzzle: Puzzle, method: string): string => entryOf(puzzle, method)[1];
export const isBlindfold = (puzzle: Puzzle, method: string): boolean =>
  entryOf(puzzle, method)[0] === BLINDFOLD;

export function methodOptions(puzzle: Puzzle, methods = puzzle.data.methods): Option[] {
  const place = (method: string): number => Object.keys(METHODS).indexOf(keyOf(puzzle, method));
  return (puzzle.data.methods.length > 0 ? methods : [""])
    .toSorted((a, b) => place(a) - place(b))
    .map((method) => [method, titleOf(puzzle, method), entryOf(puzzle, method)[0]]);
}

/** The one that most people use, or else the engine's quickest. */
export const usualMethod = ({ data }: Puzzle): string =>
  ["cfop", "ortega"].find((method) => data.methods.includes(method)) ??
  (data.human_methods.at(0) || data.quick_method || data.default_method);

/** The elements method, style, cross, hands and about, whose ids have a prefix. */
export class MethodChoice {
  constructor(private readonly prefix: string) {}

  get method(): string {
    return menu(`${this.prefix}method`).value;
  }

  reset(puzzle: Puzzle, methods?: string[]): void {
    setOptions(menu(`${this.prefix}method`), methodOptions(puzzle, methods), usualMethod(puzzle));
    const colours = Object.values(COLOUR_NAMES);
    setOptions(menu(`${this.prefix}cross`), [
      ["", "as usual"],
      ...colours,
      ["white,yellow", "white or yellow"],
      [colours.join(), "any colour"],
    ]);
  }

  /** Offers what the method can take, and returns whether it is done as a person would. */
  refresh(puzzle: Puzzle): boolean {
    const [group, , about] = entryOf(puzzle, this.method);
    const isHuman =
      group === SPEED
        ? menu(`${this.prefix}style`).value === "human"
        : puzzle.data.human_methods.includes(this.method);
    box(`${this.prefix}about`).textContent = about;
    offer(`${this.prefix}style`, group === SPEED);
    const isReduced = this.method === "reduction";
    offer(`${this.prefix}cross`, puzzle.isCube && !isReduced && [FIRST, SPEED].includes(group));
    const hasOneHand = puzzle.data.hands.includes("one-handed");
    offer(`${this.prefix}hands`, isHuman && group === SPEED && hasOneHand);
    return isHuman;
  }
}
