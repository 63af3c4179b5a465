import type { Move } from "./api";
import { svg } from "./dom";
import { type Drawing, type Look, type Motion, inkOf } from "./look";
import type { Puzzle } from "./puzzle";
import type { Solids } from "./solids";
import { type Vector, add, dot, mean, norm, pointsOf, rotate, shrink, unit } from "./vectors";

const EYE: Vector = [0, 0, 6];
const LIGHT = unit([-0.2, 0.5, 1]);
const LEAST_DRAG_PIXELS = 10;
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
  readonly element = svg("svg", { viewBox: "-1.05 -1.05 2.1 2.1", role: "img", class: "solid" });
  private drag?: { from: Vector; place?: number };

  constructor(
    private readonly puzzle: Puzzle,
    private readonly solids: Solids,
    private readonly angles: Angles,
    listener: Listener,
  ) {
    this.element.setAttribute(
      "aria-label",
      `The ${puzzle.name}. The net below has the same stickers.`,
    );
    this.element.addEventListener("pointerdown", (event) => {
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

  /** The turn of a single layer that starts a sticker off most nearly this way on the screen. */
  private moveAlong(place: number, way: Vector): Move | undefined {
    const piece = this.puzzle.stickers[place].piece;
    const facet = this.solids.pieces[piece].facets.find((one) => one.place === place);
    if (!facet) return undefined;
    const centre = mean(facet.points);
    const offers = this.puzzle.data.moves.flatMap((move) => {
      const { axis, angle, pieces } = this.solids.turnOf(move);
      const isWide = move.lengths[0] === 0 || move.name.includes("w");
      if (
        isWide ||
        move.inverse === move.name ||
        !pieces.has(piece) ||
        Math.abs(dot(axis, facet.normal)) > 0.99
      )
        return [];
      const start = add(
        this.onScreen(this.seen(rotate(centre, axis, angle / 100))),
        this.onScreen(this.seen(centre)),
        -1,
      );
      // Of two turns about one axis, the smaller is meant: a tip before its layer.
      return [{ move, fit: dot(unit(start), way) - pieces.size / 1000 }];
    });
    return offers.sort((a, b) => b.fit - a.fit).at(0)?.move;
  }

  private seen(point: Vector): Vector {
    const size = this.solids.radius;
    return rotate(rotate(point, [0, 1, 0], this.angles.yaw), [1, 0, 0], this.angles.pitch).map(
      (x) => x / size,
    );
  }

  private onScreen([x, y, z]: Vector): Vector {
    return [(x * EYE[2]) / (EYE[2] - z), (-y * EYE[2]) / (EYE[2] - z)];
  }

  draw(looks: readonly Look[], motion?: Motion): void {
    const turn = motion && this.solids.turnOf(motion.move);
    const axis = turn ? unit(this.seen(turn.axis)) : [0, 0, 0];
    const polygons = this.solids.pieces.flatMap((solid, piece) => {
      const placed = (point: Vector): Vector =>
        this.seen(
          turn?.pieces.has(piece)
            ? rotate(point, turn.axis, turn.angle * (motion?.share ?? 0))
            : point,
        );
      // Each layer is convex, so it is enough to draw the far layers first, and in each its inside
      // first.
      const distance = Math.round(1000 * Math.abs(dot(axis, add(EYE, placed(solid.centre), -1))));
      return solid.facets
        .map((facet) => ({
          ...facet,
          points: facet.points.map(placed),
          normal: unit(placed(facet.normal)),
          distance,
        }))
        .filter(
          ({ points, normal, isOutside }) =>
            (isOutside || turn) && dot(normal, add(EYE, points[0], -1)) > 0,
        );
    });
    polygons.sort((a, b) => b.distance - a.distance || Number(a.isOutside) - Number(b.isOutside));
    this.element.replaceChildren(
      ...polygons.flatMap(({ points, normal, place, isOutside }) => {
        const outline = points.map((point) => this.onScreen(point));
        const body = svg("polygon", {
          points: pointsOf(outline),
          class: isOutside && place === undefined ? "bare" : "body",
        });
        if (place === undefined) return [body];
        body.dataset.place = String(place);
        const fill = inkOf(looks[place], 0.8 + 0.2 * Math.max(0, dot(normal, LIGHT)));
        return [
          body,
          svg("polygon", { points: pointsOf(shrink(outline, 0.88)), fill, "data-place": place }),
        ];
      }),
    );
  }
}
