import { box, button, byId, html, menu, on } from "../common/dom";
import { capitalised } from "../common/wording";
import type { Session } from "../cube/session";
import { textOn } from "../drawing/look";
import { COLOUR_NAMES, JAPANESE, inScheme } from "../drawing/palette";
import { mean } from "../drawing/vectors";
import type { Current, Navigate, Panel } from "./panel";
import { solve } from "./solve-panel";

/** Each face in turn, how to bring it to the front, and the face that is then on top. */
const FACES = [
  ["F", "Hold your cube", "U"],
  ["R", "Bring the right side to the front", "U"],
  ["B", "Bring the next side to the front", "U"],
  ["L", "Bring the last side to the front", "U"],
  ["U", "Go back to the first hold, and tip the top towards you", "B"],
  ["D", "Go back to the first hold, and tip the top away from you", "F"],
];
const FOR_BEGINNERS = "layer-by-layer";

/** The places of a face, row by row. */
function placesOn({ puzzle, stage }: Session, face: string): number[] {
  const order = (place: number): number => {
    const [x, y] = mean(stage.net[place]);
    return 100 * y + x;
  };
  const places = puzzle.solved.filter((place) => puzzle.stickers[place].face === face);
  return places.sort((a, b) => order(a) - order(b));
}

function howToHold({ puzzle, colours }: Session, [face, turn, top]: string[]): string {
  const [front, above] = [face, top].map(
    (one) => COLOUR_NAMES[colours[puzzle.centreOf(one) ?? -1]],
  );
  return front && above
    ? `${turn}: the ${front} centre faces you, and the ${above} one is on top.`
    : `${turn}${face === "F" ? " any way up, and remember which" : ""}.`;
}

function verdictOn({ position: { painting, scheme }, fault }: Session): string {
  if (painting) return fault?.message ?? "Checking…";
  if (!scheme) return "This is a possible cube.";
  const which = scheme === JAPANESE ? "the Japanese colour scheme" : "a colour scheme of its own";
  const [top, bottom] = [..."UD"].map((face) => COLOUR_NAMES[inScheme(scheme, face)]);
  return `This is a possible cube in ${which}, with ${bottom} opposite ${top}.`;
}

export function paintPanel(current: Current, navigate: Navigate): Panel {
  let brush = "U";
  let faceNumber = 0;
  let isOpen = false;

  const pick = (place: number): void => {
    const session = current();
    if (session.colours[place] !== brush) session.paint(session.colours.with(place, brush));
  };
  const tint = (target: HTMLElement, colour: string): void => {
    const ink = current().stage.inkOf(colour);
    Object.assign(target.style, { background: ink, color: textOn(ink) });
  };
  const refresh = (): void => {
    if (!isOpen) return;
    const session = current();
    const { colours, fault, stage } = session;
    for (const one of box("brushes").querySelectorAll("button")) {
      one.ariaPressed = String(one.value === brush);
      tint(one, one.value);
    }
    const places = placesOn(session, FACES[faceNumber][0]);
    box("face")
      .querySelectorAll("button")
      .forEach((one, index) => {
        const place = places[index];
        const colour = COLOUR_NAMES[colours[place]] ?? "not painted";
        one.textContent = fault?.places.includes(place)
          ? "!"
          : stage.showsLetters
            ? colours[place]
            : "";
        one.ariaLabel = `Sticker ${index + 1}, ${colour}`;
        tint(one, colours[place]);
      });
    box("face-number").textContent = `Side ${faceNumber + 1} of ${FACES.length}.`;
    box("face-hold").textContent = howToHold(session, FACES[faceNumber]);
    box("verdict").textContent = verdictOn(session);
    box("verdict").classList.toggle("error", fault !== undefined && !fault.isUnfinished);
    for (const id of ["use-paint", "lead-me"])
      byId(id, HTMLButtonElement).disabled = session.position.painting !== undefined;
  };
  const turnTo = (number: number): void => {
    faceNumber = (number + FACES.length) % FACES.length;
    refresh();
  };

  on("last-face", () => turnTo(faceNumber - 1));
  on("next-face", () => turnTo(faceNumber + 1));
  on("drop-paint", () => {
    const session = current();
    const { puzzle, position } = session;
    const centre = (face: string, name: string): string =>
      name === face ? inScheme(position.scheme, face) : "";
    faceNumber = 0;
    session.paint(puzzle.stickers.map(({ face, name }) => centre(face, name)));
  });
  on("use-paint", () => navigate("solve"));
  on("lead-me", async () => {
    await navigate("solve");
    [menu("method").value, menu("wait").value] = [FOR_BEGINNERS, "piece"];
    await solve(current());
    scrollTo(0, 0);
  });
  return {
    refresh,
    pick,
    reset() {
      const session = current();
      const { puzzle } = session;
      box("tab-paint").hidden = !puzzle.isCube;
      box("lead-me").hidden = !puzzle.data.methods.includes(FOR_BEGINNERS);
      if (!puzzle.isCube) return;
      const brushes = Object.entries(COLOUR_NAMES).map(([value, name]) => {
        const choose = (): void => {
          brush = value;
          refresh();
        };
        return button(capitalised(name), choose, { value });
      });
      box("brushes").replaceChildren(...brushes);
      const stickers = placesOn(session, "F").map((_, index) =>
        button("", () => pick(placesOn(session, FACES[faceNumber][0])[index])),
      );
      const grid = html("div", {}, ...stickers);
      grid.style.gridTemplateColumns = `repeat(${Math.sqrt(stickers.length)}, 1fr)`;
      box("face").replaceChildren(grid);
    },
    enter() {
      isOpen = true;
      refresh();
    },
    leave: () => void (isOpen = false),
  };
}
