// Making, importing and keeping sheets.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import {
  importing,
  looksSolved,
  onPage,
  open,
  picture,
  press,
  run,
  scratch,
  sees,
} from "./support";

const cards = (page: Page, board: string) => page.locator(`#${board} article`);

async function download(page: Page, format: string): Promise<string> {
  await page.selectOption("#format", format);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  const path = `${scratch}/${file.suggestedFilename()}`;
  await file.saveAs(path);
  return path;
}

onPage(
  "a set is generated, chosen from, printed, kept and downloaded",
  "tab=sets",
  async (page) => {
    await page.selectOption("#set", "oll");
    await press(page, "Generate");
    await sees(page, "set-board", "1 to 48 of 57 cases");
    await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
    await picture(page, "sets");
    const first = cards(page, "set-board").first();
    await first.getByRole("radio").nth(1).check();
    const chosen = await first.locator(".moves").nth(1).textContent();
    await first.getByRole("button").nth(1).click();
    await sees(page, "now", "Done");
    assert.ok(await looksSolved(page));

    await page.evaluate(
      () => (window.print = () => document.body.setAttribute("data-printed", "")),
    );
    await press(page, "Print");
    await page.waitForSelector("body[data-printed]");
    await page.emulateMedia({ media: "print" });
    const printed = page.locator("#set-board .moves:visible");
    assert.deepEqual([await printed.count(), await printed.first().textContent()], [57, chosen]);
    assert.equal(await page.locator("button:visible").count(), 0);
    await picture(page, "printed");
    await page.emulateMedia({ media: "screen" });

    await press(page, "Keep as a sheet, to download");
    await sees(page, "sheet-board", "57 cases");
    assert.equal(run("export", "oll").algorithms[0].moves, chosen);
    for (const format of ["xlsx", "csv", "json"])
      assert.equal(run("import", await download(page, format), "--dry-run").imported, 57);
    await open(page, "sets");
    await press(page, "Keep as a sheet, to download");
    await sees(page, "message", "you have a sheet called oll");
  },
);

onPage("a buffer's 3-cycles are a grid of letters, with a filter", "tab=sets", async (page) => {
  await page.selectOption("#set", "3-cycles");
  await page.fill("#set-buffer", "UFR");
  await press(page, "Generate");
  await sees(page, "set-summary", "378 of 378");
  const cells = page.locator("#set-board .letter-grid button");
  assert.equal(await cells.count(), 378);
  assert.equal(await page.locator("#set-board .letter-grid tr").count(), 22);
  await cells.first().click();
  await cards(page, "set-board").getByRole("radio").nth(1).check();
  const chosen = await cards(page, "set-board").locator(".moves").nth(1).textContent();
  assert.equal(await cells.first().textContent(), chosen);
  await picture(page, "grid");
  await press(page, "Keep as a sheet, to download");
  await sees(page, "sheet-board", "378 cases");
  assert.equal(await page.textContent("#message"), "");
  await page.locator("#sheet-board").getByLabel("Filter").fill("(ab)");
  await sees(page, "sheet-board", /1 case$/);
});

onPage(
  "a large sheet is shown a page at a time, and all of it can be found",
  "tab=sheets",
  async (page) => {
    const { cases } = run("generate", "3-cycles");
    const rows = cases.map(
      (one: { results: { moves: string }[] }, i: number) => `mine ${i},${one.results[0].moves}`,
    );
    assert.ok(rows.length > 1200);
    await importing(page, "large.csv", rows.join("\n"));
    await sees(page, "sheet-board", `1 to 48 of ${rows.length.toLocaleString("en")} cases`);
    assert.ok((await page.evaluate(() => document.body.scrollHeight)) < 4000);
    await press(page, "Next page");
    await sees(page, "sheet-board", "49 to 96");
    await page
      .locator("#sheet-board")
      .getByLabel("Filter")
      .fill(`mine ${rows.length - 1}`);
    assert.equal(await cards(page, "sheet-board").count(), 1);
  },
);

