import { ask } from "./api";
import { box, button, byId, html, menu, on, setOptions } from "./dom";
import { type Lesson, type Unit, labelOf, stepsOf } from "./lesson";
import type { Current, Panel } from "./panel";
import type { Session } from "./session";

export async function solve(session: Session): Promise<void> {
  const { puzzle } = session;
  const method = menu("method").value;
  const solution = await session.whileUnchanged(
    session
      .describe()
      .then(({ cycles }) => ask("solve", { puzzle: puzzle.name, state: cycles, method })),
  );
  const { hold, steps } = stepsOf(solution);
  session.make(puzzle.moves(hold));
  session.teach(
    `${solution.length} moves by ${method} after cancellation${hold ? `, held with ${hold}` : ""}`,
    steps,
  );
}

function listSteps(session: Session, lesson: Lesson): HTMLElement[] {
  return lesson.steps.map((step, index) => {
    const moves = step.moves.split(" ").flatMap((move) => [html("span", {}, move), " "]);
    return html(
      "li",
      {},
      button(labelOf(step), () => session.jump(lesson.ends[index - 1] ?? 0), { class: "link" }),
      html("div", { class: "moves" }, ...moves),
      html("small", {}, step.process === undefined ? "" : `process ${step.process}`),
    );
  });
}

export function solvePanel(current: Current): Panel {
  let listed: Lesson | undefined;
  on("solve", () => solve(current()));
  on("play", () => current().play());
  on("wait", () => {
    current().waitAfter = menu("wait").value as Unit;
    current().changed();
  });
  for (const unit of ["move", "piece", "stage"] as const) {
    on(`back-${unit}`, () => current().step(unit, false));
    on(`next-${unit}`, () => current().step(unit, true));
  }
  return {
    reset() {
      const { methods, quick_method: usual } = current().puzzle.data;
      setOptions(menu("method"), methods, usual);
    },
    refresh() {
      const session = current();
      const { lesson } = session;
      menu("wait").value = session.waitAfter;
      box("lesson").hidden = box("following").hidden = !lesson;
      byId("play", HTMLButtonElement).textContent = session.isPlaying ? "Pause" : "Play";
      if (!lesson) return;
      if (listed !== lesson) box("steps").replaceChildren(...listSteps(session, lesson));
      listed = lesson;
      box("lesson-title").textContent = lesson.title;
      const now = lesson.current < 0 ? "Done" : labelOf(lesson.steps[lesson.current]);
      box("now").textContent = `${now} · ${lesson.done} of ${lesson.line.length}`;
      [...box("steps").children].forEach(
        (step, index) => (step.ariaCurrent = index === lesson.current ? "step" : null),
      );
      box("steps")
        .querySelectorAll(".moves span")
        .forEach(
          (move, index) =>
            (move.className = index < lesson.done ? "made" : index === lesson.done ? "next" : ""),
        );
    },
  };
}
