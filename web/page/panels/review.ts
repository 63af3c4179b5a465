// A speed solve, with each step beside its easier ways.

import { button, counted, html, inSeconds, joined } from "../common/dom";
import type { ReviewResult, ReviewStep } from "../common/replies";
import { capitalised } from "../common/wording";
import { Lesson, type Step } from "../cube/lesson";
import type { Session } from "../cube/session";
import { titleOf } from "./methods";
import { demonstrate, listed, playing } from "./playable";

function stepOf({ name, colours, moves }: ReviewStep): Step {
  return { stage: name, name: colours ? `${name} (${colours})` : name, moves, pieces: [] };
}

export function reviewOf(session: Session, review: ReviewResult): HTMLElement[] {
  const { puzzle, stage } = session;
  const { scramble = "", turns = 0, rotations = 0, mistake } = review;
  const steps = review.steps.map(stepOf);

  const rowOf = (reviewed: ReviewStep, index: number): HTMLElement => {
    const own = steps[index];
    const setUp = [scramble, ...steps.slice(0, index).map(({ moves }) => moves)].join(" ").trim();
    // A smart cube reports no rotations, so its step is shown as it was most likely held.
    const held = reviewed.as_held ?? own.moves;
    const before = puzzle.after(puzzle.solved, puzzle.moves(setUp));
    const lesson = new Lesson(puzzle, before, { title: "", steps: [{ ...own, moves: held }] });
    const way = (moves: string, remark: string): HTMLElement => {
      const step = { ...own, name: reviewed.name, moves };
      const play = (): Promise<void> =>
        demonstrate(session, setUp, { title: moves, steps: [step] });
      return listed([playing(moves, play)], moves, remark);
    };
    const { turns: made = 0, seconds, remarks = [], better = [] } = reviewed;
    const yours = joined(["yours", counted(made, "turn"), inSeconds(seconds)]);
    const easier = better.map((one) =>
      way(one.moves, joined(["easier", counted(one.turns, "turn"), one.colours])),
    );
    const isCase = reviewed.case !== undefined && !own.name.includes(reviewed.case);
    return html(
      "li",
      reviewed.done ? {} : { class: "bad" },
      stage.thumbnail(lesson.heldFor(0), undefined, reviewed.case),
      html(
        "div",
        {},
        html("h3", {}, own.name, isCase && html("small", {}, ` ${reviewed.case}`)),
        html(
          "div",
          { class: "beside" },
          html("ul", { class: "yours" }, held !== "" && way(held, yours)),
          html("ul", { class: "easier" }, ...easier),
        ),
        ...remarks.map((remark) => html("p", { class: "hint" }, `${capitalised(remark)}.`)),
      ),
    );
  };

  const title = joined([
    `${titleOf(puzzle, review.method)}: ${counted(turns, "turn")}`,
    rotations > 0 && counted(rotations, "rotation"),
    inSeconds(review.seconds),
  ]);
  const playAll = (): Promise<void> => demonstrate(session, scramble, { title, steps });
  return [
    html(
      "div",
      { class: "heading" },
      html("h2", {}, title),
      button("Play it all", playAll),
      button("Take its scramble", () => session.restart(scramble)),
    ),
    ...(mistake ? [html("p", { class: "error" }, `It does not solve: ${mistake.message}.`)] : []),
    html("ol", { class: "pictured" }, ...review.steps.map(rowOf)),
  ];
}
