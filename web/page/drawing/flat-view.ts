import { svg } from "../common/dom";
import { type Drawing, type Look, type Motion, inkOf, sizeOf, textOn } from "./look";
import { COLOUR_NAMES } from "./palette";
import type { Puzzle } from "./puzzle";
import { type Vector, add, dot, mean, norm, pointsOf, shrink } from "./vectors";

const ARROWS: Record<string, Vector | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Every sticker at once, as buttons that the arrow keys move among. With `glides`, a move carries
 * them across.
 */
export class FlatView implements Drawing {
  readonly element: SVGElement;
  private readonly stickers: SVGElement[];
  private readonly centres: Vector[];

  constructor(
    private readonly puzzle: Puzzle,
    private readonly outlines: Vector[][],
    backdrop: SVGElement[],
    private readonly glides: boolean,
    onPick: (place: number) => void,
  ) {
    this.centres = outlines.map(mean);
    const [xs, ys] = [0, 1].map((axis) => outlines.flat().map((point) => point[axis]));
    const margin = glides ? 0.7 : 0.1;
    const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const viewBox = [
      left,
      top,
      Math.max(...xs) + margin - left,
      Math.max(...ys) + margin - top,
    ].join(" ");
    this.stickers = outlines.map((outline, place) => {
      const [x, y] = this.centres[place];
      const sticker = svg(
        "g",
        {
          role: "button",
          tabindex: place === 0 ? 0 : -1,
          "data-sticker": puzzle.stickers[place].name,
        },
        svg("polygon", { points: pointsOf(outline), class: "body" }),
        svg("polygon"),
        svg("text", { x, y }),
      );
      sticker.addEventListener("click", () => onPick(place));
      sticker.addEventListener("keydown", (event) => {
        const way = ARROWS[event.key];
        if (!way && event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        event.stopPropagation();
        if (way) this.focusFrom(place, way);
        else onPick(place);
      });
      return sticker;
    });
    const attributes = {
      viewBox,
      class: glides ? "flat cells" : "flat net",
      role: "group",
      "aria-label": "Stickers",
    };
    this.element = svg("svg", attributes, ...backdrop, ...this.stickers);
  }

  private focusFrom(place: number, way: Vector): void {
    const detours = this.centres.map((centre) => {
      const step = add(centre, this.centres[place], -1);
      return dot(step, way) > 0.01 ? 3 * norm(step) - 2 * dot(step, way) : Infinity;
    });
    const nearest = Math.min(...detours);
    if (nearest === Infinity) return;
    const next = this.stickers[detours.indexOf(nearest)];
    this.stickers.forEach((sticker) => (sticker.tabIndex = sticker === next ? 0 : -1));
    next.focus();
  }

  draw(looks: readonly Look[], motion?: Motion): void {
    this.stickers.forEach((sticker, place) => {
      const look = looks[place];
      const [, face, text] = sticker.children;
      const outline = shrink(this.outlines[place], sizeOf(look));
      face.setAttribute("points", pointsOf(outline));
      face.setAttribute("fill", inkOf(look));
      text.setAttribute("fill", textOn(look.ink));
      text.setAttribute("font-size", String(1.1 * norm(add(outline[0], this.centres[place], -1))));
      text.textContent = look.label;
      const colour = this.puzzle.isCube ? (COLOUR_NAMES[look.colour] ?? "no colour") : look.colour;
      sticker.setAttribute("aria-label", `${this.puzzle.stickers[place].name} shows ${colour}`);
      sticker.dataset.colour = look.colour;
      sticker.classList.toggle("dimmed", look.isDimmed);
      const share = this.glides ? (motion?.share ?? 0) : 0;
      const [x, y] = add(
        this.centres[motion?.move.permutation[place] ?? place],
        this.centres[place],
        -1,
      );
      // On an arc, so that two stickers that swap places do not run through each other.
      const bend = 0.6 * share * (1 - share);
      sticker.setAttribute(
        "transform",
        `translate(${share * x + bend * y} ${share * y - bend * x})`,
      );
    });
  }
}
