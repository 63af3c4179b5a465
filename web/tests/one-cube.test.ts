// Every tab means the same cube, and Undo takes back any change to it.

import assert from "node:assert/strict";
import {
  LONG_SCRAMBLE,
  PHONE,
  SCRAMBLE,
  apply,
  colours,
  onPage,
  open,
  press,
  reload,
  run,
  sees,
  shows,
  solveBy,
  sticker,
} from "./support";

onPage("Practise follows a new scramble, after a way has been played", "", async (page) => {
  await apply(page, SCRAMBLE);
  await open(page, "practice");
  await press(page, "List the ways on");
  await page.locator("#practice-results .play").first().click();
  await sees(page, "now", "Done");
  assert.ok(await page.isVisible("#practice-results"));
  await press(page, "Scramble");
  await page.waitForSelector("#practice-results", { state: "hidden" });
  const request = page.waitForRequest(/api\/ways/);
  await press(page, "List the ways on");
  await shows(page, (await request).postDataJSON().scramble);
});

onPage(
  "Solve means the cube that was just painted, or typed above it",
  "tab=paint",
  async (page) => {
    for (const [brush, ...names] of [
      ["Green", "UF"],
      ["White", "FU", "RU"],
      ["Red", "UR"],
    ]) {
      await press(page, brush);
      for (const name of names) await sticker(page, name).click();
    }
    const request = page.waitForRequest(/api\/solve/);
    await solveBy(page, "cfop");
    assert.equal((await request).postDataJSON().state, "(UF)+ (UR)+");
    await page.fill("#scramble-text", "R U Q");
    await page.click("#solve");
    await sees(page, "message", "nknown move 'Q'");
    await page.fill("#scramble-text", `1. ${SCRAMBLE} // from a timer`);
    await solveBy(page, "cfop");
    await shows(page, SCRAMBLE);
  },
);

onPage("Undo takes back a stray turn, a scramble, a reset and a cleared list", "", async (page) => {
  await apply(page, LONG_SCRAMBLE);
  await solveBy(page, "cfop");
  await press(page, "Forward a step");
  await press(page, "Forward a move");
  const [own, now] = [await colours(page), await page.textContent("#now")];
  for (const change of ["r", "x", "c", "Reset"]) {
    await (change.length === 1 ? page.keyboard.press(change) : press(page, change));
    await page.waitForSelector("#following", { state: "hidden" });
    await press(page, "Undo");
    assert.deepEqual([await colours(page), await page.textContent("#now")], [own, now], change);
  }
  await press(page, "Redo");
  await sees(page, "status", /^Solved/);
});

onPage("the user's cube comes back after results are played", "", async (page) => {
  await apply(page, SCRAMBLE);
  await open(page, "lookup");
  await page.fill("#cycles", "UF-UR-UB");
  await page.press("#cycles", "Enter");
  for (const result of [0, 1]) {
    await page.locator("#results button").nth(result).click();
    await sees(page, "now", "Done");
  }
  await reload(page);
  await press(page, "Back to your own puzzle");
  await shows(page, SCRAMBLE);
  assert.equal(await page.textContent("#history"), SCRAMBLE);
});

onPage("an answer goes when its question changes", "tab=lookup", async (page) => {
  for (const change of [() => sticker(page, "DF").click(), () => press(page, "Erase")]) {
    await page.fill("#cycles", "UF-UR-UB");
    await press(page, "Look up");
    await page.waitForSelector("#results li");
    await change();
    assert.ok(await page.isHidden("#results"));
  }
  await open(page, "browse");
  await page.waitForSelector("#list-summary");
  await page.fill("#list-keep", "nonsense");
  await press(page, "List");
  await page.waitForSelector("#message.error");
  assert.ok(await page.isHidden("#list"));
});

onPage(
  "on a phone, the cube and its buttons stay by a long list",
  "tab=browse",
  async (page) => {
    run("search", "--keep", "f2l", "--depth", "9");
    await press(page, "List");
    const play = page.locator("#listed .play").nth(30);
    await play.tap();
    await sees(page, "now", "Done");
    for (const one of [play, ...[".solid", "#scramble", "#undo"].map((id) => page.locator(id))]) {
      const { y, height } = (await one.boundingBox()) ?? assert.fail();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${one} is at ${y}`);
    }
  },
  PHONE,
);
