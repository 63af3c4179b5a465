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

/** Paul Tol's muted colours, with white and two greys, for faces of other names. */
const MANY_FOR_COLOUR_BLIND =
  "#ffffff #444444 #332288 #88ccee #44aa99 #117733 #999933 #ddcc77 #cc6677 #882255 #aa4499 #bbbbbb";

/** A cube's colours go by the faces that usually have them. */
export const COLOUR_NAMES: Palette = {
  U: "white",
  D: "yellow",
  F: "green",
  B: "blue",
  R: "red",
  L: "orange",
};
/** For a sticker that is not painted, or does not count. */
export const BLANK = "#7d828a";

export function presetPalette(puzzle: Puzzle, forColourBlind: boolean): Palette {
  const preset = forColourBlind ? COLOUR_BLIND : puzzle.faces.length === 4 ? TETRAHEDRAL : USUAL;
  const inkOf = (face: string, index: number): string => {
    if (puzzle.faces.every((one) => one in preset)) return preset[face];
    if (forColourBlind) return MANY_FOR_COLOUR_BLIND.split(" ")[index];
    const own = puzzle.data.stickers?.find((sticker) => sticker.face === face)?.ink ?? "";
    return own.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  };
  return Object.fromEntries(puzzle.faces.map((face, index) => [face, inkOf(face, index)]));
}

/** The order of a scheme, which is a colour for each face of a cube. The usual one is empty. */
export const FACE_ORDER = "URFDLB";
export const JAPANESE = "URFBLD";

export const inScheme = (scheme: string, face: string): string =>
  scheme ? scheme[FACE_ORDER.indexOf(face)] : face;
