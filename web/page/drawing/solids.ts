// The surface of a small cube or a tetrahedron, worked out from its pieces' names. Faces lie one
// unit from the centre.

import type { Puzzle } from "./puzzle";
import type { Facet, Surface } from "./shape";
import { type Vector, add, cross, dot, mix, scale, unit } from "./vectors";

interface Face {
  normal: Vector;
  /** Which way is up in the net, and where the face's centre goes there. */
  up: Vector;
  inNet: Vector;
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

export function namedSurface(puzzle: Puzzle): Surface {
  const isCube = puzzle.faces.length === 6;
  const faces = isCube ? CUBE : TETRAHEDRON;
  // A piece lies beyond the cut of each of its own faces, and short of the others'.
  const cut = !isCube ? -1 / 3 : puzzle.data.pieces.length === 8 ? 0 : 1 / 3;
  const facets = puzzle.data.pieces.flatMap((name, piece): Facet[] => {
    const isTip = name !== name.toUpperCase();
    const planes = Object.entries(faces).flatMap(([face, { normal }]) => {
      const place = puzzle.stickers.findIndex((one) => one.piece === piece && one.face === face);
      const inward = scale(normal, -1);
      return [
        place >= 0 ? { normal, limit: 1, place } : { normal, limit: isTip ? TIP_CUT : cut },
        place >= 0
          ? { normal: inward, limit: -cut }
          : { normal: inward, limit: isTip ? 3 : -TIP_CUT },
      ];
    });
    return planes
      .filter((plane) => plane.limit >= 1)
      .map((plane) => ({
        points: facetOn(plane, planes),
        normal: plane.normal,
        piece,
        place: plane.place,
      }))
      .filter((facet) => facet.points.length >= 3);
  });
  return { facets, net: netOf(puzzle, facets) };
}

/** As people draw a cube or a tetrahedron. */
export function netOf(puzzle: Puzzle, facets: Facet[]): Vector[][] {
  const faces = puzzle.faces.length === 6 ? CUBE : TETRAHEDRON;
  const net: Vector[][] = [];
  for (const { place, points } of facets) {
    if (place === undefined) continue;
    const face = faces[puzzle.stickers[place].face];
    const right = unit(cross(face.up, face.normal));
    const down = cross(right, face.normal);
    net[place] = points.map((point) => add(face.inNet, [dot(point, right), dot(point, down)]));
  }
  return net;
}
