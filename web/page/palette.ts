import type { Puzzle } from "./puzzle";

export type Palette = Record<string, string>;

const USUAL: Palette = {
  U: "#ffffff",
  D: "#ffd500",
  F: "#14a84b",
  B: "#1459d9",
  R: "#d92121",
  L: "#ff8a00",
  O: "#9a9a9a",
  I: "#a43fd1",
};
const TETRAHEDRAL: Palette = { F: USUAL.F, R: USUAL.B, L: USUAL.R, D: USUAL.D };
/** Okabe and Ito's colours, with white and a dark grey. */
const COLOUR_BLIND: Palette = {
  U: "#ffffff",
  D: "#f0e442",
  F: "#56b4e9",
  B: "#0072b2",
  R: "#d55e00",
  L: "#cc79a7",
  O: "#444444",
  I: "#009e73",
};

export function presetPalette(puzzle: Puzzle, forColourBlind: boolean): Palette {
  const preset = forColourBlind ? COLOUR_BLIND : puzzle.faces.length === 4 ? TETRAHEDRAL : USUAL;
  return Object.fromEntries(puzzle.faces.map((face) => [face, preset[face]]));
}