onPage(
  "a corrected sheet replaces the wrong one, and a sheet is deleted",
  "tab=sheets",
  async (page) => {
    await importing(page, "drills.csv", "one,R U R' U'\ntwo,R U2 F");
    await sees(page, "sheet-board", "R U2 F");
    await page.check("#replace");
    await importing(page, "drills.csv", "one,R U R' U'\ntwo,R U2 R'");
    await sees(page, "import-report", "1 dropped:drills: two: R U2 F");
    assert.equal(await page.isChecked("#replace"), false);
    await sees(page, "sheet-board", "R U2 R'");
    assert.equal(await cards(page, "sheet-board").count(), 2);
    await press(page, "Delete");
    await press(page, "Yes, delete it");
    await sees(page, "message", "drills is deleted");
    assert.equal(await page.locator("#sheet option", { hasText: "drills" }).count(), 0);
  },
);

onPage("a part of a sheet, saved under another name, drops nothing", "tab=sheets", async (page) => {
  await page.fill("#buffer", "UFR");
  const plls = "Aa,x R' U R' D2 R U' R' D2 R2\nUa,M2 U M U2 M' U M2\nH,M2 U M2 U2 M2 U M2";
  await importing(page, "perms.csv", plls);
  await sees(page, "import-report", "3 good, 0 bad; 3 new in perms");
  const part = readFileSync(await download(page, "csv"), "utf8")
    .split("\n", 2)
    .join("\n");
  await importing(page, "just Aa.csv", part);
  await sees(page, "import-report", "1 good, 0 bad; 0 new in perms");
  await page.check("#replace");
  await importing(page, "just Aa.csv", part);
  await sees(page, "message", "the sheet 'perms', which would lose 2 algorithms");
  await page.fill("#sheet-name", "just Aa");
  await importing(page, "just Aa.csv", part);
  await sees(page, "import-report", "1 new in just Aa");
  await picture(page, "imported");
  assert.equal(run("export", "perms").algorithms.length, 3);
});

onPage(
  "a sheet in another notation is told so, and kept in the usual one",
  "puzzle=4x4x4&tab=sheets",
  async (page) => {
    const sheet = "UFr-URb-FDr: [F d F', U]";
    await importing(page, "wings.txt", sheet);
    await sees(page, "message", "fits 'notation' slices");
    await page.selectOption("#notation", "slices");
    await importing(page, "wings.txt", sheet);
    await sees(page, "sheet-board", "[F 2D F', U]");
  },
);

onPage("a blindfold table may have its first targets in the rows", "tab=sheets", async (page) => {
  const cell = (cycle: string) => run("lookup", cycle).results[0].moves;
  const targets = ["UB", "UR", "UL"];
  const rows = targets.map((row) => [
    row,
    ...targets.map((column) => (row === column ? "" : cell(`UF-${row}-${column}`))),
  ]);
  const table = [["", ...targets], ...rows].join("\n");
  await page.fill("#buffer", "UF");
  await importing(page, "rows.csv", table);
  await sees(page, "import-report", "0 good, 6 bad");
  await page.selectOption("#first-target", "row");
  await importing(page, "rows.csv", table);
  await sees(page, "import-report", "6 good, 0 bad");
});

onPage(
  "a workbook that LibreOffice saved is imported, and its fault placed",
  "tab=sheets",
  async (page) => {
    await page.setInputFiles("#file", "../tests/fixtures/libreoffice.xlsx");
    await press(page, "Import");
    await sees(page, "import-report", "libreoffice.xlsx: 4 good, 1 bad");
    await sees(page, "import-report", "libreoffice.xlsx, tab OLL, row 3, column 2");
    await page.selectOption("#sheet", "libreoffice/PLL");
    await sees(page, "sheet-board", "3 cases");
    await picture(page, "workbook");
  },
);
