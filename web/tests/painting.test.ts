// Copying a real cube.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  LONG_SCRAMBLE,
  PHONE,
  SCRAMBLE,
  apply,
  colours,
  comeBack,
  facelets,
  loaded,
  looksSolved,
  onPage,
  open,
  picture,
  press,
  reload,
  run,
  sees,
  shows,
  stepToTheEnd,
  sticker,
} from "./support";

const BRUSHES: Record<string, string> = {
  U: "White",
  R: "Red",
  F: "Green",
  D: "Yellow",
  L: "Orange",
  B: "Blue",
};

/** A side at a time, from colours in the engine's order. */
async function paint(page: Page, state: string): Promise<void> {
  const size = state.length / 6;
  await press(page, "Start blank");
  for (const face of "FRBLUD") {
    const first = size * "URFDLB".indexOf(face);
    for (const [index, colour] of [...state.slice(first, first + size)].entries()) {
      await page.locator(`#brushes [value=${colour}]`).dispatchEvent("click");
      await page.locator("#face button").nth(index).dispatchEvent("click");
    }
    await press(page, "Next side");
  }
}

onPage(
  "a beginner paints a cube on a phone, and is led through it in words",
  "tab=paint",
  async (page) => {
    await press(page, "Start blank");
    await sees(page, "verdict", "48 stickers to go");
    await sees(page, "face-hold", "the green centre faces you, and the white one is on top");
    await press(page, "Red");
    await page.locator("#face button").first().tap();
    await picture(page, "paint");
    for (const one of await page.locator("button:visible").all())
      assert.ok(((await one.boundingBox())?.height ?? 0) >= 44, (await one.textContent()) ?? "");
    await paint(page, run("apply", LONG_SCRAMBLE).facelets);
    await sees(page, "verdict", "possible cube");
    await press(page, "Lead me through it");
    await sees(page, "now-turn", /the whole cube/);
    await shows(page, LONG_SCRAMBLE);
    await page.tap("#play");
    await sees(page, "now-words", /^Hold yellow on top.*Bring the white-\w+ edge/);
    await sees(page, "now-turn", /^Turn the/);
    await picture(page, "beginner");
    assert.ok((await stepToTheEnd(page)) > 10);
    assert.ok(await looksSolved(page));
  },
  PHONE,
);

for (const puzzle of ["3x3x3", "2x2x2"]) {
  onPage(
    `a Japanese ${puzzle} is solved in its own colours`,
    `puzzle=${puzzle}&tab=paint`,
    async (page) => {
      const { facelets: usual } = run("apply", "--puzzle", puzzle, "R U2 F' R2 U F R' U' x");
      const state = usual.replaceAll(/[DB]/g, (face: string) => (face === "D" ? "B" : "D"));
      await paint(page, state);
      await sees(page, "verdict", "Japanese colour scheme, with blue opposite white");
      await press(page, "Choose a method");
      await page.selectOption("#cross", "blue");
      await page.click("#solve");
      await sees(page, "steps", "(blue)");
      assert.equal(await facelets(page, puzzle), state);
      await press(page, "Forward a step");
      await press(page, "Forward a step");
      const bottom = Object.entries(await colours(page)).filter(([name]) => name[0] === "D");
      assert.ok(bottom.filter(([, colour]) => colour === "B").length >= 4);
      await stepToTheEnd(page);
      assert.ok(await looksSolved(page));
    },
  );
}

onPage(
  "an impossible cube shows its cause, and can be painted by keyboard",
  "tab=paint",
  async (page) => {
    await page.getByRole("button", { name: "Green", exact: true }).press("Enter");
    await sticker(page, "UF").press("Enter");
    await sees(page, "verdict", /No piece is green and green.*8 white and 10 green/);
    await page.getByRole("button", { name: "White", exact: true }).press("Enter");
    await sticker(page, "UF").press("ArrowDown");
    await page.keyboard.press("Enter");
    await sees(page, "verdict", "Any one edge may be at fault");
    assert.ok(await page.isDisabled("#use-paint"));
    await open(page, "solve");
    await page.click("#solve");
    await sees(page, "message", /^Finish painting.*One edge is flipped/);
  },
);

onPage("Paint blames no innocent piece, and marks a guilty one", "", async (page) => {
  await apply(page, SCRAMBLE);
  await open(page, "paint");
  const stroke = async (name: string, colour: string) => {
    await press(page, BRUSHES[colour]);
    await sticker(page, name).click();
  };
  const swap = async (one: string, other: string) => {
    const shown = await colours(page);
    await stroke(one, shown[other]);
    await stroke(other, shown[one]);
  };
  const own = await colours(page);
  await stroke("DL", own.LD);
  await sticker(page, "DL").getByText("!").waitFor();
  await picture(page, "impossible");
  await press(page, "Undo");
  await swap("UF", "FU");
  await sees(page, "verdict", /^One edge is flipped. Any one edge may be at fault/);
  assert.doesNotMatch((await page.textContent("#verdict")) ?? "", /\b[UDFBRL]{2}\b/);
  await swap("URF", "RFU");
  await sees(page, "verdict", /The corner marked ! has .* the wrong way round/);
  assert.equal(await sticker(page, "FUR").textContent(), "!");
  assert.equal(await sticker(page, "UF").textContent(), "");
});

onPage(
  "a painting outlasts other tabs and puzzles, a reload and a restart",
  "tab=paint",
  async (page, server) => {
    await press(page, "Red");
    for (const name of ["UF", "UB"]) await sticker(page, name).click();
    const painted = await colours(page);
    assert.equal(painted.UB, "R");
    await page.reload();
    await loaded(page);
    assert.deepEqual(await colours(page), painted);
    await open(page, "turn");
    assert.deepEqual(await colours(page), painted);
    await page.selectOption("#puzzle", "2x2x2");
    await page.waitForSelector('body[data-puzzle="2x2x2"]');
    await reload(page);
    await page.selectOption("#puzzle", "3x3x3");
    await page.waitForSelector('body[data-puzzle="3x3x3"]');
    await open(page, "paint");
    await press(page, "Start blank");
    await comeBack(page, server);
    await press(page, "Undo");
    assert.deepEqual(await colours(page), painted);
    await press(page, "Undo");
    assert.deepEqual(await colours(page), { ...painted, UB: "U" });
  },
);
