// The shapes of the three-dimensional puzzles, worked out from their pieces' names. Faces lie one
// unit from the centre.

import type { Move } from "./api";
import type { Puzzle } from "./puzzle";
import { type Vector, add, cross, dot, mean, mix, norm, scale, unit } from "./vectors";

interface Face {
  normal: Vector;
  /** Which way is up in the net, and where the face's centre goes there. */
  up: Vector;
  inNet: Vector;
}

export interface Facet {
  points: Vector[];
  normal: Vector;
  isOutside: boolean;
  /** The sticker's place, if it bears one. */
  place?: number;
}

export interface Solid {
  centre: Vector;
  facets: Facet[];
}

export interface Turn {
  axis: Vector;
  angle: number;
  pieces: Set<number>;
}

const ROOT2 = Math.SQRT2;
const ROOT6 = Math.sqrt(6);
const CUBE: Record<string, Face> = {
  U: { normal: [0, 1, 0], up: [0, 0, -1], inNet: [0, -2.1] },
  L: { normal: [-1, 0, 0], up: [0, 1, 0], inNet: [-2.1, 0] },
  F: { normal: [0, 0, 1], up: [0, 1, 0], inNet: [0, 0] },
  R: { normal: [1, 0, 0], up: [0, 1, 0], inNet: [2.1, 0] },
  B: { normal: [0, 0, -1], up: [0, 1, 0], inNet: [4.2, 0] },
  D: { normal: [0, -1, 0], up: [0, 0, 1], inNet: [0, 2.1] },
};
const TETRAHEDRON: Record<string, Face> = {
  L: { normal: [-ROOT6 / 3, 1 / 3, -ROOT2 / 3], up: [0, 1, 0], inNet: [-4.3, 0] },
  F: { normal: [0, 1 / 3, (2 * ROOT2) / 3], up: [0, 1, 0], inNet: [0, 0] },
  R: { normal: [ROOT6 / 3, 1 / 3, -ROOT2 / 3], up: [0, 1, 0], inNet: [4.3, 0] },
  D: { normal: [0, -1, 0], up: [0, 0, 1], inNet: [0, 3] },
};
const TIP_CUT = -5 / 3;
const TINY = 1e-6;

/** The points whose height along `normal` is at most `limit`. */
interface HalfSpace {
  normal: Vector;
  limit: number;
}

function clip(polygon: Vector[], { normal, limit }: HalfSpace): Vector[] {
  return polygon.flatMap((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const [over, nextOver] = [dot(point, normal) - limit, dot(next, normal) - limit];
    const crosses = Math.min(over, nextOver) < -TINY && Math.max(over, nextOver) > TINY;
    return [
      ...(over <= TINY ? [point] : []),
      ...(crosses ? [mix(point, next, over / (over - nextOver))] : []),
    ];
  });
}

function facetOn(plane: HalfSpace, all: HalfSpace[]): Vector[] {
  const across = unit(cross(plane.normal, [0.3, 0.5, 0.7]));
  const corners = [
    across,
    cross(plane.normal, across),
    scale(across, -1),
    cross(across, plane.normal),
  ];
  return all.reduce(
    clip,
    corners.map((corner) => add(scale(plane.normal, plane.limit), corner, 10)),
  );
}

export class Solids {
  readonly faces: Record<string, Face>;
  readonly pieces: Solid[];
  readonly radius: number;
  private readonly turns = new Map<Move, Turn>();

  constructor(private readonly puzzle: Puzzle) {
    const isCube = puzzle.faces.length === 6;
    this.faces = isCube ? CUBE : TETRAHEDRON;
    // A piece lies beyond the cut of each of its own faces, and short of the others'.
    const cut = !isCube ? -1 / 3 : puzzle.data.pieces.length === 8 ? 0 : 1 / 3;
    this.pieces = puzzle.data.pieces.map((name, piece) => {
      const isTip = name !== name.toUpperCase();
      const planes = Object.entries(this.faces).flatMap(([face, { normal }]) => {
        const place = puzzle.stickers.findIndex(
          (one) => one.piece === piece && one.face.toUpperCase() === face,
        );
        const inward = scale(normal, -1);
        return [
          place >= 0 ? { normal, limit: 1, place } : { normal, limit: isTip ? TIP_CUT : cut },
          place >= 0
            ? { normal: inward, limit: -cut }
            : { normal: inward, limit: isTip ? 3 : -TIP_CUT },
        ];
      });
      const facets = planes
        .map((plane) => ({
          points: facetOn(plane, planes),
          normal: plane.normal,
          isOutside: plane.limit >= 1,
          place: plane.place,
        }))
        .filter((facet) => facet.points.length >= 3);
      return { centre: mean(facets.flatMap((facet) => facet.points)), facets };
    });
    this.radius = Math.max(
      ...this.pieces.flatMap(({ facets }) => facets.flatMap(({ points }) => points.map(norm))),
    );
  }

  /** How a move turns space, read from where it sends each face's stickers. */
  turnOf(move: Move): Turn {
    const known = this.turns.get(move);
    if (known) return known;
    const { stickers } = this.puzzle;
    const normalAt = (place: number): Vector =>
      this.faces[stickers[place].face.toUpperCase()].normal;
    const moved = this.puzzle.solved.filter((place) => move.permutation[place] !== place);
    const pairs = moved.map((place) => [normalAt(place), normalAt(move.permutation[place])]);
    const shifts = pairs
      .map(([from, to]) => add(to, from, -1))
      .filter((shift) => norm(shift) > TINY);
    let axis = unit(
      shifts
        .map((shift) => cross(shifts[0], shift))
        .reduce((a, b) => (norm(b) > norm(a) + TINY ? b : a)),
    );
    const centres = moved.map((place) => this.pieces[stickers[place].piece].centre);
    if (dot(axis, mean(centres)) < -TINY) axis = scale(axis, -1);
    const [from, to] = pairs
      .map((pair) => pair.map((normal) => add(normal, axis, -dot(axis, normal))))
      .reduce((a, b) => (norm(b[0]) > norm(a[0]) ? b : a));
    const angle = Math.atan2(dot(axis, cross(from, to)), dot(from, to));
    // A centre only spins, but it goes with its layer.
    const isInLayer = (piece: number): boolean =>
      centres.some(
        (centre) => Math.abs(dot(axis, add(centre, this.pieces[piece].centre, -1))) < TINY,
      );
    const turn = {
      axis,
      angle: angle > Math.PI - TINY ? -Math.PI : angle,
      pieces: new Set([...this.pieces.keys()].filter(isInLayer)),
    };
    this.turns.set(move, turn);
    return turn;
  }

  /** Each sticker's outline in the net, with y downwards. */
  net(): Vector[][] {
    const outlines: Vector[][] = [];
    for (const { place, points } of this.pieces.flatMap((piece) => piece.facets)) {
      if (place === undefined) continue;
      const face = this.faces[this.puzzle.stickers[place].face.toUpperCase()];
      const right = unit(cross(face.up, face.normal));
      const down = cross(right, face.normal);
      outlines[place] = points.map((point) =>
        add(face.inNet, [dot(point, right), dot(point, down)]),
      );
    }
    return outlines;
  }
}
