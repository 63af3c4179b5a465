import { offer, setOptions } from "../common/controls";
import { box, button, field, html, menu, on } from "../common/dom";
import { paste, printLastLayer } from "../cube/changes";
import type { Session } from "../cube/session";
import { textOn } from "../drawing/look";
import { inScheme } from "../drawing/palette";
import { type Puzzle, isLeastTurn, isRotation } from "../drawing/puzzle";
import type { Current, Panel } from "./panel";

/** The Electronic Cube's letters for turning the whole cube. */
export const HOLDS: Record<string, { label: string; move: string } | undefined> = {
  l: { label: "Left", move: "y" },
  r: { label: "Right", move: "y'" },
  u: { label: "Up", move: "x" },
  d: { label: "Down", move: "x'" },
  c: { label: "Clockwise", move: "z" },
  a: { label: "Anticlockwise", move: "z'" },
};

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
    const { puzzle, stage, colours, position } = current();
    for (const one of box("turns").querySelectorAll("button")) {
      const { face } = one.dataset;
      if (!face) continue;
      const ink = stage.inkOf(
        colours[puzzle.centreOf(face) ?? -1] ?? inScheme(position.scheme, face),
      );
      Object.assign(one.style, { background: ink, color: textOn(ink) });
    }
  };
  const listTurns = (): void => {
    box("turns").replaceChildren(...turnButtons(current()));
    refresh();
  };
  on("cell", listTurns);
  on("typing", async () => {
    await paste(current(), field("typed").value, true);
    field("typed").value = "";
  });
  on("clear", () => current().clear());
  on("print", () => printLastLayer(current()));
  return {
    refresh,
    reset() {
      const session = current();
      const { puzzle } = session;
      setOptions(menu("cell"), puzzle.isFourDimensional ? [..."RLUDFBOI"] : [], "R");
      offer("cell", puzzle.isFourDimensional);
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
