// The page loses nothing, and does not mislead.

import assert from "node:assert/strict";
import {
  SCRAMBLE,
  apply,
  colours,
  loaded,
  onPage,
  open,
  press,
  reload,
  run,
  sees,
  solveBy,
  sticker,
} from "./support";

onPage(
  "a painting outlasts a change of tab or of puzzle, and a reload",
  "tab=paint",
  async (page) => {
    await press(page, "Colour of R");
    for (const name of ["UF", "UB"]) await sticker(page, name).click();
    const painted = await colours(page);
    assert.equal(painted.UB, "R");
    await open(page, "turn");
    assert.equal((await colours(page)).UB, "U");
    await open(page, "paint");
    assert.deepEqual(await colours(page), painted);
    await reload(page, new RegExp(`tab=paint.*paint=${Object.values(painted).join("")}`));
    assert.deepEqual(await colours(page), painted);
    for (const puzzle of ["2x2x2", "3x3x3"]) {
      await page.selectOption("#puzzle", puzzle);
      await page.waitForSelector(`body[data-puzzle="${puzzle}"]`);
    }
    assert.deepEqual(await colours(page), painted);
    await press(page, "Start again");
    assert.equal((await colours(page)).UB, "U");
  },
);

onPage("Paint blames no innocent piece, and marks a guilty one", "", async (page) => {
  await apply(page, SCRAMBLE);
  await open(page, "paint");
  const swap = async (one: string, other: string) => {
    const shown = await colours(page);
    for (const [name, colour] of [
      [one, shown[other]],
      [other, shown[one]],
    ]) {
      await press(page, `Colour of ${colour}`);
      await sticker(page, name).click();
    }
  };
  await swap("UF", "FU");
  await sees(page, "verdict", /^One edge is flipped. Any one edge may be at fault/);
  assert.doesNotMatch((await page.textContent("#verdict")) ?? "", /\b[UDFBRL]{2}\b/);
  await swap("URF", "RFU");
  await sees(page, "verdict", /The corner marked ! has .* the wrong way round/);
  assert.equal(await sticker(page, "FUR").textContent(), "!");
  assert.equal(await sticker(page, "UF").textContent(), "");
});

onPage(
  "the colour-blind palette and its letters go from puzzle to puzzle",
  "tab=view",
  async (page) => {
    await press(page, "Colour-blind palette");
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
  "a reset can be undone, and the cube had back after a result is played",
  "",
  async (page) => {
    await apply(page, SCRAMBLE);
    const own = await colours(page);
    await press(page, "Reset");
    await press(page, "Undo");
    assert.deepEqual(await colours(page), own);
    await open(page, "lookup");
    await page.fill("#cycles", "UF-UR-UB");
    await page.press("#cycles", "Enter");
    for (const result of [0, 1]) {
      await page.locator("#results button").nth(result).click();
      await sees(page, "now", "Done");
    }
    await reload(page, /own-moves/);
    assert.notDeepEqual(await colours(page), own);
    await press(page, "Back to your own puzzle");
    assert.deepEqual(await colours(page), own);
    assert.equal(await page.textContent("#history"), SCRAMBLE);
  },
);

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
  await reload(page, /ignore=cross.*rank=ergonomic/);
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

onPage("a link that was cut short says so, and shows what it can", "", async (page) => {
  await apply(page, SCRAMBLE);
  const own = await colours(page);
  await solveBy(page, "fast");
  await page.waitForURL(/steps=/);
  const cut = page.url().slice(0, -60);
  await page.goto("about:blank");
  await page.goto(cut);
  await loaded(page);
  await sees(page, "message", /^This link has been cut short/);
  assert.deepEqual(await colours(page), own);
});
