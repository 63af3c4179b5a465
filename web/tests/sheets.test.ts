// Importing sheets, and keeping them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import {
  cards,
  comeBack,
  download,
  importing,
  installed,
  onPage,
  picture,
  press,
  run,
  scratch,
  sees,
} from "./support";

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
    await importing(page, "drills.csv", "one,R U R' U'\ntwo,R U2 R'");
    await sees(page, "dialog", /“drills” has 1 other algorithm. Replacing it drops:\s*two: R U2 F/);
    await picture(page, "replacing");
    assert.equal(run("export", "drills").algorithms[1].moves, "R U2 F");
    await press(page, "Replace the sheet");
    await sees(page, "import-report", "1 dropped:drills: two: R U2 F");
    await sees(page, "sheet-board", "R U2 R'");
    assert.equal(await cards(page, "sheet-board").count(), 2);
    await press(page, "Delete");
    await sees(page, "dialog", "Delete the sheet “drills”, with its 2 cases?");
    await press(page, "Delete it");
    await sees(page, "message", "drills is deleted");
    assert.equal(await page.locator("#sheet option", { hasText: "drills" }).count(), 0);
  },
);

onPage("a part of a sheet, saved under another name, drops nothing", "tab=sheets", async (page) => {
  await page.click("#importing summary");
  await page.fill("#buffer", "UFR");
  const plls = "Aa,x R' U R' D2 R U' R' D2 R2\nUa,M2 U M U2 M' U M2\nH,M2 U M2 U2 M2 U M2";
  await importing(page, "perms.csv", plls);
  await sees(page, "import-report", "3 good, 0 bad; 3 new in perms");
  const part = readFileSync(await download(page, "csv"), "utf8")
    .split("\n", 2)
    .join("\n");
  await importing(page, "just Aa.csv", part);
  await sees(page, "import-report", "1 good, 0 bad; 0 new in perms");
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
    await sees(page, "message", "fits “Notation” slices");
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
  await page.click("#importing summary");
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
    await sees(page, "sheet-board", "Tab OLL, cell B3");
    await page.selectOption("#sheet", "libreoffice/PLL");
    await sees(page, "sheet-board", "3 cases");
    await picture(page, "workbook");
  },
);

onPage(
  "a bad cell is marked where it stands, and corrected there",
  "tab=sheets",
  async (page, server) => {
    const [ua, ub, h] = ["M2 U M U2 M' U M2", "M2 U' M U2 M' U' M2", "M2 U M2 U2 M2 U M2"];
    await importing(
      page,
      "my  plls.csv",
      `Ua,${ua}\nUb,${ua}\nH,${h}\nH,U ${h}\nH,M2 U' M2 U2 M2 U' M2`,
    );
    await comeBack(page, server);
    const bad = page.locator("#sheet-board article.bad");
    await bad.waitFor();
    assert.deepEqual(await page.locator("#sheet-board h3").allTextContents(), ["Ua", "Ub", "H"]);
    await sees(page, "sheet-board", "It solves PLL Ua, not PLL Ub.Cell B2");
    await picture(page, "bad-cell");
    await bad.getByRole("textbox").fill(h);
    await press(page, "Correct");
    await sees(page, "sheet-board", "It solves PLL H, not PLL Ub");
    await bad.getByRole("textbox").fill(ub);
    await press(page, "Correct");
    await bad.waitFor({ state: "detached" });
    const { algorithms } = run("export", "my  plls");
    assert.deepEqual(
      algorithms.slice(0, 3).map(({ moves }: { moves: string }) => moves),
      [ua, ub, h],
    );
    assert.equal(algorithms.length, 5);
    await press(page, "Delete");
    await press(page, "Delete it");
    await sees(page, "message", "is deleted");
  },
);

onPage("a blindfold table keeps its owner's letters and order", "tab=sheets", async (page) => {
  const cell = (cycle: string) => run("lookup", cycle).results[0].moves;
  const letters = { UR: "Z", UB: "Q", BU: "K", UL: "A" };
  const headings = Object.entries(letters).map(([sticker, letter]) => `${sticker} (${letter})`);
  const targets = Object.keys(letters);
  const isOnePiece = (a: string, b: string) => [...a].every((face) => b.includes(face));
  const rows = targets.map((row, index) => [
    headings[index],
    ...targets.map((column) => (isOnePiece(row, column) ? "" : cell(`UF-${column}-${row}`))),
  ]);
  const right = rows[3][2];
  rows[3][2] = "R U R'";
  await importing(page, "own.csv", [["", ...headings], ...rows].join("\n"));
  const shown = await page.locator("#sheet-board th").allTextContents();
  assert.deepEqual(
    shown,
    [...Array(2)].flatMap(() => ["Z (UR)", "Q (UB)", "K (BU)", "A (UL)"]),
  );
  assert.equal(await page.locator("#sheet-board td.impossible").count(), 6);
  const bad = page.locator("#sheet-board tr:nth-of-type(5) td:nth-of-type(2)");
  await bad.getByRole("button", { name: "⚠ R U R'" }).click();
  await picture(page, "bad-grid");
  await bad.getByLabel("Cell C5").fill(right);
  await page.keyboard.press("Enter");
  await bad.getByRole("button", { name: right }).waitFor();
  assert.equal(run("export", "own").algorithms.length, 10);
  run("forget", "own");
});

onPage(
  "OLLs are grey under any name, and a 2x2x2's file is asked about",
  "tab=sheets",
  async (page) => {
    await importing(page, "tops.csv", "fish,R U R' U R U2 R'\nline,F R U R' U' F'");
    const picture = await page.getAttribute("#sheet-board img[src]", "src");
    assert.match(decodeURIComponent(picture ?? ""), /#888/);
    run("forget", "tops");
    await importing(page, "small.csv", "Puzzle,Name,Alg\n2x2,Sune,R U R' U R U2 R'");
    await press(page, "For the 2x2x2");
    await sees(page, "sheet-board", "Sune");
    assert.equal(await page.inputValue("#puzzle"), "2x2x2");
    assert.equal(run("export", "small", "--puzzle", "2x2x2").algorithms.length, 1);
  },
);

onPage(
  "LibreOffice opens a workbook, and reads every text as it was",
  "tab=sheets",
  async (page) => {
    const rows = [
      ["=1+1", "R U R' U R U2 R'"],
      ["Größe & <b>", "[R, U]"],
      ["007", "F R U R' U' F'"],
    ];
    await importing(
      page,
      "texts.tsv",
      ["Name\tAlg", ...rows.map((row) => row.join("\t"))].join("\n"),
    );
    const workbook = await download(page, "xlsx");
    execFileSync(installed("soffice", "libreoffice"), [
      `-env:UserInstallation=file://${scratch}/office`,
      ...["--headless", "--convert-to", "csv:Text - txt - csv (StarCalc):9,34,76"],
      ...["--outdir", `${scratch}/read`, workbook],
    ]);
    const read = readFileSync(`${scratch}/read/texts.csv`, "utf8").trim().split("\n").slice(1);
    assert.deepEqual(
      read.map((line) => line.split("\t").slice(1, 3)),
      rows,
    );
    run("forget", "texts");
  },
);
