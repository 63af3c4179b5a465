export type Vector = readonly number[];

export const dot = (a: Vector, b: Vector): number => a.reduce((sum, x, i) => sum + x * b[i], 0);
export const scale = (a: Vector, factor: number): Vector => a.map((x) => x * factor);
export const add = (a: Vector, b: Vector, times = 1): Vector => a.map((x, i) => x + times * b[i]);
export const norm = (a: Vector): number => Math.sqrt(dot(a, a));
export const unit = (a: Vector): Vector => scale(a, 1 / norm(a));
export const mix = (a: Vector, b: Vector, share: number): Vector => add(a, add(b, a, -1), share);
export const mean = (points: readonly Vector[]): Vector =>
  scale(
    points.reduce((a, b) => add(a, b)),
    1 / points.length,
  );

export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Anticlockwise, seen from the tip of the unit vector `axis`. */
export function rotate(point: Vector, axis: Vector, angle: number): Vector {
  const along = scale(axis, dot(axis, point));
  return add(
    add(along, add(point, along, -1), Math.cos(angle)),
    cross(axis, point),
    Math.sin(angle),
  );
}

export function shrink(polygon: readonly Vector[], share: number): Vector[] {
  const centre = mean(polygon);
  return polygon.map((point) => mix(centre, point, share));
}

/** The convex outline of some points in a plane. */
export function hull(points: readonly Vector[]): Vector[] {
  const turnsLeft = (a: Vector, b: Vector, c: Vector): boolean =>
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]) + 1e-9;
  const side = (ordered: Vector[]): Vector[] => {
    const chain: Vector[] = [];
    for (const point of ordered) {
      while (
        chain.length > 1 &&
        !turnsLeft(chain[chain.length - 2], chain[chain.length - 1], point)
      )
        chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...side(sorted), ...side(sorted.toReversed())];
}

export const pointsOf = (polygon: readonly Vector[]): string =>
  polygon.map(([x, y]) => `${x.toFixed(3)},${y.toFixed(3)}`).join(" ");
