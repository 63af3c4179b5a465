// The whole view, in the part of the address after the #. It may come from anyone, so every field
// is checked.

import { ask } from "./api";
import { field, menu } from "./dom";
import type { Step } from "./lesson";
import { spell } from "./puzzle";
import type { Session } from "./session";

export function linkTo(session: Session, tab: string): string {
  const { stage, lesson } = session;
  const fields = {
    puzzle: session.puzzle.name,
    tab,
    state: session.start.cycles === "()" ? "" : session.start.cycles,
    moves: spell(session.moves),
    cleared: session.cleared ? String(session.cleared) : "",
    method: menu("method").value,
    wait: session.waitAfter,
    cycles: field("cycles").value,
    inks: Object.values(stage.palette).join("").replaceAll("#", ""),
    letters: stage.showsLetters ? "1" : "",
    delay: String(stage.milliseconds),
    yaw: stage.angles.yaw.toFixed(2),
    pitch: stage.angles.pitch.toFixed(2),
    title: lesson?.title ?? "",
    steps: lesson
      ? JSON.stringify(
          lesson.steps.map(({ stage: part, name, moves, process }) => [part, name, moves, process]),
        )
      : "",
    done: lesson ? String(lesson.done) : "",
  };
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(given).toString()}`;
}

function readSteps(text: string): Step[] {
  const rows: unknown = JSON.parse(text);
  if (!Array.isArray(rows) || !rows.every(Array.isArray))
    throw new Error("the link's steps cannot be read");
  return rows.map(([stage, name, moves, process]: unknown[]) => ({
    stage: String(stage),
    name: String(name),
    moves: String(moves),
    process: typeof process === "number" ? process : undefined,
  }));
}

export async function restore(session: Session, link: URLSearchParams): Promise<void> {
  const { stage, puzzle } = session;
  const text = (name: string): string => link.get(name) ?? "";
  const number = (name: string, usual: number): number =>
    Number.isFinite(parseFloat(text(name))) ? parseFloat(text(name)) : usual;
  const inks = text("inks").match(/[0-9a-f]{6}/g) ?? [];
  if (inks.length === puzzle.faces.length)
    stage.palette = Object.fromEntries(puzzle.faces.map((face, i) => [face, `#${inks[i]}`]));
  stage.showsLetters = link.has("letters");
  stage.milliseconds = Math.min(number("delay", stage.milliseconds), Number(field("delay").max));
  Object.assign(stage.angles, {
    yaw: number("yaw", stage.angles.yaw),
    pitch: number("pitch", stage.angles.pitch),
  });
  if (puzzle.data.methods.includes(text("method"))) menu("method").value = text("method");
  session.waitAfter =
    (["move", "piece", "stage"] as const).find((unit) => unit === text("wait")) ?? "all";
  field("cycles").value = text("cycles");

  const start = link.has("state")
    ? await ask("apply", { puzzle: puzzle.name, state: text("state") })
    : undefined;
  const moves = text("moves")
    ? (await ask("apply", { puzzle: puzzle.name, moves: text("moves") })).moves
    : "";
  session.restart(puzzle.moves(moves), start);
  session.cleared = Math.max(0, Math.min(Math.trunc(number("cleared", 0)), session.moves.length));
  if (link.has("steps"))
    session.teach(text("title"), readSteps(text("steps")), Math.trunc(number("done", 0)));
}
