import { ask } from "./api";
import { box, button, byId, on } from "./dom";
import { textOn } from "./look";
import type { Current, Panel } from "./panel";

export function paintPanel(current: Current, onDone: () => void): Panel {
  let brush = "U";
  let strokes = 0;
  const use = byId("use-paint", HTMLButtonElement);

  const describe = (): ReturnType<typeof ask<"apply">> => {
    const { puzzle, stage } = current();
    const state = puzzle.data.facelets.map((place) => stage.paint?.[place]).join("");
    return ask("apply", { puzzle: puzzle.name, state }, true);
  };
  const check = async (): Promise<void> => {
    const stroke = ++strokes;
    use.disabled = true;
    const fault = await describe().then(
      () => "",
      (error: unknown) => (error as Error).message,
    );
    if (stroke !== strokes) return;
    use.disabled = fault !== "";
    box("verdict").textContent = fault || "This is a possible cube.";
    box("verdict").classList.toggle("error", fault !== "");
  };
  const listBrushes = (): void => {
    const { puzzle, stage } = current();
    const brushes = puzzle.faces.map((face) => {
      const choose = (): void => {
        brush = face;
        brushes.forEach((other) => (other.ariaPressed = String(other === made)));
      };
      const made = button(face, choose, {
        "aria-label": `Colour of ${face}`,
        "aria-pressed": String(face === brush),
      });
      Object.assign(made.style, {
        background: stage.palette[face],
        color: textOn(stage.palette[face]),
      });
      return made;
    });
    box("brushes").replaceChildren(...brushes);
  };

  on("use-paint", async () => {
    current().restart([], await describe());
    onDone();
  });
  return {
    reset() {
      box("tab-paint").hidden = current().puzzle.data.facelets.length === 0;
    },
    enter() {
      const session = current();
      session.stage.paint = session.puzzle.colours(session.state);
      session.jump(session.lesson?.done ?? 0);
      listBrushes();
      return check();
    },
    leave() {
      current().stage.paint = undefined;
      current().stage.draw();
    },
    pick(place) {
      const { stage } = current();
      if (stage.paint) stage.paint[place] = brush;
      stage.draw();
      return check();
    },
  };
}
