// The cube, in the part of the address after the #. It may come from anyone, so every field is
// checked.

import { ask } from "../common/api";
import type { Values } from "../common/controls";
import { Dropped } from "../common/dom";
import { FACE_ORDER } from "../drawing/palette";
import { readMoves } from "./changes";
import type { Step } from "./lesson";
import { type Position, lessonOf } from "./position";
import type { Session } from "./session";

const NO_COLOUR = "-";

/** The longest come last, so that a link that is cut short still has its cube. */
export function linkFieldsOf(position: Position): Values {
  const { start, moves, cleared, scheme, painting, script, done } = position;
  const steps = script?.steps.map((step) => [step.stage, step.name, step.moves, 0, step.side]);
  return {
    state: start?.cycles ?? "",
    // A solved cube is a cube too, where a link with none shows the user's own.
    moves: moves || "()",
    cleared: cleared ? String(cleared) : "",
    colours: scheme,
    paint: painting?.map((colour) => colour || NO_COLOUR).join("") ?? "",
    title: script?.title ?? "",
    scramble: script?.scramble ?? "",
    done: done ? String(done) : "",
    steps: steps ? JSON.stringify(steps) : "",
  };
}

export const hasCube = (link: Values): boolean =>
  ["state", "moves", "paint", "steps"].some((name) => name in link);

function readSteps(text: string): Step[] {
  const rows: unknown = JSON.parse(text);
  if (!Array.isArray(rows) || !rows.every(Array.isArray)) throw new SyntaxError();
  return rows.map(([stage, name, moves, , side]: unknown[]) => ({
    stage: String(stage),
    name: String(name),
    moves: String(moves),
    side: side === "inverse" || side === "afresh" ? side : undefined,
  }));
}

const within = (text: string | undefined, most: number): number =>
  Math.max(0, Math.min(parseInt(text ?? "") || 0, most));

async function readCube({ puzzle }: Session, link: Values): Promise<Position> {
  const { state, moves: typed, colours = "", paint = "" } = link;
  const isScheme = puzzle.isCube && [...colours].sort().join() === [...FACE_ORDER].sort().join();
  const scheme = isScheme ? colours : "";
  const painting = [...paint].map((colour) => (puzzle.faces.includes(colour) ? colour : ""));
  if (puzzle.isCube && painting.length === puzzle.stickers.length)
    return { moves: "", scheme, painting };
  const given = state ? await ask("apply", { puzzle: puzzle.name, state }) : undefined;
  const moves = typed ? await readMoves(puzzle, typed) : "";
  const start = given && { cycles: given.cycles, permutation: given.permutation };
  return { start, moves, scheme, cleared: within(link.cleared, puzzle.moves(moves).length) };
}

/** The user's own cube stays in the history. After a reload the link shows it already. */
export async function followLink(session: Session, link: Values): Promise<void> {
  const isShown = Object.entries(linkFieldsOf(session.position)).every(
    ([name, value]) => name === "done" || value === (link[name] ?? ""),
  );
  const [hadMoves, { lesson }] = [session.done, session];
  if (isShown && lesson && within(link.done, lesson.line.length) !== hadMoves)
    session.jump(within(link.done, lesson.line.length));
  if (isShown || !hasCube(link)) return;
  let position: Position | undefined;
  try {
    position = await readCube(session, link);
    if (!link.steps || position.painting) return;
    const script = {
      title: link.title ?? "",
      steps: readSteps(link.steps),
      scramble: link.scramble,
    };
    const moves = lessonOf(session.puzzle, { ...position, script })?.line.length ?? 0;
    position = { ...position, script, done: within(link.done, moves) };
  } catch (error) {
    if (!(error instanceof Error) || error instanceof Dropped) throw error;
    const cause = error instanceof SyntaxError ? "its steps cannot be read" : error.message;
    throw new Error(
      `This link has been cut short or changed, so only part of it is shown: ${cause}.`,
    );
  } finally {
    if (position) session.go(position);
  }
}
