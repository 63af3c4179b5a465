// Reads painted colours as a cube, or says in plain words why no cube looks like that.

import { Refusal, ask } from "../common/api";
import { counted, inWords } from "../common/dom";
import { COLOUR_NAMES, FACE_ORDER, JAPANESE, inScheme } from "../drawing/palette";
import type { Puzzle } from "../drawing/puzzle";
import type { Position } from "./position";

type Painting = readonly string[];

export interface Fault {
  message: string;
  /** The stickers to look at, if some are likelier to be wrong than the rest. */
  places: number[];
  /** Nothing is wrong so far. */
  isUnfinished?: boolean;
}

const TAKEN_APART = "If every sticker is right, the cube has been put together wrongly.";
/** By the word that the engine's message has in brackets. */
const IMPOSSIBLE: Record<string, string> = {
  flip: "One edge is flipped. Any one edge may be at fault, so check each against your cube.",
  twist: "One corner is twisted. Any one corner may be at fault, so check each against your cube.",
  parity: "Two pieces are swapped. Any two may be at fault, so check each against your cube.",
};

/** The same whichever sticker comes first, but not in a mirror. */
const lookOf = (colours: string[]): string =>
  colours
    .map((_, first) => [...colours.slice(first), ...colours.slice(0, first)].join(""))
    .sort()[0];

const times = (all: readonly string[], one: string): number =>
  all.filter((other) => other === one).length;

/** How each piece looks, and the places of its stickers. */
function piecesOf(puzzle: Puzzle, colours: Painting): { look: string; places: number[] }[] {
  return puzzle.data.pieces
    .map((_, piece) => puzzle.placesOf(piece))
    .filter((places) => places.every((place) => colours[place] !== ""))
    .map((places) => ({ look: lookOf(places.map((place) => colours[place])), places }));
}

const realLooks = (puzzle: Puzzle, scheme: string): string[] =>
  piecesOf(
    puzzle,
    puzzle.stickers.map(({ face }) => inScheme(scheme, face)),
  ).map(({ look }) => look);

/** The one in which fewest of the painted pieces are strange. */
function schemeOf(puzzle: Puzzle, painting: Painting, latest: string): string {
  const centres = [...FACE_ORDER].map((face) => painting[puzzle.centreOf(face) ?? -1]).join("");
  const schemes = [latest, "", JAPANESE, ...(new Set(centres).size === 6 ? [centres] : [])];
  const painted = piecesOf(puzzle, painting);
  const strange = schemes.map((scheme) => {
    const real = realLooks(puzzle, scheme);
    return painted.filter(({ look }) => !real.includes(look)).length;
  });
  return schemes[strange.indexOf(Math.min(...strange))];
}

/** What can be seen without the engine: too many of a colour, or a piece that no cube has. */
function visibleFault(puzzle: Puzzle, painting: Painting, scheme: string): Fault | undefined {
  const [real, painted] = [realLooks(puzzle, scheme), piecesOf(puzzle, painting)];
  const looks = painted.map(({ look }) => look);
  const wrong =
    looks.find((look) => !real.includes(look)) ??
    looks.find((look) => times(looks, look) > times(real, look));
  const blank = times(painting, "");
  if (wrong === undefined && blank > 0)
    return { message: `${counted(blank, "sticker")} to go.`, places: [], isUnfinished: true };
  if (wrong === undefined) return undefined;

  const names = inWords([...wrong].map((colour) => COLOUR_NAMES[colour]));
  const sorted = (look: string): string => [...look].sort().join();
  const cause = real.includes(wrong)
    ? `Too many pieces are ${names}, so one of those marked ! is painted wrongly.`
    : real.some((look) => sorted(look) === sorted(wrong))
      ? `The corner marked ! has ${names} the wrong way round: swap two of them.`
      : `No piece is ${names}, as the one marked ! is.`;
  const needed = painting.length / puzzle.faces.length;
  const uneven = puzzle.faces.filter((colour) => blank === 0 && times(painting, colour) !== needed);
  const counts = uneven.map((colour) => `${times(painting, colour)} ${COLOUR_NAMES[colour]}`);
  const places = painted.filter(({ look }) => look === wrong).flatMap((piece) => piece.places);
  const surplus = places.filter((place) => times(painting, painting[place]) > needed);
  const tally = ` There are ${inWords(counts)} stickers, where each colour has ${needed}.`;
  return {
    message: cause + (uneven.length > 0 ? tally : ""),
    places: surplus.length > 0 ? surplus : places,
  };
}

function refusedFault(error: Error): Fault {
  const causes = Object.keys(IMPOSSIBLE).filter((word) => error.message.includes(`(${word})`));
  const plain = [...causes.map((word) => IMPOSSIBLE[word]), TAKEN_APART].join(" ");
  const other = error instanceof Refusal ? `No cube looks like this: ${error.message}.` : undefined;
  return { message: causes.length > 0 ? plain : (other ?? error.message), places: [] };
}

/** `latest` is the colour scheme that the cube had before. */
export async function readPainting(
  puzzle: Puzzle,
  painting: Painting,
  latest: string,
): Promise<Position | Fault> {
  const scheme = schemeOf(puzzle, painting, latest);
  const fault = visibleFault(puzzle, painting, scheme);
  if (fault) return fault;
  const faceOf = (colour: string): string => FACE_ORDER[(scheme || FACE_ORDER).indexOf(colour)];
  const state = puzzle.data.facelets.map((place) => faceOf(painting[place])).join("");
  return ask("apply", { puzzle: puzzle.name, state }, { quietly: true }).then(
    ({ cycles, permutation }) => ({ start: { cycles, permutation }, moves: "", scheme }),
    refusedFault,
  );
}
