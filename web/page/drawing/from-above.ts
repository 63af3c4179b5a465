import { svg } from "../common/dom";
import type { Look } from "./look";
import { BLANK } from "./palette";
import type { Puzzle } from "./puzzle";
import type { Shape } from "./shape";
import { type Vector, pointsOf } from "./vectors";

/** How far the sides' stickers stand out, where the top is two across. */
const RIM = 0.3;

/** A cube's top layer, as sheets of algorithms draw it. With `onlyTop`, other colours are grey. */
export function thumbnailFromAbove(
  puzzle: Puzzle,
  shape: Shape,
  looks: readonly Look[],
  onlyTop: boolean,
): SVGElement {
  const pieces = puzzle.stickers.filter(({ face }) => face === "U").map(({ piece }) => piece);
  const places = pieces.flatMap((piece) => puzzle.placesOf(piece));
  const times = (colour: string): number =>
    places.filter((place) => looks[place].colour === colour).length;
  const top = puzzle.faces.reduce((a, b) => (times(b) > times(a) ? b : a));
  const heights = places.flatMap((place) => shape.stickers[place].points.map(([, y]) => y));
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const stickers = places.map((place) => {
    const { points, normal } = shape.stickers[place];
    const flat = ([x, y, z]: Vector): Vector => {
      const out = (RIM * (highest - y)) / (highest - lowest);
      return [x / highest + out * normal[0], z / highest + out * normal[2]];
    };
    const { colour, ink } = looks[place];
    const fill = onlyTop && colour !== top ? BLANK : ink;
    return svg("polygon", { points: pointsOf(points.map(flat)), fill });
  });
  return svg("svg", { viewBox: "-1.4 -1.4 2.8 2.8", role: "img", class: "above" }, ...stickers);
}
