import { Answer } from "../common/answer";
import { type Fields, ask, download } from "../common/api";
import { fieldsIn, offer, setOptions } from "../common/controls";
import { choose } from "../common/dialog";
import { box, count, counted, field, html, inWords, menu, on, say } from "../common/dom";
import type { ImportResult, ImportStored } from "../common/replies";
import { capitalised } from "../common/wording";
import { casesOf, editorOf, rowsOf } from "./bad-cells";
import { Board } from "./board";
import { sheetNames } from "./own-sheets";
import type { Current, Navigate, Panel } from "./panel";
import * as store from "./sheet-store";

function listStored(what: string, stored: ImportStored[]): HTMLElement[] {
  if (stored.length === 0) return [];
  const items = stored.map(({ sheet, name, text }) =>
    html("li", {}, `${sheet}: ${name && `${name}: `}${text}`),
  );
  return [html("p", {}, `${count(stored.length)} ${what}:`), html("ul", {}, ...items)];
}

function report(file: string, result: ImportResult): HTMLElement[] {
  const { imported, added, dropped, kept, sheets, bad, reading, passed_over: passed } = result;
  const gain = sheets.length > 0 ? `; ${count(added)} new in ${sheets.join(", ")}` : "";
  const where = inWords([...new Set(bad.map(({ sheet }) => sheet))]);
  const most = bad.length > store.MOST_BAD_CELLS ? `, up to ${store.MOST_BAD_CELLS} a sheet` : "";
  const remarks = [...reading, ...passed.map((kind) => `passed over, ${kind.what}: ${kind.count}`)];
  return [
    html("p", {}, `${file}: ${count(imported)} good, ${count(bad.length)} bad${gain}.`),
    html("p", { class: "hint" }, capitalised(remarks.join("; "))),
    ...(bad.length > 0 ? [html("p", {}, `Bad cells are marked in ${where}${most}.`)] : []),
    ...listStored("kept because of a bad cell", kept),
    ...listStored("dropped", dropped),
  ];
}

/** The puzzle that the user means, if the file's rows or its name say another. Empty for none. */
async function puzzleFor(
  file: string,
  { puzzle, file_puzzle: said }: ImportResult,
): Promise<string> {
  const known = [...menu("puzzle").options].map(({ value }) => value);
  const inName = /(?<![\dx])(\d)x\1(?:x\1)*/.exec(file)?.[0];
  const other = said ?? known.find((name) => inName && name.startsWith(inName));
  if (!other || other === puzzle || !known.includes(other)) return puzzle;
  const answers = [other, puzzle].map((name) => `For the ${name}`);
  const question = `${file} seems to be for the ${other}. Which puzzle shall it be stored for?`;
  return [other, puzzle][answers.indexOf(await choose(question, answers))] ?? "";
}

export function sheetsPanel(current: Current, navigate: Navigate): Panel {
  const chosen = (): { puzzle: string; sheet: string } => ({
    puzzle: current().puzzle.name,
    sheet: menu("sheet").value,
  });
  const board = new Board(box("sheet-board"), current, {
    editorOf: (cell) => editorOf(current().puzzle.name, cell, () => listSheets()),
  });
  const answer = new Answer("sheet-board", {
    question: chosen,
    find: ({ puzzle, sheet }) => rowsOf(puzzle, sheet),
    show: (rows, { puzzle, sheet }) =>
      board.show(casesOf(rows), {
        title: sheet,
        sheet,
        table: store.notesOf(puzzle, sheet)?.table,
      }),
  });
  const listSheets = async (wanted = menu("sheet").dataset.wanted): Promise<void> => {
    const { puzzle } = chosen();
    const sheets = new Set([...(await sheetNames(puzzle)), ...store.sheetsWithBadCells(puzzle)]);
    if (wanted) menu("sheet").dataset.wanted = wanted;
    const labelOf = (sheet: string): string => {
      const bad = store.notesOf(puzzle, sheet)?.bad.length;
      return bad ? `${sheet} (${counted(bad, "bad cell")})` : sheet;
    };
    setOptions(
      menu("sheet"),
      [...sheets].map((sheet) => [sheet, labelOf(sheet)]),
    );
    box("sheet-choice").hidden = sheets.size === 0;
    current().changed();
    if (sheets.size > 0) await answer.ask(true);
  };

  on("sheet", () => answer.ask());
  on("importing", async () => {
    box("import-report").replaceChildren();
    const file = field("file").files?.[0];
    if (!file) throw new Error("choose a file first");
    const { rows_first: first, ...settings } = fieldsIn("importing");
    const sheet = field("sheet-name").value.trim();
    const fields: Fields = { ...chosen(), ...settings, rows_first: first === "row", sheet };
    const trial = await store.tryReplacing(file, fields);
    const puzzle = await puzzleFor(file.name, trial);
    if (!puzzle) return;
    const isOurs = puzzle === trial.puzzle;
    const stored = await store.storeSheet(file, { ...fields, puzzle }, isOurs ? trial : undefined);
    if (!stored) return;
    // A browser will not read a file again once it has been edited.
    field("file").value = field("sheet-name").value = "";
    const letters = { buffer: settings.buffer, scheme: settings.scheme };
    const sheets = store.noteImport(file.name, letters, stored);
    if (!isOurs) await navigate("sheets", puzzle);
    box("import-report").replaceChildren(...report(file.name, stored));
    await listSheets(stored.bad.at(0)?.sheet ?? sheets[0]);
  });
  on("download", async () => {
    const format = menu("format").value;
    const href = URL.createObjectURL(await download({ ...chosen(), format }));
    html("a", { href, download: `${chosen().sheet}.${format}` }).click();
    URL.revokeObjectURL(href);
  });
  on("delete", async () => {
    const { puzzle, sheet } = chosen();
    const cases = counted(board.cases.length, "case");
    if (!(await choose(`Delete the sheet “${sheet}”, with its ${cases}?`, ["Delete it"]))) return;
    if ((await sheetNames(puzzle)).includes(sheet)) await ask("forget", { puzzle, sheet });
    store.keepNotes(puzzle, sheet);
    box("import-report").replaceChildren();
    await listSheets();
    say(`The sheet ${sheet} is deleted. Its algorithms stay in the library, without their names.`);
  });
  return {
    reset() {
      box("import-report").replaceChildren();
      const { notation, other_notations: others } = current().puzzle.data;
      // With none chosen, a sheet that fits only another notation is refused.
      setOptions(menu("notation"), [["", "tell from the sheet"], notation, ...others]);
      offer("notation", others.length > 0);
      setOptions(menu("sheet"), []);
    },
    enter: () => listSheets(),
  };
}
