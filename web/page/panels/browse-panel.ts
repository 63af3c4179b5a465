import { Answer } from "../common/answer";
import { MOST_RESULTS, ask } from "../common/api";
import { fieldsIn } from "../common/controls";
import { box, counted, joined, on } from "../common/dom";
import type { Current, Panel } from "./panel";
import { playable } from "./playable";

const FIRST_LISTED = 50;

export function browsePanel(current: Current): Panel {
  let limit = FIRST_LISTED;
  const answer = new Answer("list", {
    question: () => ({ puzzle: current().puzzle.name, ...fieldsIn("listing") }),
    find: (fields, manner) => ask("list", { ...fields, limit }, manner),
    show({ processes, has_more: hasMore }) {
      box("listed").replaceChildren(
        ...processes.map(({ moves, length, cycles, cost, case: name }) => {
          const remarks = [name, `${length} htm`, cost !== undefined && `cost ${cost}`, cycles];
          return playable(current(), name ?? "algorithm", moves || "()", joined(remarks));
        }),
      );
      const found = counted(processes.length, "algorithm");
      box("list-summary").textContent =
        processes.length === 0
          ? "The library has no such algorithm. Grow searches for more."
          : hasMore
            ? `The best ${found}.`
            : `All that it has: ${found}.`;
      box("list-more").hidden = !hasMore || limit === MOST_RESULTS;
    },
  });
  const list = (): Promise<void> => {
    limit = FIRST_LISTED;
    return answer.ask();
  };
  on("listing", list);
  on("list-more", () => {
    limit = Math.min(4 * limit, MOST_RESULTS);
    return answer.ask(true);
  });
  return { enter: list };
}
