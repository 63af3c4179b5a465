// How the user likes a puzzle drawn, as fields for the address. Those that are as usual are empty.

import type { Values } from "../common/controls";
import { keep, kept } from "../common/kept";
import { presetPalette } from "../drawing/palette";
import type { Session } from "./session";

const SLOWEST_MOVE = 1500;
const USUAL_MOVE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 250;

const inksOf = (palette: Values): string => Object.values(palette).join("").replaceAll("#", "");

/** What suits any puzzle. */
export const sharedTastesOf = ({ stage }: Session): Values => ({
  palette: stage.isForColourBlind ? "colour-blind" : "",
  letters: stage.showsLetters ? "1" : "",
  delay: stage.milliseconds === USUAL_MOVE ? "" : String(stage.milliseconds),
});

export function tastesOf(session: Session): Values {
  const { stage, puzzle } = session;
  const inks = inksOf(stage.palette);
  const angle = (name: "yaw" | "pitch"): string =>
    stage.angles[name] === stage.firstAngles[name] ? "" : stage.angles[name].toFixed(2);
  return {
    ...sharedTastesOf(session),
    inks: inks === inksOf(presetPalette(puzzle, stage.isForColourBlind)) ? "" : inks,
    yaw: angle("yaw"),
    pitch: angle("pitch"),
  };
}

/** Only when the user has chosen them, and not for a link that they followed. */
export function keepTastes(session: Session): void {
  keep("tastes", sharedTastesOf(session));
  keep(`inks/${session.puzzle.name}`, tastesOf(session).inks || undefined);
}

export function restoreTastes({ stage, puzzle }: Session, link: Values): void {
  const own = { ...kept<Values>("tastes"), inks: kept<string>(`inks/${puzzle.name}`) ?? "" };
  const tastes: Values = { ...own, ...link };
  const number = (name: string, usual: number): number =>
    Number.isFinite(parseFloat(tastes[name])) ? parseFloat(tastes[name]) : usual;
  stage.isForColourBlind = tastes.palette === "colour-blind";
  const inks = tastes.inks.match(/[0-9a-f]{6}/g) ?? [];
  stage.palette =
    inks.length === puzzle.faces.length
      ? Object.fromEntries(puzzle.faces.map((face, i) => [face, `#${inks[i]}`]))
      : presetPalette(puzzle, stage.isForColourBlind);
  stage.showsLetters = Boolean(tastes.letters);
  stage.milliseconds = Math.min(number("delay", USUAL_MOVE), SLOWEST_MOVE);
  stage.angles.yaw = number("yaw", stage.angles.yaw);
  stage.angles.pitch = number("pitch", stage.angles.pitch);
}
