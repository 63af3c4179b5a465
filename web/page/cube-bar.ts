// The buttons and lines that stay with the cube on every tab.

import { box, byId, on } from "./common/dom";
import { scramble } from "./cube/changes";
import { spell } from "./drawing/puzzle";
import type { Current } from "./panels/panel";

const MOVES_SHOWN = 200;

/** Returns what is to be called when the session changes. */
export function cubeBar(current: Current): () => void {
  on("scramble", () => scramble(current()));
  on("undo", () => current().travel(-1));
  on("take-back", () => current().travel(-1));
  on("redo", () => current().travel(1));
  on("reset", () => current().restart());
  return () => {
    const { puzzle, state, listed, position, history } = current();
    byId("undo", HTMLButtonElement).disabled = !history.canGo(-1);
    byId("redo", HTMLButtonElement).disabled = !history.canGo(1);
    box("take-back").hidden = !position.isLent;
    const isSolved = puzzle.looksSolved(state);
    box("status").textContent = position.painting ? "Painting" : isSolved ? "Solved" : "Not solved";
    const moves = (listed.length > MOVES_SHOWN ? "… " : "") + spell(listed.slice(-MOVES_SHOWN));
    if (box("history").textContent === moves) return;
    box("history").textContent = moves;
    box("history").scrollTop = box("history").scrollHeight;
  };
}
