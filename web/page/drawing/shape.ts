// A three-dimensional puzzle in space: its surface, and how each move turns it.

import type { Puzzle } from "./puzzle";
import type { Move, StickerData } from "../common/replies";
import { type Vector, add, cross, dot, mean, norm, scale, unit } from "./vectors";

export interface Facet {
  points: Vector[];
  normal: Vector;
  piece: number;
  /** The sticker's place, if it bears one. */
  place?: number;
}

export interface Surface {
  facets: Facet[];
  /** Each sticker's outline with the faces laid flat, and y downwards. */
  net: Vector[][];
}

export interface Turn {
  axis: Vector;
  angle: number;
  /** The layer lies between these heights along the axis. */
  low: number;
  high: number;
  pieces: Set<number>;
}

/** Definitions give directions to six places. */
const TINY = 1e-3;

const withoutRepeats = (polygon: Vector[]): Vector[] =>
  polygon.filter((point, i) => norm(add(point, polygon[(i + 1) % polygon.length], -1)) > TINY);

export function givenSurface(stickers: StickerData[]): Surface {
  const facets = stickers.map(({ corners, piece }, place) => {
    const points = withoutRepeats(corners);
    const normal = unit(mean(points.map((one, i) => cross(one, points[(i + 1) % points.length]))));
    return { points, normal: scale(normal, Math.sign(dot(normal, points[0]))), piece, place };
  });
  return { facets, net: stickers.map(({ flat }) => withoutRepeats(flat)) };
}

export class Shape {
  readonly facets: Facet[];
  /** By place. */
  readonly stickers: Facet[] = [];
  /** By piece. */
  readonly centres: Vector[];
  readonly radius: number;
  private readonly turns = new Map<Move, Turn>();

  constructor(
    private readonly puzzle: Puzzle,
    { facets }: Surface,
  ) {
    this.facets = facets;
    for (const facet of facets) if (facet.place !== undefined) this.stickers[facet.place] = facet;
    this.centres = puzzle.data.pieces.map((_, piece) =>
      mean(puzzle.placesOf(piece).flatMap((place) => this.stickers[place].points)),
    );
    this.radius = Math.max(...facets.flatMap(({ points }) => points.map(norm)));
  }

  /** How a move turns space, read from where it sends each face's stickers. */
  turnOf(move: Move): Turn {
    const known = this.turns.get(move);
    if (known) return known;
    const moved = this.puzzle.solved.filter((place) => move.permutation[place] !== place);
    const pairs = moved.map((place) =>
      [place, move.permutation[place]].map((one) => this.stickers[one].normal),
    );
    const shifts = pairs
      .map(([from, to]) => add(to, from, -1))
      .filter((shift) => norm(shift) > TINY);
    let axis = unit(
      shifts
        .map((shift) => cross(shifts[0], shift))
        .reduce((a, b) => (norm(b) > norm(a) + TINY ? b : a)),
    );
    const points = moved.flatMap((place) => this.stickers[place].points);
    if (dot(axis, mean(points)) < -TINY) axis = scale(axis, -1);
    const [from, to] = pairs
      .map((pair) => pair.map((normal) => add(normal, axis, -dot(axis, normal))))
      .reduce((a, b) => (norm(b[0]) > norm(a[0]) ? b : a));
    const angle = Math.atan2(dot(axis, cross(from, to)), dot(from, to));
    const heights = points.map((point) => dot(axis, point));
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    // A centre only spins, but it goes with its layer.
    const pieces = [...this.centres.keys()].filter((piece) => {
      const height = dot(axis, this.centres[piece]);
      return height > low - TINY && height < high + TINY;
    });
    const turn = {
      axis,
      angle: angle > Math.PI - TINY ? -Math.PI : angle,
      low,
      high,
      pieces: new Set(pieces),
    };
    this.turns.set(move, turn);
    return turn;
  }
}
