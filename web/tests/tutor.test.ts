// Asking for solves, and following them.

import assert from "node:assert/strict";
import {
  LONG_SCRAMBLE,
  SCRAMBLE,
  apply,
  looksSolved,
  onPage,
  open,
  picture,
  press,
  comeBack,
  run,
  sees,
  shows,
  solveBy,
  sticker,
  stepToTheEnd,
} from "./support";

onPage("the page opens on a scramble and a person's solve", "tab=solve", async (page) => {
  await sees(page, "lesson-title", /^CFOP: \d+ turns/);
  const scramble = await page.inputValue("#scramble-text");
  await shows(page, scramble);
  await sees(page, "steps", /cross \(white\).*4th pair.*OLL.*PLL/s);
  await picture(page, "first");
  await page.click("#play");
  await sees(page, "status", /^Solved/);
});

onPage("every method is described in a line", "", async (page) => {
  for (const puzzle of await page.locator("#puzzle option").allTextContents()) {
    await page.selectOption("#puzzle", puzzle);
    await page.waitForSelector(`body[data-puzzle="${puzzle}"]`);
    const titles = await page.locator("#method option").allTextContents();
    assert.equal(new Set(titles).size, titles.length, puzzle);
    assert.equal(titles.includes("Proposed"), puzzle === "fto", puzzle);
  }
});

onPage(
  "a person's steps have pictures, and turn the cube as the write-up says",
  "",
  async (page) => {
    await apply(page, LONG_SCRAMBLE);
    await open(page, "solve");
    await page.selectOption("#cross", "red");
    await page.selectOption("#hands", "one-handed");
    await page.selectOption("#only", "two-look-oll,two-look-pll");
    await solveBy(page, "cfop");
    await sees(page, "lesson-title", "on red · one hand · two-look");
    const options = "--cross red --hands one-handed --only two-look-oll,two-look-pll".split(" ");
    const { lines } = run("solve", LONG_SCRAMBLE, "--method", "cfop", ...options);
    let made = LONG_SCRAMBLE;
    for (const { moves, label } of lines.filter((line: { moves: string }) => line.moves)) {
      await sees(page, "now", label);
      await sees(page, "now-moves", moves);
      if (label.includes("pair")) {
        const lit = await page.$$eval("[data-sticker]:not(.dimmed)", (all) =>
          all.flatMap((one) =>
            (one.dataset.sticker ?? "").length > 1 ? [one.dataset.colour] : [],
          ),
        );
        const names = { U: "white", D: "yellow", F: "green", B: "blue", R: "red", L: "orange" };
        const pair = /\((\w+)-(\w+)\)/.exec(label)?.slice(1) ?? [];
        assert.deepEqual(
          lit.map((face) => names[face as keyof typeof names]).sort(),
          ["red", ...pair, ...pair].sort(),
        );
        await picture(page, "pair");
      }
      await press(page, "Forward a step");
      await shows(page, (made += ` ${moves}`));
    }
    const oll = page.locator("#steps li", { hasText: "OLL" }).locator(".above").first();
    const inks = await oll
      .locator("polygon")
      .evaluateAll((all) => all.map((one) => one.getAttribute("fill")));
    assert.deepEqual([inks.length, inks.filter((ink) => ink === "#ff8a00").length], [21, 9]);
    assert.equal(new Set(inks).size, 2);
  },
);

onPage("a blindfold solve shows its memo, and letters on the stickers", "", async (page) => {
  await apply(page, LONG_SCRAMBLE);
  await solveBy(page, "3-style");
  const { memo } = run("solve", LONG_SCRAMBLE, "--method", "3-style");
  await sees(page, "memo", `Edges, from UF${memo.edges}`);
  const letters = ["UB", "UR", "URF", "BD"].map((name) => sticker(page, name).textContent());
  assert.deepEqual(await Promise.all(letters), ["A", "B", "C", "S"]);
  assert.equal(await page.locator("[data-sticker]:not(.dimmed)").count(), 6 + 3 * 2);
  await picture(page, "blindfold");
  await page.fill("#memo-scheme", "ZYXWVUTSRQPONMLKJIHGFEDC");
  assert.ok(await page.isHidden("#lesson"));
  await solveBy(page, "3-style");
  assert.equal(await sticker(page, "UB").textContent(), "Z");
  await stepToTheEnd(page);
  assert.ok(await looksSolved(page));
});

onPage(
  "earlier solves outlast a restart, and are recalled and compared",
  "",
  async (page, server) => {
    await apply(page, LONG_SCRAMBLE);
    await solveBy(page, "cfop");
    await page.keyboard.press("Space");
    await sees(page, "now", "Done");
    await solveBy(page, "roux");
    await sees(page, "lesson-title", /^Roux: \d+ turns(, \d rotations?)?$/);
    await press(page, "Scramble");
    await page.waitForSelector("#lesson", { state: "hidden" });
    await comeBack(page, server);
    await page.click("#past-count");
    for (const name of [/Compare CFOP/, /Compare Roux/])
      await page.getByRole("checkbox", { name }).check();
    await sees(page, "compared", /Roux.*CMLL.*CFOP.*PLL/s);
    await picture(page, "compared");
    await page.getByRole("button", { name: /Recall CFOP/ }).click();
    await shows(page, LONG_SCRAMBLE);
    assert.equal(await page.inputValue("#method"), "cfop");
    await page.click("#play");
    await sees(page, "status", /^Solved/);
  },
);

