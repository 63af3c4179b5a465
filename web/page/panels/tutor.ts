// Shows the lesson that is being followed: under the puzzle, and step by step in the Solve tab.

import { box, button, html, menu, on } from "./dom";
import { type Lesson, type Unit, countTurns, labelOf } from "./lesson";
import type { Current } from "./panel";
import type { Session } from "./session";

function movesOfStep(lesson: Lesson, step: number): (HTMLElement | string)[] {
  return lesson.parts[step].flatMap(({ name }, index) => {
    const at = (lesson.ends[step - 1] ?? 0) + index;
    const kind = at < lesson.done ? "made" : at === lesson.done ? "next" : "";
    return [html("span", { class: kind }, name), " "];
  });
}

function listSteps(session: Session, lesson: Lesson): HTMLElement[] {
  return lesson.steps.map((step, index) =>
    html(
      "li",
      {},
      button(labelOf(step), () => session.jump(lesson.ends[index - 1] ?? 0), { class: "link" }),
      html("div", { class: "moves" }),
      html("small", {}, step.process === undefined ? "" : `process ${step.process}`),
    ),
  );
}

/** Only the list scrolls, so that the puzzle stays where it is. */
function markSteps(lesson: Lesson): void {
  const list = box("steps");
  list.querySelectorAll("li").forEach((item, step) => {
    item.ariaCurrent = step === lesson.current ? "step" : null;
    item.querySelector(".moves")?.replaceChildren(...movesOfStep(lesson, step));
    if (step === lesson.current)
      list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  });
}

/** Brings the puzzle into view, and lets Space play the lesson. */
export function attendToLesson(): void {
  box("following").scrollIntoView({ block: "nearest" });
  box("views").scrollIntoView({ block: "nearest" });
  box("play").focus({ preventScroll: true });
}

/** Returns what is to be called when the session changes. */
export function tutor(current: Current): () => void {
  let listed: Lesson | undefined;
  on("play", () => current().play());
  on("wait", () => {
    current().waitAfter = menu("wait").value as Unit;
    current().changed();
  });
  for (const unit of ["move", "piece", "stage"] as const) {
    on(`back-${unit}`, () => current().step(unit, false));
    on(`next-${unit}`, () => current().step(unit, true));
  }
  return () => {
    const session = current();
    const { lesson } = session;
    menu("wait").value = session.waitAfter;
    box("lesson").hidden = box("following").hidden = !lesson;
    box("stage").classList.toggle("teaching", lesson !== undefined);
    box("play").textContent = session.isPlaying ? "Pause" : "Play";
    if (!lesson) return;
    if (listed !== lesson) box("steps").replaceChildren(...listSteps(session, lesson));
    listed = lesson;
    box("lesson-title").textContent = lesson.title;
    const step = lesson.current;
    const made = countTurns(lesson.line.slice(0, lesson.done));
    const now = step < 0 ? "Done" : labelOf(lesson.steps[step]);
    box("now").textContent = `${now} · ${made} of ${countTurns(lesson.line)}`;
    box("now-moves").replaceChildren(...(step < 0 ? [] : movesOfStep(lesson, step)));
    markSteps(lesson);
  };
}
