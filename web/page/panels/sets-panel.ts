import { ask, upload } from "./api";
import { Board } from "./board";
import { box, count, counted, field, menu, on, say, setOptions } from "./dom";
import type { Current, Panel } from "./panel";
import { remarksOn } from "./playable";
import { sheetNames } from "./sheets-panel";

export function setsPanel(current: Current, openSheet: (name: string) => Promise<void>): Panel {
  const board = new Board(box("set-board"), current, true);
  const isBlindfold = (): boolean =>
    current().puzzle.data.blindfold_sets.includes(menu("set").value);
  const refresh = (): void => void (box("set-letters").hidden = !isBlindfold());
  const clear = (): Promise<void> => {
    box("set-summary").textContent = "";
    box("keeping").hidden = true;
    return board.show([]);
  };

  on("set", refresh);
  on("generating", async () => {
    await clear();
    const [set, blindfold] = [menu("set").value, isBlindfold()];
    const buffer = blindfold ? field("set-buffer").value : "";
    const fields = {
      puzzle: current().puzzle.name,
      set,
      buffer,
      scheme: buffer && field("set-scheme").value,
      moves: field("set-moves").value,
      rank: menu("set-rank").value,
      limit: field("set-limit").value,
      time: field("set-time").value,
    };
    const { solved, cases } = await ask("generate", fields, { purpose: "generate" });
    box("set-summary").textContent =
      `${set}: strings for ${count(solved)} of ${counted(cases.length, "case")}.`;
    box("keeping").hidden = solved === 0;
    field("set-name").value = `${set} ${buffer}`.trim();
    const onBoard = cases.map(({ name, cycles, results }) => ({
      name,
      cycles,
      chosen: 0,
      strings: results.map(({ commutator, ...found }) => ({
        spelling: (blindfold ? commutator : undefined) ?? found.moves,
        remark: remarksOn(found, "htm"),
      })),
    }));
    await board.show(onBoard, blindfold ? undefined : set);
  });
  on("keeping", async () => {
    const [puzzle, sheet] = [current().puzzle.name, field("set-name").value.trim()];
    const replace = field("set-replace").checked;
    if (!replace && (await sheetNames(puzzle)).includes(sheet))
      throw new Error(
        `you have a sheet called ${sheet}: give another name, or choose to replace it`,
      );
    const algorithms = board.cases.flatMap(({ name, strings, chosen }) =>
      strings.slice(chosen, chosen + 1).map(({ spelling }) => ({ name, moves: spelling })),
    );
    const file = new File([JSON.stringify({ puzzle, algorithms })], "chosen.json");
    const { bad, dropped } = await upload(file, { puzzle, sheet, replace });
    field("set-replace").checked = false;
    await openSheet(sheet);
    if (dropped.length > 0)
      say(`Dropped from ${sheet}: ${dropped.map(({ name, text }) => name || text).join(", ")}.`);
    if (bad.length > 0)
      throw new Error(`${counted(bad.length, "string")} could not be kept: ${bad[0].message}`);
  });
  return {
    refresh,
    reset() {
      const { sets } = current().puzzle.data;
      setOptions(menu("set"), sets, "pll");
      void clear();
    },
  };
}
