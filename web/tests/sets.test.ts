// Generating sets, and choosing from them.

import assert from "node:assert/strict";
import {
  cards,
  comeBack,
  download,
  looksSolved,
  onPage,
  open,
  picture,
  press,
  run,
  sees,
  settled,
} from "./support";

onPage(
  "a set is generated, chosen from, printed, kept and downloaded",
  "tab=sets",
  async (page, server) => {
    await page.selectOption("#set", "oll");
    await press(page, "Generate");
    await sees(page, "set-board", "1 to 48 of 57 cases");
    await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
    await picture(page, "sets");
    const first = cards(page, "set-board").first();
    await first.getByRole("radio").nth(1).check();
    const chosen = await first.locator(".moves").nth(1).textContent();
    await comeBack(page, server);
    assert.ok(await first.getByRole("radio").nth(1).isChecked());
    await first.getByRole("button").nth(1).click();
    await sees(page, "now", "Done");
    assert.ok(await looksSolved(page));

    // As the browser's own Print does.
    await settled(page);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await page.locator("#set-board img[src]").count(), 57);
    await page.emulateMedia({ media: "print" });
    const printed = page.locator("#set-board .moves:visible");
    assert.deepEqual([await printed.count(), await printed.first().textContent()], [57, chosen]);
    assert.equal(await page.locator("button:visible").count(), 0);
    await picture(page, "printed");
    await page.emulateMedia({ media: "screen" });

    await press(page, "Keep as a sheet");
    await sees(page, "sheet-board", "57 cases");
    assert.equal(run("export", "oll").algorithms[0].moves, chosen);
    for (const format of ["xlsx", "csv", "json"])
      assert.equal(run("import", await download(page, format), "--dry-run").imported, 57);
    await open(page, "sets");
    await first.getByRole("radio").nth(0).check();
    await press(page, "Keep as a sheet");
    await sees(page, "dialog", `OLL 1: ${chosen}`);
    await press(page, "Cancel");
    assert.equal(run("export", "oll").algorithms[0].moves, chosen);
    run("forget", "oll");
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
  await sees(page, "set-board", "from the buffer URF");
  const printed = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.equal(new Set(printed.match(/MediaBox \[[^\]]*\]/g)).size, 1, "a page before the grid's");
  await press(page, "Keep as a sheet");
  await sees(page, "sheet-board", "378 cases");
  assert.equal(await page.textContent("#message"), "");
  await page.locator("#sheet-board").getByLabel("Filter").fill("(ab)");
  await sees(page, "sheet-board", /1 case$/);
});

onPage(
  "free turns are in brackets, and an impossible case is called so",
  "tab=sets",
  async (page) => {
    await press(page, "Generate");
    await sees(page, "set-summary", "21 of 21");
    const ab = cards(page, "set-board").nth(1).locator("li").first();
    assert.match((await ab.textContent()) ?? "", /^(\w\S? ){9}9 htm/);
    const bracketed = page.locator("#set-board li", { hasText: /^\(U/ }).first();
    const [written] = /^.* \d+ htm/.exec((await bracketed.textContent()) ?? "") ?? assert.fail();
    await page.fill("#set-name", "bracketed");
    await bracketed.getByRole("radio").check();
    await press(page, "Keep as a sheet");
    await sees(page, "sheet-board", written);
    run("forget", "bracketed");
    await open(page, "sets");
    await page.fill("#set-moves", "R,U");
    assert.ok(await page.isHidden("#set-board"));
    await press(page, "Generate");
    await sees(page, "set-summary", "4 of 21 cases. These moves cannot solve 17");
  },
);
