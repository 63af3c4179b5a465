import { Answer } from "../common/answer";
import { Refusal, ask } from "../common/api";
import { fieldsIn } from "../common/controls";
import { box, field, on } from "../common/dom";
import { DrawnCycles } from "./drawn-cycles";
import type { Current, Panel } from "./panel";
import { playable, remarksOn } from "./playable";

export function lookupPanel(current: Current): Panel {
  let drawn: DrawnCycles;
  const mark = (): void => {
    current().marks = new Map(drawn.places.map((place, index) => [place, String(index + 1)]));
    current().changed();
  };
  const reset = (): void => void (drawn = new DrawnCycles(current().puzzle));
  const answer = new Answer("results", {
    question: () => ({ puzzle: current().puzzle.name, fields: fieldsIn("looking") }),
    find: ({ puzzle, fields }, manner) =>
      ask("lookup", { puzzle, ...fields }, manner).catch((error: unknown) => {
        // The server says so if the text is moves, and not cycles.
        if (!(error instanceof Refusal && error.fields.includes("like"))) throw error;
        return ask("lookup", { puzzle, ...fields, cycles: "", like: fields.cycles }, manner);
      }),
    show({ results, yours = [] }, { fields: { metric } }) {
      box("results").replaceChildren(
        ...results.map((found) =>
          playable(current(), "lookup", found.moves || "()", remarksOn(found, metric)),
        ),
        ...yours.map(({ sheet, name, spelling }) =>
          playable(current(), name, spelling, `yours: ${sheet} ${name}`),
        ),
      );
    },
  });

  on("looking", () => answer.ask());
  on("next-cycle", () => drawn.startAnother());
  on("erase-cycles", () => {
    reset();
    field("cycles").value = "";
    mark();
  });
  field("cycles").addEventListener("input", () => {
    reset();
    mark();
  });
  return {
    reset,
    enter: mark,
    leave: () => void (current().marks = undefined),
    pick(place) {
      drawn.pick(place);
      field("cycles").value = drawn.toString();
      mark();
    },
  };
}
