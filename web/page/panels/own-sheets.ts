// The sheets that the user has, for the menus that name them.

import { ask } from "../common/api";
import type { Option } from "../common/controls";
import type { Puzzle } from "../drawing/puzzle";

const TWO_LOOK = ["two-look-oll", "two-look-pll"];

export async function sheetNames(puzzle: string): Promise<string[]> {
  const { puzzles } = await ask("stats", { puzzle }, { quietly: true });
  return puzzles.flatMap(({ sheets }) => sheets.map((sheet) => sheet.name));
}

/** Values for the server's field `only`. */
export async function onlyOptions({ name, data }: Puzzle): Promise<Option[]> {
  const hasTwoLook = TWO_LOOK.every((sheet) => data.standard_sheets.includes(sheet));
  const twoLook: Option[] = hasTwoLook ? [[TWO_LOOK.join(), "two-look OLL and PLL"]] : [];
  const own = (await sheetNames(name)).map((sheet): Option => [sheet, `my sheet ${sheet}`]);
  return [...twoLook, ...own];
}
