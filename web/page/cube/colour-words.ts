// The engine names pieces by their places, and people by their colours.

import { COLOUR_NAMES, inScheme } from "../drawing/palette";
import type { Puzzle, State } from "../drawing/puzzle";

const MOST_PIECES_NAMED = 4;

const nameAt = (puzzle: Puzzle, state: State, scheme: string, place: number): string =>
  COLOUR_NAMES[inScheme(scheme, puzzle.stickers[state.indexOf(place)].face)];

/** For a list such as "DFR,FR", the pieces that lie there in `state`. Many are left unnamed. */
export function inColours(puzzle: Puzzle, state: State, scheme: string, list: string): string {
  const pieces = list.split(",").map((name) => puzzle.data.pieces.indexOf(name));
  if (pieces.length > MOST_PIECES_NAMED) return "";
  if (!puzzle.isCube || pieces.includes(-1)) return list;
  const names = pieces.map((piece) =>
    puzzle
      .placesOf(piece)
      .map((place) => nameAt(puzzle, state, scheme, place))
      .join("-"),
  );
  return [...new Set(names)].join(", ");
}

/** The colours whose edges all lie between their centres. */
export function crossesIn(puzzle: Puzzle, state: State, scheme: string): string[] {
  if (!puzzle.isCube || puzzle.centreOf("U") === undefined) return [];
  const colourAt = (place: number): string => nameAt(puzzle, state, scheme, place);
  const centreOf = (face: string): string => colourAt(puzzle.centreOf(face) ?? 0);
  const matches = (place: number): boolean =>
    colourAt(place) === centreOf(puzzle.stickers[place].face);
  const edgesOf = (face: string): number[][] =>
    puzzle.stickers
      .filter((sticker) => sticker.face === face)
      .map(({ piece }) => puzzle.placesOf(piece))
      .filter((places) => places.length === 2);
  return puzzle.faces.filter((face) => edgesOf(face).flat().every(matches)).map(centreOf);
}
