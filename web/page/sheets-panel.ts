import { ask, upload } from "./api";
import { box, field, html, menu, on, setOptions } from "./dom";
import { playable } from "./lookup-panel";
import type { Current, Panel } from "./panel";

const MOST_LISTED = 1000;

export function sheetsPanel(current: Current): Panel {
  const showSheet = async (): Promise<void> => {
    const session = current();
    const sheet = menu("sheet").value;
    const { algorithms } = sheet
      ? await ask("export", { puzzle: session.puzzle.name, sheet })
      : { algorithms: [] };
    box("algorithms").replaceChildren(
      ...algorithms
        .slice(0, MOST_LISTED)
        .map(({ name, moves }) => playable(session, name, moves, name)),
      ...(algorithms.length > MOST_LISTED
        ? [html("li", {}, `and ${algorithms.length - MOST_LISTED} more`)]
        : []),
    );
  };
  const listSheets = async (chosen: string): Promise<void> => {
    const { puzzles } = await ask("stats", { puzzle: current().puzzle.name });
    const names = puzzles.flatMap((puzzle) => puzzle.sheets.map((sheet) => sheet.name));
    box("sheet-choice").hidden = names.length === 0;
    setOptions(menu("sheet"), names, chosen);
    await showSheet();
  };
  on("sheet", showSheet);
  on("importing", async () => {
    const file = field("file").files?.[0];
    if (!file) throw new Error("choose a file first");
    const { imported, bad, sheets } = await upload(file, {
      puzzle: current().puzzle.name,
      buffer: field("buffer").value,
    });
    box("import-report").replaceChildren(
      html("p", {}, `${imported} good, ${bad.length} bad.`),
      ...bad
        .slice(0, MOST_LISTED)
        .map(({ row, column, text, message }) =>
          html("p", { class: "error" }, `Row ${row}, column ${column}: ${text} — ${message}`),
        ),
    );
    await listSheets(sheets[0] ?? "");
  });
  return {
    reset: () => box("import-report").replaceChildren(),
    enter: () => listSheets(menu("sheet").value),
  };
}
