import { Answer } from "../common/answer";
import { Refusal, ask } from "../common/api";
import { setOptions } from "../common/controls";
import { box, byId, field, menu, on } from "../common/dom";
import { kept, readKept } from "../common/kept";
import { methodOptions } from "./methods";
import {
  coverage,
  histogram,
  holdings,
  meansOf,
  morningReport,
  underWay,
  unfinished,
} from "./library-reports";
import type { Current, Panel } from "./panel";
import { plot } from "../drawing/plot";
import type { Progress } from "../common/replies";

const MILLISECONDS_BETWEEN_LOOKS = 700;
/** What a puzzle with no method of its own is solved by. */
const PROPOSED = "proposed";

export function libraryPanel(current: Current): Panel {
  let timer: number | undefined;
  let wasRunning = false;
  let wasSilent = false;
  let reported = "";
  const fields = (): { puzzle: string; method: string } => ({
    puzzle: current().puzzle.name,
    method: menu("library-method").value,
  });

  let sample: number | undefined;
  const covered = new Answer("coverage", {
    question: fields,
    find: (asked, manner) => ask("stats", { ...asked, sample }, manner),
    show(stats) {
      const lengths = stats.sample ? [histogram(stats.sample)] : [];
      box("coverage").replaceChildren(coverage(stats.stages ?? []), ...lengths);
    },
  });
  const showCoverage = (size?: number): Promise<void> => {
    sample = size;
    return covered.ask(true);
  };
  const showRunning = (isRunning: boolean, state: string, share = 0): void => {
    const hadFocus = [box("stop"), box("grow")].some((one) => one === document.activeElement);
    const bar = byId("search-bar", HTMLProgressElement);
    [bar.hidden, bar.value] = [!isRunning, share];
    [box("stop").hidden, box("grow").hidden] = [!isRunning, isRunning];
    if (hadFocus) box(isRunning ? "stop" : "grow").focus();
    box("search-state").textContent = state;
    wasRunning = isRunning;
  };
  /** The search may have been started before a reload, or from another window. */
  const showSearch = (progress: Progress): void => {
    const { running, share, request } = progress;
    const session = current();
    const { puzzle, method } = request ?? {};
    const isOurs = puzzle === session.puzzle.name;
    if (running && !wasRunning && isOurs && method) {
      menu("library-method").value = method;
      session.changed();
    }
    const subject = isOurs ? "" : `For the ${puzzle ?? "default puzzle"}: `;
    showRunning(running, running ? subject + underWay(progress) : "", share);
    // Left alone while it is the same, so that its buttons keep the focus.
    const last = request ? progress : kept<Progress>("search");
    const result = last?.request?.puzzle === session.puzzle.name ? last.result : undefined;
    const report = JSON.stringify(result ?? null);
    if (report !== reported)
      box("report").replaceChildren(...(result ? morningReport(session, result) : []));
    reported = report;
  };
  const watch = async (): Promise<void> => {
    const { puzzle } = fields();
    const ranBefore = wasRunning;
    // In this order, so that a search that has ended is among the runs.
    const progress = await ask("progress", {}, { quietly: true });
    const stats = await ask("stats", { puzzle }, { quietly: true });
    // A search that was started meanwhile is newer than this answer.
    if (puzzle !== fields().puzzle || wasRunning !== ranBefore) return;
    const hasEnded = wasRunning && !progress.running;
    // A server that has been restarted has only kept the report.
    if (!progress.request && (hasEnded || wasSilent)) await readKept();
    wasSilent = false;
    showSearch(progress);
    box("processes").textContent = holdings(stats);
    box("unfinished").replaceChildren(...unfinished(stats));
    const means = meansOf(puzzle, fields().method || PROPOSED, stats, progress);
    box("means").replaceChildren(...(means.length > 0 ? [plot(means)] : []));
    if (hasEnded) await showCoverage(0);
  };
  /** One look at a time, so that an older answer never replaces a newer one. */
  const keepWatching = (): void => {
    const own = setTimeout(() => {
      void watch()
        .catch((error: Error) => {
          // A server that refuses a look is still there, and so is its search.
          if (error instanceof Refusal || error.message === "") return;
          wasSilent = true;
          box("search-bar").hidden = true;
          const search = wasRunning ? " A search goes on while it is, and saves as it goes." : "";
          box("search-state").textContent = error.message + search;
        })
        .then(() => timer === own && keepWatching());
    }, MILLISECONDS_BETWEEN_LOOKS);
    timer = own;
  };

  on("library-method", () => {
    box("means").replaceChildren();
    return showCoverage(0);
  });
  // A live method samples nothing unless it is given a number.
  on("sample", () => showCoverage(box("coverage").querySelector("table") ? undefined : 3));
  on("growing", async () => {
    if (wasRunning) return;
    showSearch(await ask("grow", { ...fields(), time: field("grow-time").value, track: true }));
  });
  on("stop", async () => void (await ask("stop", {})));
  return {
    reset() {
      const { puzzle } = current();
      setOptions(menu("library-method"), methodOptions(puzzle), puzzle.data.default_method);
      for (const id of ["means", "report"]) box(id).replaceChildren();
      [wasRunning, reported] = [false, ""];
    },
    async enter() {
      keepWatching();
      await readKept();
      await watch();
      await showCoverage(0);
    },
    leave() {
      clearTimeout(timer);
      timer = undefined;
    },
  };
}
