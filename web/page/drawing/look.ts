import type { Move } from "../common/replies";

/** How one place is to be drawn. */
export interface Look {
  ink: string;
  /** The face whose colour it is. */
  colour: string;
  /** It is drawn small, since a darker white or orange would be another colour. */
  isDimmed: boolean;
  label: string;
}

/** A move that is part made. */
export interface Motion {
  move: Move;
  share: number;
}

export interface Drawing {
  draw(looks: readonly Look[], motion?: Motion): void;
}

const channels = (ink: string): number[] =>
  [1, 3, 5].map((at) => parseInt(ink.slice(at, at + 2), 16));

export const inkOf = (look: Look, light = 1): string =>
  `rgb(${channels(look.ink)
    .map((value) => Math.round(light * value))
    .join(" ")})`;

/** How much of its place a sticker fills. */
export const sizeOf = (look: Look): number => (look.isDimmed ? 0.56 : 0.88);

/** Black or white, whichever can be read on it. */
export function textOn(ink: string): string {
  const [red, green, blue] = channels(ink);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 125 ? "#000" : "#fff";
}
