import { ask } from "./api";
import { box, button, field, html, menu, on } from "./dom";
import type { Current, Panel } from "./panel";
import type { Session } from "./session";

/** A list item that plays a string on a solved puzzle. */
export function playable(
  session: Session,
  name: string,
  spelling: string,
  remark: string,
): HTMLElement {
  const play = async (): Promise<void> => {
    const { moves } = await ask("apply", { puzzle: session.puzzle.name, moves: spelling });
    session.restart();
    session.teach(spelling, [{ stage: name, name, moves }]);
    box("views").scrollIntoView({ block: "nearest" });
    await session.play("all");
  };
  const words = html(
    "div",
    {},
    html("div", { class: "moves" }, spelling),
    html("small", {}, remark),
  );
  return html(
    "li",
    { class: "playable" },
    button("Play", play, { "aria-label": `Play ${spelling}` }),
    words,
  );
}

export function lookupPanel(current: Current): Panel {
  let drawn: number[][] = [[]];
  const mark = (): void => {
    const { stage } = current();
    stage.marks = new Map(drawn.flat().map((place, index) => [place, String(index + 1)]));
    stage.draw();
  };
  const forget = (): void => {
    drawn = [[]];
    mark();
  };
  const erase = (): void => {
    forget();
    field("cycles").value = "";
    box("results").replaceChildren();
  };
  on("next-cycle", () => void drawn.push([]));
  on("erase-cycles", erase);
  field("cycles").addEventListener("input", forget);
  on("looking", async () => {
    const session = current();
    box("results").replaceChildren();
    const { results, yours = [] } = await ask("lookup", {
      puzzle: session.puzzle.name,
      cycles: field("cycles").value,
      ignore: field("ignore").value,
      moves: field("only-moves").value,
      rank: menu("rank").value,
    });
    box("results").replaceChildren(
      ...results.map(({ moves, length, proven_shortest: isProven, commutator }) => {
        const remarks = [`${length} moves`, isProven && "proven shortest", commutator];
        return playable(session, "lookup", moves || "()", remarks.filter(Boolean).join(" · "));
      }),
      ...yours.map(({ sheet, name, spelling }) =>
        playable(session, name, spelling, `yours: ${sheet} ${name}`),
      ),
    );
  });
  return {
    reset: erase,
    enter: mark,
    leave() {
      current().stage.marks = new Map();
      current().stage.draw();
    },
    pick(place) {
      const { stickers } = current().puzzle;
      const without = drawn.map((cycle) => cycle.filter((other) => other !== place));
      // A second click takes a sticker out again.
      if (without.flat().length === drawn.flat().length) without[without.length - 1].push(place);
      drawn = without;
      const cycles = drawn
        .filter((cycle) => cycle.length > 0)
        .map((cycle) => cycle.map((one) => stickers[one].name));
      field("cycles").value = cycles.map((cycle) => `(${cycle.join(" ")})`).join(" ");
      mark();
    },
  };
}
