// The ways to take a step, and insertions.

import assert from "node:assert/strict";
import {
  LONG_SCRAMBLE,
  apply,
  looksSolved,
  onPage,
  open,
  picture,
  press,
  reload,
  run,
  sees,
  shows,
} from "./support";

onPage("ways are listed on both sides, played and taken", "", async (page) => {
  await apply(page, LONG_SCRAMBLE);
  await open(page, "practice");
  await page.selectOption("#ways-method", "domino");
  await page.fill("#extra", "1");
  await press(page, "List the ways on");
  const { count, ways } = run("ways", LONG_SCRAMBLE, "--method", "domino", "--extra", "1");
  await sees(page, "practice-summary", new RegExp(`^${count} ways`));
  await picture(page, "ways");
  const { moves } = ways.find((way: { inverse?: boolean }) => way.inverse);
  await press(page, `Play (${moves})`);
  await sees(page, "now", "Done");
  await shows(page, `(${LONG_SCRAMBLE})' ${moves}`);
  await press(page, "Back a step");
  await shows(page, LONG_SCRAMBLE);
  await press(page, `Take (${moves})`);
  await sees(page, "practice-results", "DR");
  await reload(page);
  assert.equal(await page.inputValue("#so-far"), `(${moves}) // EO`);
  await shows(page, `(${LONG_SCRAMBLE})' ${moves}`);
  await press(page, "Back a step");
  await press(page, "Forward a move");
  await page.keyboard.press("r");
  await page.waitForSelector("#following", { state: "hidden" });
  assert.equal(await page.textContent("#history"), "R");
  await shows(page, `(${LONG_SCRAMBLE})' R`);
});

onPage("a skeleton is finished by an insertion, which is a step of its own", "", async (page) => {
  await apply(page, "F2 L [R U R', D] B U'");
  await open(page, "practice");
  await page.fill("#so-far", "U B' L' F2");
  await press(page, "Finish with insertions");
  await sees(page, "insertions", "leaves 3 corners");
  await page.locator("#insertions button").first().click();
  await sees(page, "now", "Done");
  assert.ok(await looksSolved(page));
  await open(page, "solve");
  await sees(page, "steps", "insert for 3 corners");
});

onPage("moves so far are read by the engine, however they are written", "", async (page) => {
  await apply(page, LONG_SCRAMBLE);
  await open(page, "practice");
  await page.selectOption("#ways-method", "domino");
  const [{ moves: eo }] = run("ways", LONG_SCRAMBLE, "--method", "domino", "--side", "normal").ways;
  for (const written of [`${eo} // EO`, `${eo} (4)`, `EO: ${eo}`, `// a start\n${eo} // EO\n`]) {
    await page.fill("#so-far", written);
    await press(page, "List the ways on");
    await sees(page, "practice-results", "DR");
    await shows(page, `${LONG_SCRAMBLE} ${eo}`);
  }
  await page.selectOption("#ways-method", "cfop");
  await page.fill("#so-far", "(U' F' D') // in CFOP, brackets only group\nB'");
  await press(page, "List the ways on");
  await sees(page, "practice-results", "cross");
  const moves = await page.locator("#practice-results .moves").first().textContent();
  await page.locator("#practice-results .play").first().click();
  await sees(page, "now", "Done");
  await shows(page, `${LONG_SCRAMBLE} U' F' D' B' ${moves}`);
});

onPage("crosses have colours, which can be chosen, and all can be seen", "", async (page) => {
  await apply(page, LONG_SCRAMBLE);
  await open(page, "practice");
  await page.selectOption("#ways-style", "shortest");
  await page.selectOption("#stage-name", "cross");
  await page.selectOption("#ways-cross", "green");
  await page.fill("#extra", "2");
  await press(page, "List the ways on");
  await sees(page, "practice-summary", "the first 100");
  await press(page, "List more ways");
  await page.locator("#practice-results li").nth(100).waitFor();
  const labels = await page.locator("#practice-results small").allTextContents();
  assert.deepEqual([...new Set(labels.map((label) => label.split(" · ")[0]))], ["cross (green)"]);
  await picture(page, "crosses");
});
