// What to learn next, and scrambles to drill it.

import { ask } from "../common/api";
import { addressOf, button, count, counted, html, joined, say, table } from "../common/dom";
import type { CoachLesson, CoachResult } from "../common/replies";
import type { Session } from "../cube/session";
import { playButton } from "./playable";

/** A scramble leaves its case on top, where most people have yellow. */
const WHITE_DOWN = "z2";

async function drill(session: Session, name: string): Promise<void> {
  const { puzzle } = session;
  const asking = ask("scramble", { puzzle: puzzle.name, case: name }, { purpose: "scramble" });
  const [{ moves }] = (await session.whileUnchanged(asking)).scrambles;
  session.restart(puzzle.isCube ? `${WHITE_DOWN} ${moves}` : moves);
  say(`For ${name}, hold your solved puzzle with its first layer underneath, and do ${moves}`);
}

function cardOf(session: Session, lesson: CoachLesson): HTMLElement {
  const { case: name, moves, share, saves, seen, picture } = lesson;
  const remark = joined([
    seen === undefined
      ? `1 solve in ${count(Math.round(1 / share))}`
      : `seen ${counted(seen, "time")}`,
    saves === null ? "you have no way yet" : `saves ${saves.toFixed(2)} turns a solve`,
  ]);
  return html(
    "article",
    {},
    html("img", { src: addressOf(picture), alt: "" }),
    html(
      "div",
      {},
      html("h3", {}, name),
      html("div", { class: "moves" }, moves),
      html("small", {}, remark),
      html(
        "div",
        { class: "row repeats" },
        playButton(session, name, moves, true),
        button("Drill", () => drill(session, name), { "aria-label": `Drill ${name}` }),
      ),
    ),
  );
}

export function lessonsOf(session: Session, coaching: CoachResult): HTMLElement[] {
  const { learn, stages = [], solves = 0 } = coaching;
  const means = stages.map(({ name, yours, solver, seconds }) => [
    name,
    yours.toFixed(1),
    solver.toFixed(1),
    seconds?.toFixed(2) ?? "",
  ]);
  const seconds = stages.some((stage) => stage.seconds !== undefined) ? "Your seconds" : "";
  const headings = [`Mean of ${counted(solves, "solve")}`, "Your turns", "The solver's", seconds];
  const summary =
    learn.length > 0
      ? "The most useful come first. Each press of Drill gives another scramble."
      : "No standard algorithm would save you two turns.";
  return [
    ...(stages.length > 0 ? [table(headings, means)] : []),
    html("p", { role: "status" }, summary),
    html("div", { class: "cards" }, ...learn.map((lesson) => cardOf(session, lesson))),
  ];
}
