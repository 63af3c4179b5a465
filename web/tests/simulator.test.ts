// Turning, solving and looking up.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  SOLIDS,
  browser,
  colours,
  looksSolved,
  onPage,
  open,
  picture,
  press,
  run,
  sees,
  settled,
  stepToTheEnd,
  sticker,
} from "./support";

onPage("a drawn cycle is looked up and played", "tab=lookup", async (page) => {
  for (const name of ["UF", "UR", "DF", "DF", "UB"]) await sticker(page, name).click();
  assert.equal(await page.inputValue("#cycles"), "(UF UR UB)");
  await press(page, "Look up");
  await sees(page, "results", "9 htm · proven shortest");
  await page.locator("#results button").first().click();
  await sees(page, "now", "Done");
  const wrong = Object.entries(await colours(page)).filter(([name, colour]) => name[0] !== colour);
  assert.deepEqual(Object.fromEntries(wrong), { FU: "B", RU: "F", BU: "R" });
  await picture(page, "lookup");
});

onPage("the Electronic Cube's keys turn, hold, wait, print and recall", "", async (page) => {
  await page.keyboard.type("ru2uar2uauolorz");
  await sees(page, "history", /^R U U2 R' U2 U' y$/);
  await page.keyboard.type("zc");
  assert.equal(await page.textContent("#history"), "");
  await page.keyboard.type("z");
  await sees(page, "history", /^R U U2 R' U2 U'$/);
  await press(page, "Reset");
  await page.keyboard.type("ruarur2uarp");
  await sees(page, "message", /Last layer: 3 edges/);
  await picture(page, "turn");
  await page.keyboard.type("fd");
  const scrambled = await colours(page);
  await page.keyboard.type("1s");
  await sees(page, "now", " 0 of");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator("#steps .made").count(), 1);
  await page.keyboard.type("1s");
  await sees(page, "status", /^Solved/);
  await page.keyboard.type("1d");
  await page.keyboard.type("e");
  assert.deepEqual(await colours(page), scrambled);
});

onPage("the mouse turns a layer, and a link restores the view", "", async (page, server) => {
  const drag = async (selector: string, right: number, down: number) => {
    const { x, y, width, height } =
      (await page.locator(selector).last().boundingBox()) ?? assert.fail(selector);
    const [fromX, fromY] = selector === ".solid" ? [x + 5, y + 5] : [x + width / 2, y + height / 2];
    await page.mouse.move(fromX, fromY);
    await page.mouse.down();
    await page.mouse.move(fromX + right, fromY + down, { steps: 4 });
    await page.mouse.up();
  };
  const frontRight = Object.keys(await colours(page)).indexOf("FR");
  await drag(`.solid [data-place="${frontRight}"]`, 0, -40);
  await press(page, "U anticlockwise");
  await press(page, "Left");
  await page.fill("#typed", "[R’, D]");
  await press(page, "Apply");
  await sees(page, "history", /^R U' y R' D R D'$/);
  await drag(".solid", 30, 10);
  await open(page, "view");
  await press(page, "Colour-blind palette");
  await picture(page, "view");
  await open(page, "solve");
  await page.selectOption("#method", "best24");
  await page.click("#solve");
  await press(page, "Forward a step");
  await page.waitForURL(/done=[1-9]/);
  const copy = await browser.newPage();
  await settled(page);
  server.forgetPage();
  await copy.goto(page.url());
  await sees(copy, "now", (await page.textContent("#now")) ?? "");
  assert.match(page.url(), /yaw=-0.30&pitch=0.60/);
  const drawing = (one: Page) =>
    one.$$eval(".net polygon", (all) => all.map((polygon) => polygon.getAttribute("fill")));
  assert.deepEqual(await drawing(copy), await drawing(page));
  await copy.close();
});

for (const puzzle of ["2x2x2x2", "2x2x2", "tetraminx", "pyraminx", "fto"]) {
  onPage(`a scrambled ${puzzle} is solved step by step`, `puzzle=${puzzle}`, async (page) => {
    await page.locator("#turns button").nth(2).click();
    assert.equal(await looksSolved(page), false);
    await picture(page, `${puzzle}-turn`);
    await page.fill(
      "#typed",
      run("scramble", "--puzzle", puzzle, "--seed", "page").scrambles[0].moves,
    );
    await press(page, "Apply");
    await sees(page, "history", / /);
    await open(page, "solve");
    await page.click("#solve");
    await sees(page, "now", " 0 of");
    await picture(page, puzzle);
    assert.ok((await stepToTheEnd(page)) >= 2);
    assert.ok(await looksSolved(page));
  });
}

onPage("a move is animated, and ends where it should", "", async (page) => {
  await open(page, "view");
  await page.fill("#delay", "1500");
  const still = await page.innerHTML(".solid");
  await page.locator("#tab-view").press("r");
  await page.waitForTimeout(500);
  const turning = await page.innerHTML(".solid");
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/turning-1280.png` });
  await page.waitForSelector('[data-sticker="UR"][data-colour="F"]');
  assert.equal(new Set([still, turning, await page.innerHTML(".solid")]).size, 3);
});

onPage("an imported name full of markup is shown as text", "tab=sheets", async (page) => {
  const name = `<img src=x onerror=alert(1)><b>Sune</b> & 'co'`;
  await page.setInputFiles("#file", {
    name: "<i>mine.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(`${name},R U R' U R U2 R'\n<u>typo,R U Q R' U`),
  });
  await press(page, "Import");
  await sees(page, "sheet-board", name);
  await sees(page, "sheet-board", "Unknown move 'Q'");
  await page.locator("#sheet-board .play").click();
  await sees(page, "now", "Done");
  await press(page, "Back a move");
  await sees(page, "now", name);
  assert.equal(await page.locator("img[src=x], b, i, u").count(), 0);
  await picture(page, "sheets");
});

for (const puzzle of SOLIDS) {
  onPage(`the ${puzzle} is scrambled, and turns in the round`, `puzzle=${puzzle}`, async (page) => {
    // On a busy machine, the 4x4x4's tables take longer to build than a request may.
    run("scramble", "--puzzle", puzzle);
    await press(page, "Scramble");
    await sees(page, "status", "Not solved");
    const moves = (await page.textContent("#history")) ?? "";
    const { permutation } = run("apply", "--puzzle", puzzle, moves);
    const shown = Object.values(await colours(page));
    await press(page, "Reset");
    const home = Object.values(await colours(page));
    assert.deepEqual(
      permutation.map((place: number) => shown[place]),
      home,
    );
    await press(page, "Undo");
    await picture(page, `${puzzle}-scrambled`);
  });
}
