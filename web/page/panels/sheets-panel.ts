import { ask, download, upload } from "./api";
import { Board, type Case } from "./board";
import { box, count, counted, field, html, menu, on, say, setOptions } from "./dom";
import type { Current, Panel } from "./panel";
import type { ImportResult, Replies, ImportStored } from "./replies";

const MOST_FAULTS_LISTED = 200;
let wanted: string | undefined;

/** For the next time that the tab is opened. */
export function wantSheet(name: string): void {
  wanted = name;
}

export async function sheetNames(puzzle: string): Promise<string[]> {
  const { puzzles } = await ask("stats", { puzzle });
  return puzzles.flatMap(({ sheets }) => sheets.map((sheet) => sheet.name));
}

/** Algorithms of one name share a case if they do the same. */
function casesOf(algorithms: Replies["export"]["algorithms"]): Case[] {
  const cases = new Map<string, Case>();
  for (const { name, moves, cycles, length } of algorithms) {
    const key = JSON.stringify([name, cycles]);
    const one = cases.get(key) ?? { name, cycles, strings: [], chosen: 0 };
    one.strings.push({ spelling: moves, remark: `${length} htm` });
    cases.set(key, one);
  }
  return [...cases.values()];
}

function listStored(what: string, stored: ImportStored[]): HTMLElement[] {
  if (stored.length === 0) return [];
  const items = stored.map(({ sheet, name, text }) =>
    html("li", {}, `${sheet}: ${name && `${name}: `}${text}`),
  );
  return [html("p", {}, `${count(stored.length)} ${what}:`), html("ul", {}, ...items)];
}

function report(
  file: string,
  { imported, added, dropped, kept, sheets, bad, reading, passed_over: passed }: ImportResult,
): HTMLElement[] {
  const unlisted = bad.length - MOST_FAULTS_LISTED;
  const gain = sheets.length > 0 ? `; ${count(added)} new in ${sheets.join(", ")}` : "";
  return [
    html("p", {}, `${file}: ${count(imported)} good, ${count(bad.length)} bad${gain}.`),
    html(
      "p",
      { class: "hint" },
      [...reading, ...passed.map((kind) => `passed over, ${kind.what}: ${kind.count}`)].join("; "),
    ),
    ...bad.slice(0, MOST_FAULTS_LISTED).map(({ tab, row, column, text, message }) => {
      const place = `${file}${tab ? `, tab ${tab}` : ""}, row ${row}, column ${column}`;
      return html("p", { class: "error" }, `${place}: ${text} — ${message}`);
    }),
    ...(unlisted > 0
      ? [html("p", { class: "error" }, `${counted(unlisted, "more is", "more are")} bad.`)]
      : []),
    ...listStored("kept because of a bad cell", kept),
    ...listStored("dropped", dropped),
  ];
}

export function sheetsPanel(current: Current): Panel {
  const board = new Board(box("sheet-board"), current, false);
  const fields = (): { puzzle: string; sheet: string } => ({
    puzzle: current().puzzle.name,
    sheet: menu("sheet").value,
  });
  const showSheet = async (): Promise<void> => {
    const { sheet } = fields();
    box("sheet-choice").hidden = sheet === "";
    box("deleting").hidden = true;
    const { algorithms } = sheet
      ? await ask("export", fields(), { purpose: "sheet" })
      : { algorithms: [] };
    const { sets, blindfold_sets: blindfold } = current().puzzle.data;
    const set = sets.find((name) => name === sheet.toLowerCase() && !blindfold.includes(name));
    await board.show(casesOf(algorithms), set);
  };
  const listSheets = async (chosen: string): Promise<void> => {
    setOptions(menu("sheet"), await sheetNames(current().puzzle.name), chosen);
    await showSheet();
  };

  on("sheet", showSheet);
  on("importing", async () => {
    const file = field("file").files?.[0];
    if (!file) throw new Error("choose a file first");
    const imported = await upload(file, {
      puzzle: current().puzzle.name,
      buffer: field("buffer").value,
      scheme: field("scheme").value,
      rows_first: menu("first-target").value === "row",
      labels: menu("labels").value,
      notation: menu("notation").value,
      sheet: field("sheet-name").value.trim(),
      replace: field("replace").checked,
    });
    // A browser will not read a file again once it has been edited.
    field("file").value = "";
    // These were said of this file, and must not drop anything for the next.
    field("sheet-name").value = "";
    field("replace").checked = false;
    box("import-report").replaceChildren(...report(file.name, imported));
    await listSheets(imported.sheets[0] ?? menu("sheet").value);
  });
  on("download", async () => {
    const format = menu("format").value;
    const href = URL.createObjectURL(await download({ ...fields(), format }));
    html("a", { href, download: `${fields().sheet}.${format}` }).click();
    URL.revokeObjectURL(href);
  });
  on("delete", () => {
    box("deleting").hidden = false;
    box("keep-sheet").focus();
  });
  on("keep-sheet", () => void (box("deleting").hidden = true));
  on("really-delete", async () => {
    const { sheet } = fields();
    await ask("forget", fields());
    await listSheets("");
    say(`The sheet ${sheet} is deleted. Its strings stay in the library.`);
  });
  return {
    reset() {
      box("import-report").replaceChildren();
      const { notation, other_notations: others } = current().puzzle.data;
      // With none chosen, a sheet that fits only another notation is refused.
      setOptions(menu("notation"), others.length > 0 ? ["", notation, ...others] : [], "");
    },
    enter() {
      const chosen = wanted ?? menu("sheet").value;
      wanted = undefined;
      return listSheets(chosen);
    },
  };
}
