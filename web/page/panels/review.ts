// A speed solve, with each step beside its easier ways.

import { button, counted, html, joined } from "../common/dom";
import type { ReviewResult, ReviewStep } from "../common/replies";
import { capitalised } from "../common/wording";
import { Lesson, type Step } from "../cube/lesson";
import type { Session } from "../cube/session";
import { titleOf } from "./methods";
import { demonstrate, listed, playing } from "./playable";

const inSeconds = (seconds?: number): string | undefined =>
  seconds === undefined ? undefined : `${seconds.toFixed(2)} s`;

/** A smart cube's solve is shown as it was most likely held, which the easier ways go on from. */
function stepOf({ name, colours, moves, as_held: held }: ReviewStep): Step {
  const label = colours ? `${name} (${colours})` : name;
  return { stage: name, name: label, moves: held ?? moves, pieces: [] };
}

export function reviewOf(session: Session, review: ReviewResult): HTMLElement[] {
  const { puzzle, stage } = session;
  const { scramble = "", turns = 0, rotations = 0, mistake } = review;
  const steps = review.steps.map(stepOf);
  const scrambled = puzzle.after(puzzle.solved, puzzle.moves(scramble));
  const lesson = new Lesson(puzzle, scrambled, { title: "", steps });

  const rowOf = (reviewed: ReviewStep, index: number): HTMLElement => {
    const own = steps[index];
    const setUp = [scramble, ...steps.slice(0, index).map(({ moves }) => moves)].join(" ").trim();
    const way = (moves: string, remark: string): HTMLElement => {
      const script = (): Step[] => [{ ...own, name: reviewed.name, moves }];
      const play = (): Promise<void> =>
        demonstrate(session, setUp, { title: moves, steps: script() });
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
      stage.thumbnail(lesson.heldFor(index), undefined, reviewed.case),
      html(
        "div",
        {},
        html("h3", {}, own.name, isCase && html("small", {}, ` ${reviewed.case}`)),
        html(
          "div",
          { class: "beside" },
          html("ul", { class: "yours" }, own.moves !== "" && way(own.moves, yours)),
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
