import { ask } from "./api";
import { box, button, field, html, menu, on, say, setOptions } from "./dom";
import { textOn } from "./look";
import type { Current, Panel } from "./panel";
import { readMoves } from "./playable";
import { type Puzzle, isLeastTurn, isRotation } from "./puzzle";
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
      ask("scramble", { puzzle, count: SCRAMBLES_AT_ONCE }, { purpose: "scramble" }),
    );
    spareScrambles.set(
      puzzle,
      scrambles.map((one) => one.moves),
    );
  }
  session.restart(await readMoves(session, spareScrambles.get(puzzle)?.pop() ?? ""));
}

export async function printLastLayer(session: Session): Promise<void> {
  const { last_layer: layer, cycles } = await session.describe();
  say(layer === undefined ? `Cycles: ${cycles}` : `Last layer: ${layer}`);
}

/** Moves go on from the present state. A state, in any form, replaces it. */
export async function paste(session: Session, pasted: string): Promise<void> {
  const puzzle = session.puzzle.name;
  const { kind, label, text } = await ask("kind", { puzzle, text: pasted });
  if (kind === "state") session.restart([], await ask("apply", { puzzle, state: text }));
  else session.make(await readMoves(session, text));
  if (label) say(`The label ${label} was skipped.`);
}

/** Outer layers and tips, and on a big cube the wide turns too. */
function turnNames(puzzle: Puzzle): string[] {
  const isOffered = puzzle.data.facelets.length > 54 ? /^[A-Z]w?$/ : /^([A-Z]+|[a-z])$/;
  return puzzle.data.moves
    .filter((move) => isLeastTurn(move) && move.lengths[0] === 1 && isOffered.test(move.name))
    .map((move) => move.name);
}

/** The face that a move is named after, if it turns that face. */
function faceTurnedBy(puzzle: Puzzle, name: string): string {
  const face = puzzle.isFourDimensional ? name[0] : name.replace(/w?'?$/, "");
  const { permutation } = puzzle.move(name);
  const stays = puzzle.stickers.every(
    (sticker, place) => sticker.face !== face || puzzle.stickers[permutation[place]].face === face,
  );
  return stays && puzzle.faces.includes(face) ? face : "";
}

function turnButtons(session: Session): HTMLElement[] {
  const { puzzle } = session;
  const turnBy = (name: string, label: string, title: string): HTMLElement =>
    button(label, () => session.make([puzzle.move(name)]), {
      "aria-label": title,
      "data-face": faceTurnedBy(puzzle, name),
    });
  if (puzzle.isFourDimensional) {
    const twists = puzzle.data.moves.filter((move) => move.name.startsWith(menu("cell").value));
    return twists.map(({ name }) => turnBy(name, name, name));
  }
  return turnNames(puzzle).map((name) =>
    html(
      "span",
      { class: "pair" },
      turnBy(name, `${name} ↻`, `${name} clockwise`),
      turnBy(`${name}'`, `${name}′ ↺`, `${name} anticlockwise`),
    ),
  );
}

function listKeys(puzzle: Puzzle): void {
  const faces = [..."ufbrld"].filter((key) => puzzle.has(key.toUpperCase()));
  const holds = Object.keys(HOLDS).filter((key) => puzzle.has(HOLDS[key]?.move ?? ""));
  const twice = puzzle.has("R2") ? ", or 2 to turn twice" : "";
  const rows = [
    [faces.join(" "), `Turn; type a first for anticlockwise${twice}`],
    [holds.map((key) => `o${key}`).join(" "), "Turn the whole puzzle"],
  ];
  box("own-keys").replaceChildren(
    ...rows
      .filter(([keys]) => keys !== "")
      .flatMap(([keys, use]) => [html("dt", {}, html("kbd", {}, keys)), html("dd", {}, use)]),
  );
  box("drag-hint").hidden = puzzle.isFourDimensional;
}

export function turnPanel(current: Current): Panel {
  const refresh = (): void => {
    const { puzzle, stage, state } = current();
    const colours = puzzle.colours(state);
    for (const one of box("turns").querySelectorAll("button")) {
      const { face } = one.dataset;
      if (!face) continue;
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
      setOptions(menu("cell"), puzzle.isFourDimensional ? [..."RLUDFBOI"] : [], "R");
      listTurns();
      listKeys(puzzle);
      const rotations = puzzle.data.moves.filter(
        (move) => isRotation(move) && !move.name.includes("2"),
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
