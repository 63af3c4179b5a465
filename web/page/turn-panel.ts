import { ask } from "./api";
import { box, button, field, html, menu, on, say, setOptions } from "./dom";
import { textOn } from "./look";
import type { Current, Panel } from "./panel";
import type { Session } from "./session";

/** The Electronic Cube's letters for turning the whole cube. */
export const HOLDS: Record<string, { label: string; move: string } | undefined> = {
  l: { label: "Left", move: "y" },
  r: { label: "Right", move: "y'" },
  u: { label: "Up", move: "x" },
  d: { label: "Down", move: "x'" },
  c: { label: "Clockwise", move: "z" },
  a: { label: "Anticlockwise", move: "z'" },
};
const SCRAMBLES_AT_ONCE = 20;
const spareScrambles = new Map<string, string[]>();

export async function scramble(session: Session): Promise<void> {
  const puzzle = session.puzzle.name;
  if (!spareScrambles.get(puzzle)?.length) {
    const { scrambles } = await session.whileUnchanged(
      ask("scramble", { puzzle, count: SCRAMBLES_AT_ONCE }),
    );
    spareScrambles.set(
      puzzle,
      scrambles.map((one) => one.moves),
    );
  }
  session.restart(session.puzzle.moves(spareScrambles.get(puzzle)?.pop() ?? ""));
}

export async function printLastLayer(session: Session): Promise<void> {
  const { last_layer: layer, cycles } = await session.describe();
  say(layer === undefined ? `Cycles: ${cycles}` : `Last layer: ${layer}`);
}

/** Moves go on from the present state. A state, in any form, replaces it. */
export async function paste(session: Session, text: string): Promise<void> {
  const puzzle = session.puzzle.name;
  const { kind } = await ask("kind", { puzzle, text });
  if (kind === "state") session.restart([], await ask("apply", { puzzle, state: text }));
  else session.make(session.puzzle.moves((await ask("apply", { puzzle, moves: text })).moves));
}

function turnButtons(session: Session): HTMLElement[] {
  const { puzzle } = session;
  const turnBy = (name: string, label: string, title: string): HTMLElement =>
    button(label, () => session.make([puzzle.move(name)]), {
      "aria-label": title,
      "data-face": name[0],
    });
  if (puzzle.faces.length === 8) {
    const twists = puzzle.data.moves.filter((move) => move.name.startsWith(menu("cell").value));
    return twists.map(({ name }) => turnBy(name, name, name));
  }
  return [..."UDLRFBulrb"]
    .filter((name) => puzzle.has(name))
    .map((name) =>
      html(
        "span",
        { class: "pair" },
        turnBy(name, `${name} ↻`, `${name} clockwise`),
        turnBy(`${name}'`, `${name}′ ↺`, `${name} anticlockwise`),
      ),
    );
}

export function turnPanel(current: Current): Panel {
  const refresh = (): void => {
    const { puzzle, stage, state } = current();
    const colours = puzzle.colours(state);
    for (const one of puzzle.faces.length === 4 ? [] : box("turns").querySelectorAll("button")) {
      const face = one.dataset.face ?? "";
      const ink =
        stage.palette[
          colours[puzzle.stickers.findIndex((sticker) => sticker.name === face)] ?? face
        ];
      Object.assign(one.style, { background: ink, color: textOn(ink) });
    }
  };
  const listTurns = (): void => {
    box("turns").replaceChildren(...turnButtons(current()));
    refresh();
  };
  on("cell", listTurns);
  on("typing", async () => {
    await paste(current(), field("typed").value);
    field("typed").value = "";
  });
  on("scramble", () => scramble(current()));
  on("undo", () => current().undo());
  on("clear", () => current().clear());
  on("reset", () => current().restart());
  on("print", () => printLastLayer(current()));
  on("recall", () => current().recall());
  return {
    refresh,
    reset() {
      const session = current();
      const { puzzle } = session;
      box("cell-choice").hidden = puzzle.faces.length !== 8;
      setOptions(menu("cell"), [..."RLUDFBOI"], "R");
      listTurns();
      const rotations = puzzle.data.moves.filter(
        (move) => move.lengths[1] === 0 && move.inverse !== move.name,
      );
      box("holding").hidden = rotations.length === 0;
      box("holds").replaceChildren(
        ...rotations.map((move) => {
          const label =
            Object.values(HOLDS).find((hold) => hold?.move === move.name)?.label ?? move.name;
          return button(label, () => session.make([move]));
        }),
      );
    },
  };
}
