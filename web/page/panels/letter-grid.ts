// One buffer's 3-cycles as a table of letter pairs.

import { html } from "../common/dom";
import { type About, type Case, type Target, targetsOf } from "./cases";

const headingOf = ({ sticker, letter }: Target): string =>
  letter ? `${letter} (${sticker})` : sticker;

const isOnePiece = (...stickers: string[]): boolean =>
  new Set(stickers.map((name) => [...name].sort().join())).size === 1;

/** In their owner's order and letters, and any others after them by letter. */
function headingsOf(targets: Target[], owners: Target[] = []): Target[] {
  const used = new Map(targets.map((target) => [target.sticker, target]));
  const own = owners.filter(({ sticker }) => used.has(sticker));
  const others = [...used.values()]
    .filter(({ sticker }) => !own.some((one) => one.sticker === sticker))
    .sort((a, b) => headingOf(a).localeCompare(headingOf(b)));
  return [...own.map((one) => ({ ...used.get(one.sticker), ...one })), ...others];
}

/** The first target is in the columns, unless its owner has it in the rows. */
export function letterGrid(
  cases: Case[],
  { title, table }: About,
  cellOf: (one: Case) => HTMLElement,
): HTMLElement {
  const [across, down] = table?.rows_first ? [1, 0] : [0, 1];
  const placed = cases.flatMap((one) => {
    const { targets } = targetsOf(one) ?? {};
    return targets ? [{ one, column: targets[across], row: targets[down] }] : [];
  });
  const byTargets = new Map(
    placed.map(({ one, column, row }) => [`${column.sticker} ${row.sticker}`, one]),
  );
  const columns = headingsOf(
    placed.map(({ column }) => column),
    table?.columns,
  );
  const rows = headingsOf(
    placed.map(({ row }) => row),
    table?.rows,
  );
  const cell = (column: Target, row: Target): HTMLElement => {
    const one = byTargets.get(`${column.sticker} ${row.sticker}`);
    if (one) return cellOf(one);
    return html("td", isOnePiece(column.sticker, row.sticker) ? { class: "impossible" } : {});
  };
  const heading = (target: Target, scope: string): HTMLElement =>
    html("th", { scope }, headingOf(target));
  const buffer = placed.length > 0 ? targetsOf(placed[0].one)?.buffer : "none";
  const first = table?.rows_first ? "row" : "column";
  const grid = html(
    "table",
    {},
    html("caption", {}, `${title}: from the buffer ${buffer}, with the ${first} as first target`),
    html("tr", {}, html("td"), ...columns.map((column) => heading(column, "col"))),
    ...rows.map((row) =>
      html("tr", {}, heading(row, "row"), ...columns.map((column) => cell(column, row))),
    ),
  );
  return html("div", { class: "letter-grid" }, grid);
}
