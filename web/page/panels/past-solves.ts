// The solves that were asked for, to recall and to compare.

import { box, button, counted, html } from "../common/dom";
import { keep, kept, namesKept } from "../common/kept";
import { countTurns, labelOf } from "../cube/lesson";
import type { Position } from "../cube/position";
import type { Session } from "../cube/session";

const MOST_SOLVES = 50;

/** The newest first. Each is kept apart, so that two windows lose none of each other's. */
const namesOf = ({ puzzle }: Session): string[] => namesKept(`solve/${puzzle.name}/`).reverse();

/** The cube has just been given its solve. */
export function rememberSolve(session: Session): void {
  const text = JSON.stringify(session.position);
  for (const [place, name] of namesOf(session).entries())
    if (place + 1 >= MOST_SOLVES || JSON.stringify(kept(name)) === text) keep(name);
  keep(`solve/${session.puzzle.name}/${new Date().toISOString()}`, session.position);
}

export function recall(session: Session, name = namesOf(session).at(0)): void {
  const position = kept<Position>(name ?? "");
  if (!position) throw new Error("there has been no solve to recall");
  session.go(position);
}

const scrambleOf = ({ start, moves }: Position): string =>
  start ? `A painted or pasted cube${moves && `, then ${moves}`}` : moves;

function columnOf({ puzzle }: Session, position: Position): HTMLElement {
  const steps = (position.script?.steps ?? []).map((step) =>
    html(
      "li",
      {},
      html("small", {}, `${labelOf(step)} · ${countTurns(puzzle.moves(step.moves))}`),
      html("div", { class: "moves" }, step.moves),
    ),
  );
  return html(
    "article",
    {},
    html("h3", {}, position.script?.title),
    html("small", { class: "moves" }, scrambleOf(position)),
    html("ol", {}, ...steps),
  );
}

/** Returns what is to be called when the session changes. */
export function pastSolves(): (session: Session) => void {
  const compared = new Set<string>();
  let listed = "";
  return (session) => {
    const names = namesOf(session);
    if (listed === session.puzzle.name + names.join()) return;
    listed = session.puzzle.name + names.join();
    const solves = new Map(names.map((name) => [name, kept<Position>(name) as Position]));
    const compare = (): void =>
      box("compared").replaceChildren(
        ...[...solves]
          .filter(([name]) => compared.has(name))
          .map(([, position]) => columnOf(session, position)),
      );
    const items = [...solves].map(([name, position]) => {
      const title = position.script?.title ?? "";
      const tick = html("input", { type: "checkbox", "aria-label": `Compare ${title}` });
      tick.checked = compared.has(name);
      tick.addEventListener("change", () => {
        if (!compared.delete(name)) compared.add(name);
        compare();
      });
      return html(
        "li",
        { class: "playable" },
        button("Recall", () => recall(session, name), { "aria-label": `Recall ${title}` }),
        html("div", {}, title, html("small", { class: "moves clipped" }, scrambleOf(position))),
        html("label", { class: "inline" }, tick, "Compare"),
      );
    });
    box("past").hidden = names.length === 0;
    box("past-count").textContent = counted(names.length, "earlier solve");
    box("past-solves").replaceChildren(...items);
    compare();
  };
}
