import { ask } from "./api";
import { box, button, byId, on } from "./dom";
import { textOn } from "./look";
import { refusedFault, visibleFault } from "./paint-faults";
import { nameOfInk } from "./palette";
import type { Current, Panel } from "./panel";

export function paintPanel(current: Current, onDone: () => void): Panel {
  let brush = "U";
  let strokes = 0;
  const use = byId("use-paint", HTMLButtonElement);

  const describe = (): ReturnType<typeof ask<"apply">> => {
    const { puzzle, stage } = current();
    const state = puzzle.data.facelets.map((place) => stage.paint?.[place]).join("");
    return ask("apply", { puzzle: puzzle.name, state }, { quietly: true });
  };
  const check = async (): Promise<void> => {
    const stroke = ++strokes;
    use.disabled = true;
    const { puzzle, stage } = current();
    const fault =
      visibleFault(puzzle, stage.paint ?? [], stage.palette) ??
      (await describe().then(() => undefined, refusedFault));
    if (stroke !== strokes || !stage.paint) return;
    use.disabled = fault !== undefined;
    box("verdict").textContent = fault?.message ?? "This is a possible cube.";
    box("verdict").classList.toggle("error", fault !== undefined);
    stage.marks = new Map(fault?.places.map((place) => [place, "!"]));
    stage.draw();
  };
  const showPainting = (): Promise<void> => {
    const session = current();
    session.stage.paint = session.painting ?? session.puzzle.colours(session.state);
    session.jump(session.lesson?.done ?? 0);
    return check();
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
        title: nameOfInk(stage.palette[face]),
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
    const session = current();
    session.restart([], await describe());
    session.painting = undefined;
    onDone();
  });
  on("drop-paint", () => {
    current().painting = undefined;
    return showPainting();
  });
  return {
    reset() {
      box("tab-paint").hidden = current().puzzle.data.facelets.length === 0;
    },
    enter() {
      listBrushes();
      return showPainting();
    },
    leave() {
      const { stage } = current();
      stage.paint = undefined;
      stage.marks = new Map();
      stage.draw();
    },
    pick(place) {
      const session = current();
      session.painting = session.stage.paint;
      if (session.painting) session.painting[place] = brush;
      session.changed();
      return check();
    },
  };
}
