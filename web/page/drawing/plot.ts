// A method's mean length against the time searched.

import { svg } from "../common/dom";

export interface Point {
  seconds: number;
  mean: number;
}

const [LEFT, TOP, WIDTH, HEIGHT] = [48, 14, 340, 150];
const TICKS = 4;

export function plot(points: Point[]): SVGElement {
  const means = points.map(({ mean }) => mean);
  const lowest = Math.floor(Math.min(...means));
  const step = Math.max(1, Math.ceil((Math.max(...means) - lowest) / TICKS));
  const longest = Math.max(10, ...points.map(({ seconds }) => seconds));
  const [unit, size] =
    longest > 7200 ? ["Hours", 3600] : longest > 120 ? ["Minutes", 60] : ["Seconds", 1];
  const xOf = (seconds: number): number => LEFT + (WIDTH * seconds) / longest;
  const yOf = (mean: number): number => TOP + HEIGHT * (1 - (mean - lowest) / (step * TICKS));
  const text = (x: number, y: number, anchor: string, words: string): SVGElement =>
    svg("text", { x, y, "text-anchor": anchor }, words);
  const ticks = [...Array(TICKS + 1).keys()].flatMap((tick) => {
    const [mean, seconds] = [lowest + step * tick, (longest * tick) / TICKS];
    return [
      svg("path", { d: `M${LEFT} ${yOf(mean)}h${WIDTH}` }),
      text(LEFT - 6, yOf(mean) + 4, "end", String(mean)),
      text(
        xOf(seconds),
        TOP + HEIGHT + 16,
        "middle",
        String(Number((seconds / size).toPrecision(2))),
      ),
    ];
  });
  const last = points[points.length - 1];
  const label = `Mean moves: from ${means[0].toFixed(1)} to ${last.mean.toFixed(1)}`;
  return svg(
    "svg",
    { viewBox: "0 0 430 204", class: "plot", role: "img", "aria-label": label },
    ...ticks,
    text(LEFT + WIDTH / 2, TOP + HEIGHT + 34, "middle", `${unit} searched`),
    svg("g", { transform: "rotate(-90)" }, text(-TOP - HEIGHT / 2, 14, "middle", "Mean moves")),
    svg("polyline", {
      points: points.map(({ seconds, mean }) => `${xOf(seconds)},${yOf(mean)}`).join(" "),
    }),
    ...points.map(({ seconds, mean }) => svg("circle", { cx: xOf(seconds), cy: yOf(mean), r: 3 })),
    text(xOf(last.seconds) + 7, yOf(last.mean) + 4, "start", last.mean.toFixed(1)),
  );
}
