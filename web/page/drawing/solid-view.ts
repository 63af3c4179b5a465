import { svg } from "../common/dom";
import { type Drawing, type Look, type Motion, inkOf, sizeOf, textOn } from "./look";
import { type Puzzle, isLeastTurn } from "./puzzle";
import type { Move } from "../common/replies";
import type { Facet, Shape, Turn } from "./shape";
import {
  type Vector,
  add,
  cross,
  dot,
  hull,
  mean,
  norm,
  pointsOf,
  rotate,
  scale,
  shrink,
  unit,
} from "./vectors";

const EYE: Vector = [0, 0, 6];
const LIGHT = unit([-0.2, 0.5, 1]);
const LEAST_DRAG_PIXELS = 10;
/** The cosine of the widest angle by which a drag may miss a layer. */
const LEAST_FIT = 0.6;
const RADIANS_FOR_PIXEL = 0.01;

export interface Angles {
  yaw: number;
  pitch: number;
}

interface Listener {
  onPick(place: number): void;
  onTurn(move: Move): void;
  onOrbit(): void;
}

/**
 * A puzzle in perspective. Dragging a sticker turns its layer, and dragging beside the puzzle goes
 * round it.
 */
export class SolidView implements Drawing {
  readonly element = svg("svg", { viewBox: "-1.05 -1.05 2.1 2.1", role: "img" });
  private drag?: { from: Vector; place?: number };

  constructor(
    private readonly puzzle: Puzzle,
    private readonly shape: Shape,
    private readonly angles: Angles,
  ) {}

  /** Until this is called, it is only a picture. */
  listen(listener: Listener): this {
    this.element.classList.add("solid");
    this.element.setAttribute(
      "aria-label",
      `The ${this.puzzle.name}. The net has the same stickers.`,
    );
    this.element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      const place = (event.target as SVGElement).dataset.place;
      this.drag = {
        from: [event.clientX, event.clientY],
        place: place === undefined ? undefined : Number(place),
      };
      this.element.setPointerCapture(event.pointerId);
    });
    this.element.addEventListener("pointermove", (event) =>
      this.follow([event.clientX, event.clientY], listener),
    );
    this.element.addEventListener("pointercancel", () => (this.drag = undefined));
    this.element.addEventListener("pointerup", () => {
      if (this.drag?.place !== undefined) listener.onPick(this.drag.place);
      this.drag = undefined;
    });
    return this;
  }

  private follow(pointer: Vector, listener: Listener): void {
    if (!this.drag) return;
    const { from, place } = this.drag;
    const way = add(pointer, from, -1);
    if (place === undefined) {
      this.angles.yaw += RADIANS_FOR_PIXEL * way[0];
      this.angles.pitch = Math.max(
        -1.5,
        Math.min(1.5, this.angles.pitch + RADIANS_FOR_PIXEL * way[1]),
      );
      this.drag.from = pointer;
      listener.onOrbit();
    } else if (norm(way) >= LEAST_DRAG_PIXELS) {
      this.drag = undefined;
      const move = this.moveAlong(place, unit(way));
      if (move) listener.onTurn(move);
    }
  }

  /**
   * The turn whose layer crosses a sticker's face most nearly this way on the screen. The sticker's
   * own path will not do, since off the middle of a face it rises or sinks.
   */
  private moveAlong(place: number, way: Vector): Move | undefined {
    const { points, normal, piece } = this.shape.stickers[place];
    const centre = mean(points);
    const offers = this.puzzle.data.moves.filter(isLeastTurn).flatMap((move) => {
      const { axis, angle, pieces } = this.shape.turnOf(move);
      if (!pieces.has(piece) || Math.abs(dot(axis, normal)) > 0.99) return [];
      const ahead = add(centre, cross(axis, normal), Math.sign(angle) / 100);
      const across = add(this.onScreen(this.seen(ahead)), this.onScreen(this.seen(centre)), -1);
      return [{ move, fit: dot(unit(across), way), size: pieces.size }];
    });
    const best = Math.max(LEAST_FIT, ...offers.map(({ fit }) => fit));
    // Of two turns about one axis, the smaller is meant: a tip before its layer.
    const fitting = offers.filter(({ fit }) => fit > best - 1e-3);
    return fitting.sort((a, b) => a.size - b.size).at(0)?.move;
  }

  private seen(point: Vector): Vector {
    const size = this.shape.radius;
    return rotate(rotate(point, [0, 1, 0], this.angles.yaw), [1, 0, 0], this.angles.pitch).map(
      (x) => x / size,
    );
  }

  private onScreen([x, y, z]: Vector): Vector {
    return [(x * EYE[2]) / (EYE[2] - z), (-y * EYE[2]) / (EYE[2] - z)];
  }

  /** What lies below a turning layer, the layer, and what lies above it: furthest first. */
  private slabs({ axis, angle, low, high, pieces }: Turn, share: number): Facet[][] {
    const eye = dot(unit(this.seen(axis)), scale(EYE, this.shape.radius));
    const still = this.shape.facets.filter(({ piece }) => !pieces.has(piece));
    const isBelow = ({ piece }: Facet): boolean => dot(axis, this.shape.centres[piece]) < low;
    const turned = (point: Vector): Vector => rotate(point, axis, angle * share);
    const layer = this.shape.facets
      .filter(({ piece }) => pieces.has(piece))
      .map((facet) => ({
        ...facet,
        points: facet.points.map(turned),
        normal: turned(facet.normal),
      }));
    const [below, above] = [still.filter(isBelow), still.filter((facet) => !isBelow(facet))];
    if (eye > high) return [below, layer, above];
    return eye < low ? [above, layer, below] : [below, above, layer];
  }

  private drawFacet({ points, normal, place }: Facet, looks: readonly Look[]): SVGElement[] {
    const facing = unit(this.seen(normal));
    if (dot(facing, add(EYE, this.seen(points[0]), -1)) <= 0) return [];
    const outline = points.map((point) => this.onScreen(this.seen(point)));
    if (place === undefined) return [svg("polygon", { points: pointsOf(outline), class: "bare" })];
    const look = looks[place];
    const fill = inkOf(look, 0.8 + 0.2 * Math.max(0, dot(facing, LIGHT)));
    const drawn = [
      svg("polygon", { points: pointsOf(outline), class: "body", "data-place": place }),
      svg("polygon", {
        points: pointsOf(shrink(outline, sizeOf(look))),
        fill,
        "data-place": place,
      }),
    ];
    if (look.label === "") return drawn;
    const [x, y] = mean(outline);
    const room = Math.min(...outline.map((point) => norm(add(point, [x, y], -1))));
    const size = (1.2 * sizeOf(look) * room) / Math.sqrt(look.label.length);
    const attributes = { x, y, "font-size": size, fill: textOn(look.ink) };
    return [...drawn, svg("text", attributes, look.label)];
  }

  /** Each slab is convex, so its outline is that of its corners, and no facet hides another. */
  draw(looks: readonly Look[], motion?: Motion): void {
    const slabs = motion
      ? this.slabs(this.shape.turnOf(motion.move), motion.share)
      : [this.shape.facets];
    const bareFirst = (a: Facet, b: Facet): number => (a.place ?? -1) - (b.place ?? -1);
    this.element.replaceChildren(
      ...slabs.flatMap((facets) => {
        const corners = facets.flatMap(({ points }) => points);
        const outline = hull(corners.map((point) => this.onScreen(this.seen(point))));
        return [
          svg("polygon", { points: pointsOf(outline), class: "body" }),
          ...facets.toSorted(bareFirst).flatMap((facet) => this.drawFacet(facet, looks)),
        ];
      }),
    );
  }
}
