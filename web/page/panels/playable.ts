// Strings that can be watched on the puzzle.

import { button, html, joined } from "../common/dom";
import type { FoundString } from "../common/replies";
import { readMoves } from "../cube/changes";
import type { Script } from "../cube/lesson";
import type { Session } from "../cube/session";
import { spell } from "../drawing/puzzle";

/** From a solved puzzle after `setUp`. The user's own is one Undo away. */
export function demonstrate(session: Session, setUp: string, script: Script): Promise<void> {
  session.lend(setUp, script);
  return session.play("all");
}

export const playing = (spelling: string, action: () => Promise<void>): HTMLElement =>
  button("Play", action, { "aria-label": `Play ${spelling}`, class: "play" });

/** An algorithm `solves` its case. Any other string is shown on a solved puzzle. */
export function playButton(
  session: Session,
  name: string,
  spelling: string,
  solves = false,
): HTMLElement {
  return playing(spelling, async () => {
    const { puzzle } = session;
    const moves = await readMoves(puzzle, spelling);
    const setUp = solves ? spell(puzzle.undoing(puzzle.moves(moves))) : "";
    await demonstrate(session, setUp, { title: spelling, steps: [{ stage: name, name, moves }] });
  });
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

export function remarksOn(found: FoundString, metric: string): string {
  return joined([
    `${found.length} ${metric}`,
    found.proven_shortest && "proven shortest",
    found.source === "composed" && "composed by a method, so probably far from shortest",
    found.cost !== undefined && `cost ${found.cost}`,
    found.commutator,
  ]);
}
