import type { Move } from "./replies";

/** How one place is to be drawn. */
export interface Look {
  ink: string;
  /** The face whose colour it is. */
  colour: string;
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

export function channels(ink: string): number[] {
  return [1, 3, 5].map((at) => parseInt(ink.slice(at, at + 2), 16));
}

export function inkOf(look: Look, light = 1): string {
  const shade = (value: number): number =>
    Math.round(light * (look.isDimmed ? 0.42 * value + 22 : value));
  return `rgb(${channels(look.ink).map(shade).join(" ")})`;
}

/** Black or white, whichever can be read on it. */
export function textOn(ink: string, isDimmed = false): string {
  const [red, green, blue] = channels(ink);
  return !isDimmed && 0.3 * red + 0.59 * green + 0.11 * blue > 125 ? "#000" : "#fff";
}
