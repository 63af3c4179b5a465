// Shows the lesson that is being followed: under the puzzle, and step by step in the Solve tab.

import { box, button, html, menu, on, say } from "../common/dom";
import { capitalised } from "../common/wording";
import { type Lesson, type Unit, countTurns, labelOf } from "../cube/lesson";
import type { Session } from "../cube/session";
import type { Current } from "./panel";

const SIDES: Record<string, string> = {
  U: "top",
  D: "bottom",
  F: "front",
  B: "back",
  R: "right",
  L: "left",
};
const ROTATIONS: Record<string, string | undefined> = {
  x: "Tip the whole cube, so that its front goes to the top.",
  "x'": "Tip the whole cube, so that its top comes to the front.",
  x2: "Tip the whole cube over, so that its back comes to the front, upside down.",
  y: "Turn the whole cube, so that its right comes to the front.",
  "y'": "Turn the whole cube, so that its left comes to the front.",
  y2: "Turn the whole cube half way round, with the same top.",
  z: "Roll the whole cube, so that its top goes to the right.",
  "z'": "Roll the whole cube, so that its top goes to the left.",
  z2: "Roll the whole cube upside down, with the same front.",
};
const MOVES_IN_WORDS: Record<string, string | undefined> = {
  ...ROTATIONS,
  ...Object.fromEntries(
    Object.entries(SIDES).flatMap(([face, side]) => [
      [face, `Turn the ${side} face clockwise, as you look at it.`],
      [`${face}'`, `Turn the ${side} face anticlockwise, as you look at it.`],
      [`${face}2`, `Turn the ${side} face half way round.`],
    ]),
  ),
};

export const waitAfter = (): Unit => menu("wait").value as Unit;

function movesOfStep(lesson: Lesson, step: number, done: number): (HTMLElement | string)[] {
  return lesson.parts[step].flatMap(({ name }, index) => {
    const at = lesson.startOf(step) + index;
    return [html("span", { class: at < done ? "made" : at === done ? "next" : "" }, name), " "];
  });
}

function listSteps(session: Session, lesson: Lesson): HTMLElement[] {
  return lesson.script.steps.map((step, index) => {
    const hasPicture = step.pieces !== undefined && step.pieces.length > 0;
    const picture =
      hasPicture && session.stage.thumbnail(lesson.heldFor(index), lesson.lit[index], step.case);
    const label = labelOf(step);
    const isNamed = !step.case || label.includes(step.case);
    const go = (): void => session.jump(lesson.startOf(index));
    return html(
      "li",
      {},
      picture,
      html(
        "div",
        {},
        button(label, go, { class: "link" }),
        !isNamed && html("small", {}, ` ${step.case}`),
        html("div", { class: "moves" }),
        step.words && html("small", {}, step.words),
      ),
    );
  });
}

function showScript(session: Session, lesson: Lesson): void {
  const { title, remark = "", memo = [], writeUp, link } = lesson.script;
  box("lesson-title").textContent = title;
  box("lesson-remark").textContent = remark;
  box("steps").replaceChildren(...listSteps(session, lesson));
  box("memo").replaceChildren(
    ...memo.flatMap(({ pieces, buffer, letters }) => [
      html("dt", {}, `${capitalised(pieces)}, from ${buffer}`),
      html("dd", { class: "moves" }, letters || "solved"),
    ]),
  );
  box("copy-write-up").hidden = !writeUp;
  box("twizzle").hidden = !link?.startsWith("https://");
  box("twizzle").setAttribute("href", link ?? "");
}

function showPlace(lesson: Lesson, done: number): void {
  const { steps } = lesson.script;
  const step = lesson.stepAt(done);
  const made = countTurns(lesson.line.slice(0, done));
  const now = step < 0 ? "Done" : labelOf(steps[step]);
  box("now").replaceChildren(
    `${now} · `,
    html("span", {}, `${made} of ${countTurns(lesson.line)}`),
  );
  box("now-moves").replaceChildren(...(step < 0 ? [] : movesOfStep(lesson, step, done)));
  const explains = step >= 0 && steps.some(({ words }) => words);
  box("now-turn").textContent = explains ? (MOVES_IN_WORDS[lesson.line[done].name] ?? "") : "";
  box("now-words").textContent = explains ? (steps[step].words ?? "") : "";
  box("steps")
    .querySelectorAll("li")
    .forEach((item, index) => {
      item.ariaCurrent = index === step ? "step" : null;
      item.querySelector(".moves")?.replaceChildren(...movesOfStep(lesson, index, done));
    });
}

/** Returns what is to be called when the session changes. */
export function tutor(current: Current): () => void {
  let shown: [Lesson | undefined, string] | undefined;
  on("play", () => current().play(waitAfter()));
  for (const unit of ["move", "piece"] as const) {
    on(`back-${unit}`, () => current().step(unit, false));
    on(`next-${unit}`, () => current().step(unit, true));
  }
  on("copy-write-up", async () => {
    const { start, moves, script } = current().position;
    const scramble = start ? "" : `Scramble: ${moves}\n`;
    await navigator.clipboard.writeText(scramble + (script?.writeUp ?? ""));
    say("The write-up is copied.");
  });
  return () => {
    const session = current();
    const { lesson } = session;
    box("lesson").hidden = box("following").hidden = box("player").hidden = !lesson;
    box("stage").classList.toggle("teaching", lesson !== undefined);
    box("play").textContent = session.isPlaying ? "Pause" : "Play";
    const inks = JSON.stringify(session.stage.palette);
    if (lesson && (shown?.[0] !== lesson || shown[1] !== inks)) showScript(session, lesson);
    shown = [lesson, inks];
    if (lesson) showPlace(lesson, session.done);
  };
}
