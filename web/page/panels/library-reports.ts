// What the Grow tab says of a library, and of a search that has ended.

import { count, counted, html, roughly, table } from "../common/dom";
import { taskInWords } from "../common/wording";
import { titleOf } from "./methods";
import { playable } from "./playable";
import type { Point } from "../drawing/plot";
import type { Coverage, GrowResult, Progress, StatsResult } from "../common/replies";
import type { Session } from "../cube/session";

const ENDINGS: Record<string, string | undefined> = {
  time: "The time is up",
  disk: "The library is as large as it may be",
  exhausted: "Nothing more is worth searching for",
  interrupted: "Stopped",
};

/** What a running search is looking for, and how long is left. */
export function underWay({ title, notes, seconds_left: left, stops_in: stop }: Progress): string {
  const task = taskInWords(title || (notes.at(-1) ?? "searching"));
  const pace = left === undefined ? "" : `: about ${roughly(left)} left`;
  return task + pace + (stop === undefined ? "" : `. It stops in ${roughly(stop)}.`);
}

export function histogram({
  mean,
  states,
  unsolved,
  histogram: bars = [],
}: NonNullable<StatsResult["sample"]>): HTMLElement {
  const most = Math.max(1, ...bars.map((bar) => bar.count));
  const rows = bars.map((bar) => [
    String(bar.length),
    html("meter", { max: most, value: bar.count }),
    String(bar.count),
  ]);
  const solved = states - unsolved;
  const average = mean === undefined ? "" : `, in ${mean.toFixed(1)} moves on average`;
  const caption = `${solved} of ${states} random states solved${average}`;
  return html(
    "figure",
    {},
    html("figcaption", {}, caption),
    ...(solved > 0 ? [table(["Moves", "Share", "Solves"], rows)] : []),
  );
}

/** A search from the command line shows in the library's ledger. */
export function unfinished(stats: StatsResult): HTMLElement[] {
  return stats.searches.flatMap(({ filter, complete, levels = [] }) => {
    const level = levels.at(-1);
    if (complete || !level) return [];
    const bar = html("progress", { max: level.units, value: level.units_done });
    return [html("label", {}, `Unfinished: ${filter}, length ${level.length}`, bar)];
  });
}

/** Provisional ones are counted apart, since there are fewer of them once a length is finished. */
export function holdings({ processes, provisional }: StatsResult): string {
  const more = provisional > 0 ? `, and ${count(provisional)} strings that may become some` : "";
  return `${counted(processes - provisional, "algorithm")} for this puzzle${more}.`;
}

export function coverage(stages: Coverage[]): HTMLElement {
  if (stages.length === 0) return html("p", {}, "This method needs nothing from the library.");
  return table(
    ["Stage", "Cases", "Missing", "Longest"],
    stages.map(({ name, cases, missing, longest }) => [
      name,
      count(cases),
      count(missing),
      String(longest),
    ]),
  );
}

/** The library's earlier runs, and then what the server's own search has measured on its way. */
export function meansOf(
  puzzle: string,
  method: string,
  { runs }: StatsResult,
  progress: Progress,
): Point[] {
  const isOurs = progress.request?.puzzle === puzzle;
  const tracked = isOurs ? progress.means.filter((one) => one.method === method) : [];
  const measured = runs.flatMap(({ seconds, means }) =>
    means
      .filter((one) => one.puzzle === puzzle && one.method === method)
      .map((one) => ({ ...one, seconds })),
  );
  // Once it has ended, the search is the last of those runs.
  const ownAfter = progress.result?.methods?.at(0)?.after;
  const own =
    tracked.length > 0 && ownAfter === measured.at(-1)?.after ? measured.pop() : undefined;
  let began = 0;
  const points = measured.flatMap(({ before, after, seconds }, index) => {
    began += seconds;
    return [
      ...(index === 0 ? [{ seconds: 0, mean: before }] : []),
      { seconds: began, mean: after },
    ];
  });
  const latest = [...tracked, ...(own ? [{ seconds: own.seconds, mean: own.after }] : [])];
  return [...points, ...latest.map(({ seconds, mean }) => ({ seconds: began + seconds, mean }))];
}

export function morningReport(session: Session, growth: Partial<GrowResult>): HTMLElement[] {
  if (growth.error) return [html("p", { class: "error" }, growth.error.message)];
  const added = counted(growth.added ?? 0, "new algorithm");
  const methods = (growth.methods ?? []).flatMap(
    ({ name: method, states, before, after, finds }) => {
      const name = titleOf(session.puzzle, method);
      if (before === null || after === null)
        return [html("p", {}, `${name}: it ended before solves were measured again.`)];
      const change = `from ${before.toFixed(2)} to ${after.toFixed(2)} moves`;
      const tried = counted(states, "random state");
      const best = finds.map(({ stage, moves, saved }) =>
        playable(session, stage, moves, `${stage}: made a solve ${counted(saved, "move")} shorter`),
      );
      return [
        html("p", {}, `${name}: ${change}, on ${tried} that did not guide the search.`),
        html("ul", {}, ...best),
      ];
    },
  );
  return [
    html("h2", {}, `${ENDINGS[growth.ended ?? ""] ?? "Finished"}, with ${added}.`),
    ...methods,
    ...(growth.next ? [html("p", {}, `Next: ${growth.next}`)] : []),
  ];
}
