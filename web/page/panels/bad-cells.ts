// A sheet's bad cells: where they stand among its algorithms, and how one is corrected.

import { ask } from "../common/api";
import { attempt, button, html, say } from "../common/dom";
import type { ImportBad, Replies } from "../common/replies";
import { capitalised, inPageWords } from "../common/wording";
import type { Case } from "./cases";
import { sheetNames } from "./own-sheets";
import { importFile, keepNotes, listAsFile, notesOf } from "./sheet-store";

type Stored = Replies["export"]["algorithms"][0];

const isBad = (row: Stored | ImportBad): row is ImportBad => "message" in row;
const isSameCell = (a: ImportBad, b: ImportBad): boolean =>
  a.row === b.row && a.column === b.column && a.text === b.text;

/** As a spreadsheet calls it. */
const columnName = (column: number): string =>
  column > 0
    ? columnName(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26))
    : "";

export const placeOf = ({ tab, row, column }: ImportBad): string =>
  `${tab ? `Tab ${tab}, cell` : "Cell"} ${columnName(column)}${row}`;

/** A sheet's algorithms, with each bad cell after the one that it followed in its file. */
export async function rowsOf(puzzle: string, sheet: string): Promise<(Stored | ImportBad)[]> {
  const isStored = (await sheetNames(puzzle)).includes(sheet);
  const withTabs = isStored ? (await ask("export", { puzzle, sheet })).algorithms : [];
  const stored = withTabs.filter((one) => one.sheet === sheet);
  const bad = (notesOf(puzzle, sheet)?.bad ?? []).map((cell) => ({
    cell,
    after: stored.findIndex(({ moves }) => moves === cell.follows),
  }));
  const following = (index: number): ImportBad[] =>
    bad.filter(({ after }) => after === index).map(({ cell }) => cell);
  return [...following(-1), ...stored.flatMap((one, index) => [one, ...following(index)])];
}

/** Rows of one name are one case. */
export function casesOf(rows: (Stored | ImportBad)[]): Case[] {
  const cases = new Map<string | number, Case>();
  for (const [index, row] of rows.entries()) {
    const key = row.name || index;
    const one = cases.get(key) ?? { name: row.name, cycles: "", strings: [] };
    cases.set(key, one);
    if (isBad(row)) {
      one.bad = [...(one.bad ?? []), row];
    } else {
      one.cycles ||= row.cycles;
      one.strings.push({ spelling: row.moves, remark: `${row.length} htm` });
    }
  }
  return [...cases.values()];
}

/** Puts what `change` gives in place of each bad cell of that sheet. */
function settle(puzzle: string, cell: ImportBad, change: (other: ImportBad) => ImportBad[]): void {
  const notes = notesOf(puzzle, cell.sheet);
  if (notes) keepNotes(puzzle, cell.sheet, { ...notes, bad: notes.bad.flatMap(change) });
}

/** The whole sheet is checked again, since its other names tell which set a name is of. */
async function correct(puzzle: string, cell: ImportBad, text: string): Promise<void> {
  const { sheet } = cell;
  const rows = (await rowsOf(puzzle, sheet)).filter((row) => !isBad(row) || isSameCell(row, cell));
  const algorithms = rows.map((row) =>
    isBad(row)
      ? { name: row.name, moves: text, cycles: row.claim }
      : { name: row.name, moves: row.moves },
  );
  const { title = sheet, letters = {} } = notesOf(puzzle, sheet) ?? {};
  const [file, fields] = [listAsFile(title, algorithms), { puzzle, sheet, ...letters }];
  const { bad, dropped } = await importFile(file, { ...fields, replace: true, dry_run: true });
  const fault = bad.find(({ row }) => row === rows.findIndex(isBad) + 1);
  if (fault) {
    const stillBad = { ...cell, text, message: fault.message };
    settle(puzzle, cell, (other) => [isSameCell(other, cell) ? stillBad : other]);
    throw new Error(`${placeOf(cell)} is still bad: ${inPageWords(fault.message)}.`);
  }
  // Replacing puts it in its place. It is only added if anything would be lost by that.
  await importFile(file, { ...fields, replace: dropped.length === 0 });
  const comesNext = (other: ImportBad): boolean =>
    other.follows === cell.follows && (other.row - cell.row || other.column - cell.column) > 0;
  settle(puzzle, cell, (other) =>
    isSameCell(other, cell) ? [] : [comesNext(other) ? { ...other, follows: text } : other],
  );
  say(`${placeOf(cell)} is now good, and stored.`);
}

/** `onDone` shows the sheet again. */
export function editorOf(
  puzzle: string,
  cell: ImportBad,
  onDone: () => Promise<void>,
): HTMLElement {
  const input = html("input", { class: "moves", required: "", spellcheck: "false" });
  input.value = cell.text;
  const leaveOut = (): Promise<void> => {
    settle(puzzle, cell, (other) => (isSameCell(other, cell) ? [] : [other]));
    return onDone();
  };
  const form = html(
    "form",
    { class: "editor" },
    html("p", { class: "error" }, `${capitalised(inPageWords(cell.message))}.`),
    html("label", { class: "wide" }, placeOf(cell), input),
    html("div", { class: "row" }, html("button", {}, "Correct"), button("Leave it out", leaveOut)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => correct(puzzle, cell, input.value.trim()).finally(onDone));
  });
  return form;
}