onPage("the hold is a step, and as many moves are played as the title says", "", async (page) => {
  const { scramble, hold } = run("scramble", "--seed", "holds", "--count", "3")
    .scrambles.map(({ moves }: { moves: string }) => ({
      scramble: moves,
      hold: run("solve", moves, "--method", "best24").hold,
    }))
    .find((one: { hold: string }) => one.hold !== "");
  await apply(page, scramble);
  for (let round = 0; round < 2; ++round) {
    await solveBy(page, "best24");
    assert.equal(await page.textContent("#history"), scramble);
    assert.match(
      (await page.locator("#steps li").first().textContent()) ?? "",
      new RegExp(`^hold.*${hold}`),
    );
    await page.click("#play");
    await sees(page, "now", "Done");
    const made = ((await page.textContent("#history")) ?? "").slice(scramble.length);
    const turns = made.split(" ").filter((move) => /^[^xyz]/.test(move)).length;
    await sees(page, "lesson-title", new RegExp(`^Best of 24 holds: ${turns} moves`));
    await sees(page, "now", `${turns} of ${turns}`);
  }
});

for (const viewport of [
  { width: 390, height: 664 },
  { width: 1280, height: 800 },
]) {
  onPage(
    `the next move and the puzzle stay in view at a width of ${viewport.width}`,
    "",
    async (page) => {
      await apply(page, LONG_SCRAMBLE);
      await solveBy(page, "beginner");
      while (!(await page.textContent("#now"))?.startsWith("Done")) {
        for (const selector of ["#now-moves .next", ".solid", "#play"]) {
          const { y, height } =
            (await page.locator(selector).boundingBox()) ?? assert.fail(selector);
          assert.ok(y >= -1 && y + height <= viewport.height + 1, `${selector} is at ${y}`);
        }
        for (let move = 0; move < 5; ++move) await page.keyboard.press("ArrowRight");
      }
    },
    { viewport },
  );
}

onPage("steps on the inverse are followed one by one", "", async (page) => {
  await apply(page, LONG_SCRAMBLE);
  const answer = page.waitForResponse(/api\/solve/);
  await solveBy(page, "domino");
  const { stages } = await (await answer).json();
  const undone = (moves: string) => `(${moves})'`;
  let [normal, inverse] = ["", ""];
  for (const stage of stages.filter((one: { insertion?: object }) => !one.insertion)) {
    for (const { moves } of stage.steps) {
      await sees(page, "now", stage.inverse ? "on the inverse" : /^(?!.*on the inverse)/);
      await press(page, "Forward a step");
      [normal, inverse] = stage.inverse
        ? [normal, `${inverse} ${moves}`]
        : [`${normal} ${moves}`, inverse];
      const state = `${undone(inverse)} ${LONG_SCRAMBLE} ${normal}`;
      await shows(page, stage.inverse ? undone(state) : state);
    }
  }
  await stepToTheEnd(page);
  assert.ok(await looksSolved(page));
  await picture(page, "domino");
});

onPage(
  "a long first solve shows its progress, and stops when it is cancelled",
  "",
  async (page, { address }) => {
    await apply(page, SCRAMBLE);
    await open(page, "solve");
    await page.selectOption("#method", "fewest");
    const request = page.waitForRequest(/api\/solve/);
    await page.click("#solve");
    await sees(page, "working", /\d+-move algorithms.* s so far/s);
    await picture(page, "working");
    await press(page, "Cancel");
    await sees(page, "message", "Cancelled");
    const progress = `${address}api/progress${new URL((await request).url()).search}`;
    let looks = 0;
    while ((await (await page.request.post(progress, { data: {} })).json()).running) {
      assert.ok(++looks < 100, "the request is still being worked on");
      await page.waitForTimeout(100);
    }
    await solveBy(page, "fast");
  },
  { isNewLibrary: true },
);

onPage("a cube is turned, solved and looked up by keyboard alone", "", async (page) => {
  const reach = async (id: string) => {
    for (
      let tabs = 0;
      !(await page.evaluate((own) => document.activeElement?.id === own, id));
      ++tabs
    ) {
      assert.ok(tabs < 150, `Tab never reaches ${id}`);
      await page.keyboard.press("Tab");
    }
  };
  const use = async (id: string, typed = "") => {
    await reach(id);
    await page.keyboard.type(typed);
    await page.keyboard.press("Enter");
  };
  await use("typed", SCRAMBLE);
  await sees(page, "status", "Not solved");
  await use("tab-solve");
  await use("solve");
  await sees(page, "now", " 0 of");
  await page.keyboard.press("Space");
  await sees(page, "status", /^Solved/);
  await use("group-algorithms");
  await use("cycles", "UF-UR-UB");
  await sees(page, "results", "proven shortest");
  // Playing a result leaves the focus on it.
  const result = page.locator("#results button").nth(2);
  await result.press("Enter");
  await sees(page, "now", "Done");
  assert.ok(await result.evaluate((own) => own === document.activeElement));
  await use("tab-sets");
  await use("set-limit", "1");
  await sees(page, "set-summary", "21 of 21");
  await use("set-name", "by keys");
  await sees(page, "sheet-board", "21 cases");
  await use("delete");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await sees(page, "message", "by keys is deleted");
});
