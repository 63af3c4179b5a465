import { type Progress, type Stats, ask } from "./api";
import { box, byId, html, menu, on, setOptions, table } from "./dom";
import type { Current, Panel } from "./panel";

const MILLISECONDS_BETWEEN_LOOKS = 700;
const count = (number: number): string => number.toLocaleString("en");

function histogram({
  mean,
  states,
  unsolved,
  histogram: bars = [],
}: NonNullable<Stats["sample"]>): HTMLElement {
  const most = Math.max(1, ...bars.map((bar) => bar.count));
  const rows = bars.map((bar) => [
    String(bar.length),
    html("meter", { max: most, value: bar.count }),
    String(bar.count),
  ]);
  const solved = states - unsolved;
  const average = solved > 0 ? `, in ${mean.toFixed(1)} moves on average` : "";
  const caption = `${solved} of ${states} random states solved${average}`;
  return html(
    "figure",
    {},
    html("figcaption", {}, caption),
    ...(solved > 0 ? [table(["Moves", "Share", "Solves"], rows)] : []),
  );
}

/** A search from the command line shows in the library's ledger. */
function unfinished(stats: Stats): HTMLElement[] {
  return stats.searches.flatMap(({ filter, complete, levels = [] }) => {
    const level = levels.at(-1);
    if (complete || !level) return [];
    const bar = html("progress", { max: level.units, value: level.units_done });
    return [html("label", {}, `Unfinished: ${filter}, length ${level.length}`, bar)];
  });
}

function describe({ running, title, notes, result }: Progress): string {
  if (running) return title || (notes.at(-1) ?? "Searching");
  if (!result) return "";
  return (
    result.error?.message ??
    `${result.complete ? "Finished" : "Stopped"}, with ${count(result.added ?? 0)} new processes.`
  );
}

export function libraryPanel(current: Current): Panel {
  let timer: number | undefined;
  let wasRunning = false;
  const fields = (): { puzzle: string; method: string } => ({
    puzzle: current().puzzle.name,
    method: menu("library-method").value,
  });

  const showCoverage = async (sample?: number): Promise<void> => {
    const asked = fields();
    const { stages = [], sample: lengths } = await ask("stats", { ...asked, sample });
    if (JSON.stringify(asked) !== JSON.stringify(fields())) return;
    const rows = stages.map((stage) => [
      stage.name,
      count(stage.cases),
      count(stage.missing),
      String(stage.longest),
    ]);
    box("coverage").replaceChildren(
      rows.length > 0
        ? table(["Stage", "Cases", "Missing", "Longest"], rows)
        : html("p", {}, "This method needs nothing from the library."),
      ...(lengths ? [histogram(lengths)] : []),
    );
  };
  const watch = async (): Promise<void> => {
    const [progress, stats] = await Promise.all([
      ask("progress", {}, true),
      ask("stats", { puzzle: current().puzzle.name }, true),
    ]);
    box("processes").textContent = `${count(stats.processes)} processes for this puzzle.`;
    box("unfinished").replaceChildren(...unfinished(stats));
    box("search-state").textContent = describe(progress);
    const bar = byId("search-bar", HTMLProgressElement);
    [bar.hidden, bar.value] = [!progress.running, progress.share];
    [box("stop").hidden, box("grow").hidden] = [!progress.running, progress.running];
    const hasEnded = wasRunning && !progress.running;
    wasRunning = progress.running;
    if (hasEnded) await showCoverage(0);
  };

  on("library-method", () => showCoverage(0));
  // A live method samples nothing unless it is given a number.
  on("sample", () => showCoverage(box("coverage").querySelector("table") ? undefined : 3));
  on("grow", async () => {
    await ask("search", fields());
    wasRunning = true;
    await watch();
  });
  on("stop", () => ask("stop", {}).then(watch));
  return {
    reset() {
      const { methods, default_method: usual } = current().puzzle.data;
      setOptions(menu("library-method"), methods, usual);
      box("coverage").replaceChildren();
    },
    async enter() {
      timer = setInterval(() => void watch().catch(() => undefined), MILLISECONDS_BETWEEN_LOOKS);
      await Promise.all([watch(), showCoverage(0)]);
    },
    leave: () => clearInterval(timer),
  };
}
