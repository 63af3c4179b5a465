// The 2x2x2x2, flat. Each of its eight cells is a cube of eight stickers, drawn apart so that none
// hides another. I is in the middle, with its six neighbours round it, each turning its O side
// outwards. O itself stands aside.

import type { Puzzle } from "./puzzle";
import { type Vector, add, scale } from "./vectors";

/** Where a step towards each cell goes on the screen. */
const STEPS: Record<string, Vector> = {
  R: [1, 0],
  L: [-1, 0],
  U: [0, -1],
  D: [0, 1],
  F: [-0.5, 0.4],
  B: [0.5, -0.4],
};
const OPPOSITE: Record<string, string> = { R: "L", L: "R", U: "D", D: "U", F: "B", B: "F" };
const CENTRES: Record<string, Vector> = {
  I: [0, 0],
  R: [4.4, 0],
  L: [-4.4, 0],
  U: [0, -4.4],
  D: [0, 4.4],
  F: [-4.4, 4.4],
  B: [4.4, -4.4],
  O: [4.4, 4.4],
};
const HALF_SIDE = 0.4;

export const cellCentres = (): [string, Vector][] => Object.entries(CENTRES);

/** The middle of each sticker. */
export function stickerCentres(puzzle: Puzzle): Vector[] {
  return puzzle.stickers.map(({ face, name }) =>
    [...name.slice(1)].reduce((point, other) => {
      const towards = other === "O" ? face : other === "I" ? OPPOSITE[face] : other;
      return add(point, STEPS[towards]);
    }, CENTRES[face]),
  );
}

export function stickerOutlines(puzzle: Puzzle): Vector[][] {
  const square = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map((corner) => scale(corner, HALF_SIDE));
  return stickerCentres(puzzle).map((centre) => square.map((corner) => add(centre, corner)));
}

/** The edges of each cell's cube, which join stickers whose pieces differ in one letter. */
export function cellEdges(puzzle: Puzzle): [Vector, Vector][] {
  const centres = stickerCentres(puzzle);
  return puzzle.stickers.flatMap((one, i) =>
    puzzle.stickers.flatMap((other, j): [Vector, Vector][] => {
      const shared = [...one.name].filter((letter) => other.name.includes(letter)).length;
      return j < i && one.face === other.face && shared === 3 ? [[centres[i], centres[j]]] : [];
    }),
  );
}
