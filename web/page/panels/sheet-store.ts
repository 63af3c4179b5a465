// Stores a sheet in the library, and keeps what the library does not: its bad cells and its layout.

import { type Fields, Refusal, upload } from "../common/api";
import { choose } from "../common/dialog";
import { counted, inWords } from "../common/dom";
import { keep, kept, namesKept } from "../common/kept";
import type { ImportBad, ImportResult, ImportTable } from "../common/replies";

/** More are a file that was read wrongly, and no use to correct one by one. */
export const MOST_BAD_CELLS = 500;
const REPLACE = "Replace the sheet";
const ADD = "Add to it";

export interface SheetNotes {
  /** The name of its file or tab, and its letters, by which a cell's name is checked. */
  title: string;
  letters: Fields;
  bad: ImportBad[];
  table?: ImportTable;
}

export interface Algorithm {
  name: string;
  moves: string;
  cycles?: string;
}

const nameFor = (puzzle: string, sheet: string): string => `sheet/${puzzle}/${sheet}`;

export const notesOf = (puzzle: string, sheet: string): SheetNotes | undefined =>
  kept(nameFor(puzzle, sheet));

export const keepNotes = (puzzle: string, sheet: string, notes?: SheetNotes): void =>
  keep(nameFor(puzzle, sheet), notes);

export const sheetsWithBadCells = (puzzle: string): string[] =>
  namesKept(nameFor(puzzle, ""))
    .map((name) => name.slice(nameFor(puzzle, "").length))
    .filter((sheet) => notesOf(puzzle, sheet)?.bad.length);

export const listAsFile = (title: string, algorithms: Algorithm[]): File =>
  new File([JSON.stringify({ algorithms })], `${title}.json`);

export const importFile = (file: File, fields: Fields): Promise<ImportResult> =>
  upload("import", file, { name: file.name, ...fields });

/** A file whose rows are of other sheets than its own may not replace them, and only adds. */
export const tryReplacing = (file: File, fields: Fields): Promise<ImportResult> =>
  importFile(file, { ...fields, dry_run: true, replace: true }).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return importFile(file, { ...fields, dry_run: true });
  });

/** It asks first if the sheet has algorithms that the file lacks. Cancel gives nothing. */
export async function storeSheet(
  file: File,
  fields: Fields,
  trial?: ImportResult,
): Promise<ImportResult | undefined> {
  const { dropped } = trial ?? (await tryReplacing(file, fields));
  if (dropped.length === 0) return importFile(file, fields);
  const sheets = inWords([...new Set(dropped.map(({ sheet }) => `“${sheet}”`))]);
  const answer = await choose(
    `Your sheet ${sheets} has ${counted(dropped.length, "other algorithm")}. Replacing it drops:`,
    [REPLACE, ADD],
    dropped.map(({ name, text }) => (name ? `${name}: ${text}` : text)),
  );
  return answer ? importFile(file, { ...fields, replace: answer === REPLACE }) : undefined;
}

/** Returns the sheets that the file had. Its bad cells take the place of any earlier ones. */
export function noteImport(file: string, letters: Fields, result: ImportResult): string[] {
  const { puzzle, tables = [] } = result;
  const sheets = [...new Set([...result.sheets, ...result.bad.map(({ sheet }) => sheet)])];
  for (const sheet of sheets) {
    const bad = result.bad.filter((cell) => cell.sheet === sheet).slice(0, MOST_BAD_CELLS);
    const title = bad.at(0)?.tab ?? file.replace(/\.\w+$/, "");
    const table = tables.find((one) => one.sheet === sheet) ?? notesOf(puzzle, sheet)?.table;
    keepNotes(puzzle, sheet, bad.length > 0 || table ? { title, letters, bad, table } : undefined);
  }
  return sheets;
}
