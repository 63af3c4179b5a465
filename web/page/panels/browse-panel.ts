import { ask } from "./api";
import { box, counted, field, menu, on } from "./dom";
import type { Current, Panel } from "./panel";
import { joined, playable } from "./playable";

const FIRST_LISTED = 50;
/** The server's limit. */
const MOST_LISTED = 1000;

export function browsePanel(current: Current): Panel {
  let limit = FIRST_LISTED;
  const list = async (): Promise<void> => {
    const session = current();
    const fields = {
      puzzle: session.puzzle.name,
      ...Object.fromEntries(
        ["pieces", "shape", "keep", "moves", "max_length", "case"].map((name) => [
          name,
          field(`list-${name}`).value,
        ]),
      ),
      rank: menu("list-rank").value,
      limit,
    };
    const { processes, has_more: hasMore } = await ask("list", fields, { purpose: "list" });
    box("listed").replaceChildren(
      ...processes.map(({ moves, length, cycles, cost, case: name }) => {
        const remarks = [name, `${length} htm`, cost !== undefined && `cost ${cost}`, cycles];
        return playable(session, name ?? "process", moves || "()", joined(remarks));
      }),
    );
    const found = counted(processes.length, "process", "processes");
    box("list-summary").textContent =
      processes.length === 0
        ? "No stored process passes. The Library tab searches for more."
        : hasMore
          ? `The best ${found}.`
          : `All that pass: ${found}.`;
    box("list-more").hidden = !hasMore || limit === MOST_LISTED;
  };
  on("listing", () => {
    limit = FIRST_LISTED;
    return list();
  });
  on("list-more", () => {
    limit = Math.min(4 * limit, MOST_LISTED);
    return list();
  });
  return { reset: () => box("listed").replaceChildren(), enter: list };
}
