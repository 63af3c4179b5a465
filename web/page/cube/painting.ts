// Says in plain words why a painted cube cannot exist.

import { Refusal } from "./api";
import { type Palette, nameOfInk } from "./palette";
import type { Puzzle } from "./puzzle";

export interface Fault {
  message: string;
  /** The stickers to look at, if some are likelier to be wrong than the rest. */
  places: number[];
}

const TAKEN_APART = "If every sticker is right, the cube has been put together wrongly.";
/** By the word that the engine's message has in brackets. */
const IMPOSSIBLE: Record<string, string> = {
  flip: "One edge is flipped. Any one edge may be at fault, so check each against your cube.",
  twist: "One corner is twisted. Any one corner may be at fault, so check each against your cube.",
  parity: "Two pieces are swapped. Any two may be at fault, so check each against your cube.",
};

const inWords = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

/** The same whichever sticker comes first, but not in a mirror. */
const lookOf = (faces: string[]): string =>
  faces.map((_, first) => [...faces.slice(first), ...faces.slice(0, first)].join()).sort()[0];

/** What can be seen without the engine: too many of a colour, or a piece that no cube has. */
export function visibleFault(
  puzzle: Puzzle,
  colours: string[],
  palette: Palette,
): Fault | undefined {
  const nameOf = (face: string): string => `${nameOfInk(palette[face])} (${face})`;
  const needed = colours.length / puzzle.faces.length;
  const uneven = puzzle.faces
    .map((face) => ({ face, painted: colours.filter((colour) => colour === face).length }))
    .filter(({ painted }) => painted !== needed)
    .map(({ face, painted }) => `${painted} ${nameOf(face)}`);
  if (uneven.length > 0)
    return {
      message: `Each colour needs ${needed} stickers. So far there are ${inWords(uneven)}.`,
      places: [],
    };

  const pieces = puzzle.data.pieces.map((_, piece) => puzzle.placesOf(piece));
  const looksWith = (shown: string[]): string[] =>
    pieces.map((places) => lookOf(places.map((place) => shown[place])));
  const [real, painted] = [looksWith(puzzle.colours(puzzle.solved)), looksWith(colours)];
  const times = (looks: string[], look: string): number =>
    looks.filter((one) => one === look).length;
  const wrong =
    painted.find((look) => times(real, look) === 0) ??
    painted.find((look) => times(painted, look) > times(real, look));
  if (wrong === undefined) return undefined;
  const names = inWords(wrong.split(",").map(nameOf));
  const sorted = (look: string): string => look.split(",").sort().join();
  const message = real.includes(wrong)
    ? `The pieces marked ! are all ${names}, which is too many: one of them is painted wrongly.`
    : real.some((look) => sorted(look) === sorted(wrong))
      ? `The corner marked ! has ${names} the wrong way round: swap two of them.`
      : `No piece is ${names}, as the one marked ! is.`;
  return { message, places: pieces.filter((_, piece) => painted[piece] === wrong).flat() };
}

export function refusedFault(error: unknown): Fault {
  if (!(error instanceof Refusal)) throw error;
  const causes = Object.keys(IMPOSSIBLE).filter((word) => error.message.includes(`(${word})`));
  const plain = [...causes.map((word) => IMPOSSIBLE[word]), TAKEN_APART].join(" ");
  return {
    message: causes.length > 0 ? plain : `No cube looks like this: ${error.message}.`,
    places: [],
  };
}
