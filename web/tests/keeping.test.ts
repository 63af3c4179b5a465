// The page loses nothing, and does not mislead.

import assert from "node:assert/strict";
import {
  SCRAMBLE,
  apply,
  colours,
  comeBack,
  loaded,
  onPage,
  open,
  press,
  reload,
  run,
  sees,
  settled,
  solveBy,
  sticker,
} from "./support";

onPage(
  "the colour-blind palette and its letters outlast a restart, and go from puzzle to puzzle",
  "tab=view",
  async (page, server) => {
    await press(page, "Colour-blind palette");
    await comeBack(page, server);
    for (const [puzzle, ink] of [
      ["2x2x2", "rgb(86 180 233)"],
      ["megaminx", "rgb(51 34 136)"],
    ]) {
      await page.selectOption("#puzzle", puzzle);
      await page.locator(`body[data-puzzle="${puzzle}"] .net [fill="${ink}"]`).first().waitFor();
      assert.equal(
        await page.locator(".solid text").count(),
        await page.locator(".solid polygon[fill]").count(),
      );
    }
  },
);

onPage("a pasted scramble loses its label, and nothing else", "", async (page) => {
  const long = run("scramble", "--seed", "label").scrambles[0].moves;
  const cases = [
    ["E1 R U F", "R U F"],
    ["E1\tR U F", "R U F"],
    ["1\tR U F", "R U F"],
    ["12. R U F", "R U F"],
    ["E2) R U F", "R U F"],
    [`E2 ${long}`, long],
    ["E2 R U F", "E2 R U F"],
  ];
  for (const [pasted, moves] of cases) {
    await press(page, "Reset");
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, pasted);
    await sees(page, "history", "R");
    assert.equal(await page.textContent("#history"), moves);
  }
});

onPage(
  "a later lookup's answer stays, and the earlier one is abandoned",
  "tab=lookup",
  async (page) => {
    await page.fill(
      "#cycles",
      run("apply", run("scramble", "--seed", "slow").scrambles[0].moves).cycles,
    );
    const abandoned = page.waitForEvent("requestfailed");
    await press(page, "Look up");
    await page.waitForSelector("#working");
    await page.fill("#cycles", "(UF UR UB)");
    await page.selectOption("#metric", "qtm");
    await press(page, "Look up");
    assert.match((await abandoned).url(), /api\/lookup/);
    await sees(page, "results", "12 qtm");
    await page.waitForSelector("#working", { state: "hidden" });
    assert.equal(await page.textContent("#message"), "");
  },
);

onPage("flips and twists are clicked, and a reload keeps the query", "tab=lookup", async (page) => {
  for (const name of ["UF", "FU", "UR", "RU", "URF", "RFU", "UBR", "RUB"])
    await sticker(page, name).click();
  const cycles = "(UF)+ (UR)+ (URF)+ (UBR)-";
  assert.equal(await page.inputValue("#cycles"), cycles);
  const names = Object.keys(await colours(page));
  const { permutation } = run("apply", "--state", cycles);
  assert.equal(names[permutation[names.indexOf("URF")]], "RFU");
  assert.equal(names[permutation[names.indexOf("UBR")]], "RUB");
  await page.fill("#ignore", "cross");
  await page.selectOption("#rank", "ergonomic");
  await reload(page);
  const kept = ["#cycles", "#ignore", "#rank"].map((id) => page.inputValue(id));
  assert.deepEqual(await Promise.all(kept), [cycles, "cross", "ergonomic"]);
});

onPage("a composed answer is marked", "tab=lookup", async (page) => {
  // The engine composes only after ten seconds of searching.
  await page.route(/api\/lookup/, async (route) => {
    const reply = await (await route.fetch()).json();
    reply.results = [{ ...reply.results[0], source: "composed", proven_shortest: false }];
    await route.fulfill({ json: reply });
  });
  await page.fill("#cycles", "(UF UR UB)");
  await press(page, "Look up");
  await sees(page, "results", "9 htm · composed by a method");
});

onPage("a double click does its work once, with no complaint", "", async (page) => {
  await page.fill("#typed", "R U");
  await page.getByRole("button", { name: "Apply" }).dblclick();
  await page.getByRole("button", { name: "F clockwise" }).dblclick();
  await open(page, "solve");
  await page.dblclick("#solve");
  await sees(page, "now", " 0 of");
  assert.equal(await page.textContent("#history"), "R U F F");
  assert.equal(await page.textContent("#message"), "");
});

onPage("the keys that are listed are the puzzle's own", "", async (page) => {
  const expected = {
    "3x3x3": ["u f b r l d", "ol or ou od oc oa"],
    skewb: ["u f b r l d", "ol or ou od oc oa"],
    megaminx: ["u f b r l d", "ol or"],
    "2x2x2x2": [],
  };
  for (const [puzzle, keys] of Object.entries(expected)) {
    await page.selectOption("#puzzle", puzzle);
    await page.waitForSelector(`body[data-puzzle="${puzzle}"]`);
    assert.deepEqual(await page.locator("#own-keys kbd").allTextContents(), keys);
    const turnsTwice = /2 to turn twice/.test((await page.textContent("#own-keys")) ?? "");
    assert.equal(turnsTwice, ["3x3x3", "megaminx"].includes(puzzle));
  }
});

onPage("a link that was cut short says so, and shows what it can", "", async (page, server) => {
  await apply(page, SCRAMBLE);
  const own = await colours(page);
  await solveBy(page, "fast");
  await page.waitForURL(/steps=/);
  const cut = page.url().slice(0, -60);
  await settled(page);
  await page.goto("about:blank");
  server.forgetPage();
  await page.goto(cut);
  await loaded(page);
  await sees(page, "message", /^This link has been cut short/);
  assert.deepEqual(await colours(page), own);
});

onPage("errors name the page's own controls, and no others", "tab=lookup", async (page, server) => {
  await page.fill("#cycles", "F R U R' U' F' U U'");
  await press(page, "Look up");
  await sees(page, "results", "6 htm · proven shortest");
  await page.fill("#lookup-time", "soon");
  await press(page, "Look up");
  await sees(page, "message", "“Stop after” 'soon' is not a duration");
  const error = {
    kind: "not_found",
    fields: ["time", "alike"],
    message: "none: give a longer 'time', or 'alike' if you can",
  };
  await page.route(/api\/lookup/, (route) => route.fulfill({ status: 404, json: { error } }), {
    times: 1,
  });
  await press(page, "Look up");
  await sees(page, "message", /^None: give a longer “Stop after”$/);
  await server.stop();
  await press(page, "Look up");
  await sees(page, "message", "Is twistbook serve still running?");
  await server.restart();
});

onPage("after a menu is used, the keys still turn the cube", "", async (page) => {
  await page.focus("#puzzle");
  await page.keyboard.type("f");
  await sees(page, "history", /^F$/);
  assert.equal(await page.inputValue("#puzzle"), "3x3x3");
});

onPage("the list of moves shows its newest", "", async (page) => {
  await apply(page, "(R U F)60");
  const hidden = (list: Element) => list.scrollHeight - list.scrollTop - list.clientHeight;
  assert.ok((await page.$eval("#history", (list) => list.scrollTop)) > 0);
  assert.ok((await page.$eval("#history", hidden)) < 2);
});
