// Browsing a library, and growing it.

import assert from "node:assert/strict";
import { comeBack, onPage, picture, press, run, sees } from "./support";

onPage("the library is browsed as list does it", "tab=browse", async (page) => {
  run("search", "--keep", "f2l", "--depth", "11");
  await page.fill("#list-pieces", "3");
  await page.fill("#list-keep", "f2l");
  await press(page, "List");
  const { processes } = run("list", "--pieces", "3", "--keep", "f2l");
  await page.locator("#listed li:first-child", { hasText: processes[0].moves }).waitFor();
  const expected = processes.map(({ moves }: { moves: string }) => moves);
  assert.deepEqual(await page.locator("#listed .moves").allTextContents(), expected);
  await picture(page, "browse");
});

onPage("the library shows coverage and lengths", "tab=library", async (page) => {
  run("solve", "R U");
  await sees(page, "coverage", /last layer62,208[1-9]/);
  await press(page, "Show lengths");
  await sees(page, "coverage", "200 of 200 random states solved");
  await page.route(/api\/stats/, () => undefined);
  await page.selectOption("#library-method", "roux");
  assert.ok(await page.isHidden("#coverage"));
});

onPage(
  "growth is plotted, outlasts a reload, and ends in a report that outlasts a restart",
  "tab=library",
  async (page, server) => {
    await page.selectOption("#library-method", "best24");
    await page.dblclick("#grow");
    const counts: number[] = [];
    while ((await page.locator("#means circle").count()) < 2) {
      counts.push(parseInt(((await page.textContent("#processes")) ?? "").replaceAll(",", "")));
      await page.waitForTimeout(200);
      assert.ok(counts.length < 600, "the mean is never measured again");
    }
    assert.deepEqual(
      counts,
      counts.toSorted((a, b) => a - b),
    );
    const label = (await page.getAttribute("#means svg", "aria-label")) ?? "";
    const [before, after] = label.match(/[\d.]+/g)?.map(Number) ?? [];
    assert.ok(after < before, label);

    await page.reload();
    await press(page, "Stop the search");
    await sees(
      page,
      "report",
      /^Stopped, with [\d,]+ new algorithms.Best of 24 holds: (from [\d.]+ to \d|it ended before)/,
    );
    await picture(page, "library");
    const report = (await page.textContent("#report")) ?? "";
    await comeBack(page, server);
    await sees(page, "report", report);
    const request = page.waitForRequest(/api\/grow/);
    await press(page, "Grow the library");
    assert.equal((await request).postDataJSON().method, "best24");
    assert.equal(await page.textContent("#message"), "");
  },
  { isNewLibrary: true },
);

onPage(
  "a search outlasts a lost connection, and is reported after its server has gone",
  "tab=library",
  async (page, server) => {
    await press(page, "Grow the library");
    await page.waitForSelector("#search-bar");
    await page.route(/api/, (route) => route.abort());
    await sees(page, "search-state", /does not answer.*goes on while it is/);
    await page.unroute(/api/);
    await page.waitForSelector("#search-bar");
    await server.stop();
    await sees(page, "search-state", "does not answer");
    assert.ok(await page.isHidden("#search-bar"));
    await server.restart();
    await sees(page, "report", "Stopped");
    assert.ok(await page.isVisible("#grow"));
  },
  { isNewLibrary: true },
);
