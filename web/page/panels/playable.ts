// Strings that can be watched on the puzzle.

import { ask } from "./api";
import { button, html } from "./dom";
import type { Step } from "./lesson";
import { spell } from "./puzzle";
import type { FoundString, Move } from "./replies";
import type { Session } from "./session";
import { attendToLesson } from "./tutor";

/** Any notation, in the engine's own words. */
export async function readMoves({ puzzle }: Session, text: string): Promise<Move[]> {
  return puzzle.moves((await ask("apply", { puzzle: puzzle.name, moves: text || "()" })).moves);
}

/** On another puzzle than the user's, which can be had back. */
export function demonstrate(
  session: Session,
  title: string,
  steps: Step[],
  scramble: Move[],
): Promise<void> {
  session.lend(scramble);
  session.teach(title, steps, spell(scramble));
  attendToLesson();
  return session.play("all");
}

/** An algorithm `solves` its case. Any other string is shown on a solved puzzle. */
export function playButton(
  session: Session,
  name: string,
  spelling: string,
  solves = false,
): HTMLElement {
  const play = async (): Promise<void> => {
    const moves = await readMoves(session, spelling);
    const steps = [{ stage: name, name, moves: spell(moves) }];
    await demonstrate(session, spelling, steps, solves ? session.puzzle.undoing(moves) : []);
  };
  return button("Play", play, { "aria-label": `Play ${spelling}` });
}

export function listed(buttons: HTMLElement[], spelling: string, remark: string): HTMLElement {
  const words = html(
    "div",
    {},
    html("div", { class: "moves" }, spelling),
    html("small", {}, remark),
  );
  return html("li", { class: "playable" }, ...buttons, words);
}

export const playable = (
  session: Session,
  name: string,
  spelling: string,
  remark: string,
): HTMLElement => listed([playButton(session, name, spelling)], spelling, remark);

export const joined = (remarks: (string | false | undefined)[]): string =>
  remarks.filter(Boolean).join(" · ");

export function remarksOn(found: FoundString, metric: string): string {
  return joined([
    `${found.length} ${metric}`,
    found.proven_shortest && "proven shortest",
    found.source === "composed" && "composed by a method, so probably far from shortest",
    found.cost !== undefined && `cost ${found.cost}`,
    found.commutator,
  ]);
}
