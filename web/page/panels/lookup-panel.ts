import { ask } from "./api";
import { box, field, menu, on } from "./dom";
import { DrawnCycles } from "./drawn-cycles";
import type { Current, Panel } from "./panel";
import { playable, remarksOn } from "./playable";

export function lookupPanel(current: Current): Panel {
  let drawn: DrawnCycles;
  const mark = (): void => {
    current().stage.marks = new Map(drawn.places.map((place, index) => [place, String(index + 1)]));
    current().changed();
  };
  const reset = (): void => {
    drawn = new DrawnCycles(current().puzzle);
    box("results").replaceChildren();
  };
  on("next-cycle", () => drawn.startAnother());
  on("erase-cycles", () => {
    reset();
    field("cycles").value = "";
    mark();
  });
  field("cycles").addEventListener("input", () => {
    drawn = new DrawnCycles(current().puzzle);
    mark();
  });
  on("looking", async () => {
    const session = current();
    const metric = menu("metric").value;
    box("results").replaceChildren();
    const fields = {
      puzzle: session.puzzle.name,
      cycles: field("cycles").value,
      ignore: field("ignore").value,
      moves: field("only-moves").value,
      rank: menu("rank").value,
      metric,
    };
    const { results, yours = [] } = await ask("lookup", fields, { purpose: "lookup" });
    box("results").replaceChildren(
      ...results.map((found) =>
        playable(session, "lookup", found.moves || "()", remarksOn(found, metric)),
      ),
      ...yours.map(({ sheet, name, spelling }) =>
        playable(session, name, spelling, `yours: ${sheet} ${name}`),
      ),
    );
  });
  return {
    reset,
    enter: mark,
    leave() {
      current().stage.marks = new Map();
      current().stage.draw();
    },
    pick(place) {
      drawn.pick(place);
      field("cycles").value = drawn.toString();
      mark();
    },
  };
}
