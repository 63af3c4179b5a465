// Reviews, and what to learn next.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  LONG_SCRAMBLE,
  facelets,
  looksSolved,
  onPage,
  picture,
  press,
  run,
  sees,
  shared,
  shows,
} from "./support";

const TWO_LOOK = ["--method", "cfop", "--only", "two-look-oll,two-look-pll"];

/** As a smart cube reports a two-look solve: in turns of faces alone, and with times. */
function smartSolve(scramble: string): string {
  const { write_up: writeUp } = run("solve", scramble, ...TWO_LOOK);
  const moves: string[] = run("apply", writeUp).moves.split(" ");
  // Which centre lies at each face.
  let centres = "URFDLB";
  const reported = moves.flatMap((move) => {
    const [, layer, times] = /^(\w+?)(2?'?)$/.exec(move) ?? assert.fail(move);
    const undone = { "": "'", "'": "", "2": "2" }[times];
    const slices = {
      M: `R${times} L${undone}`,
      S: `B${times} F${undone}`,
      E: `U${times} D${undone}`,
    };
    const opposite = "DLBURF"["URFDLB".indexOf(layer[0])];
    const turns = /[xyz]/.test(layer)
      ? ""
      : layer.endsWith("w")
        ? opposite + times
        : (slices[layer as "M"] ?? move);
    const own = turns.replaceAll(/[A-Z]/g, (face) => centres["URFDLB".indexOf(face)]);
    const moved = run("apply", move).facelets;
    centres = [0, 1, 2, 3, 4, 5]
      .map((face) => centres["URFDLB".indexOf(moved[9 * face + 4])])
      .join("");
    return own.split(" ").filter(Boolean);
  });
  return reported.map((move, index) => `${move}@${200 * index}`).join(" ");
}

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([own, contents]) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([contents], own));
      return dropped;
    },
    [name, text],
  );
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
}

onPage(
  "a pasted solve is reviewed, and either way of a step is played",
  "tab=coach",
  async (page) => {
    const scramble = "R2 D2 B' L2 B' U2 R2 F U2 F D' R2 F2 R D2 R U' L";
    const start = "x2 U D2 F' R2 D2 F' L U L'";
    const attempt = `Scramble: ${scramble}\n${start} // cross and a pair\ny2 U L U' L' // another`;
    await page.fill("#attempt", attempt);
    await press(page, "Review");
    await sees(page, "review", /CFOP: 13 turns.*stops before the 3rd pair/s);
    const step = page.locator("#review .pictured > li", { hasText: "2nd pair (blue-red)" });
    for (const [side, moves] of [
      [".yours", "y2 U L U' L'"],
      [".easier", "U R U' R'"],
    ]) {
      await step
        .locator(side)
        .getByRole("button", { name: `Play ${moves}` })
        .click();
      await sees(page, "now", "Done");
      await shows(page, `${scramble} ${start} ${moves}`);
    }
    await picture(page, "review");
    await page.fill("#attempt", `${attempt} U`);
    assert.ok(await page.isHidden("#review"));
  },
);

onPage("a timer's export is dropped, and its lessons are drilled", "tab=coach", async (page) => {
  const scrambles = [LONG_SCRAMBLE, run("scramble", "--seed", "coach").scrambles[0].moves];
  const session1 = scrambles.map((moves) => [
    [0, 20000],
    moves,
    "",
    1e9,
    [smartSolve(moves), "333"],
  ]);
  await drop(page, "cstimer.txt", JSON.stringify({ session1, properties: { sessionData: "{}" } }));
  await sees(page, "recorded", "cstimer.txt: 2 solves");
  await sees(page, "lessons", /Mean of 2 solves.*seen 1 time/s);
  await page.locator("#recorded button").first().click();
  await sees(page, "review", /CFOP: \d+ turns.* s/);
  const oll = page.locator("#review .pictured > li", { hasText: "OLL" });
  await oll.locator(".easier .play").click();
  await sees(page, "now", "Done");
  assert.equal((await facelets(page)).slice(0, 9), "D".repeat(9));
  await press(page, "Play it all");
  await sees(page, "now", "Done");
  assert.ok(await looksSolved(page));

  const card = page.locator("#lessons article").first();
  const name = await card.locator("h3").textContent();
  const states = new Set();
  for (let round = 0; round < 2; ++round) {
    await card.getByRole("button", { name: "Drill" }).click();
    await sees(page, "message", `For ${name}`);
    const state = await facelets(page);
    const { write_up: writeUp } = await shared.ask("solve", { state, method: "cfop" });
    assert.match(writeUp, new RegExp(`4th pair \\(already done\\).*// ${name}\\b`, "s"));
    states.add(await page.textContent("#history"));
  }
  assert.equal(states.size, 2);
  await picture(page, "lessons");
  await card.locator(".play").click();
  await sees(page, "status", /^Solved/);
});

onPage("one who knows two looks is told what to learn", "tab=coach", async (page) => {
  await page.selectOption("#going-by", "two-look-oll,two-look-pll");
  await picture(page, "coach");
  await press(page, "Show me");
  const { learn } = run("coach", "--only", "two-look-oll,two-look-pll", "--limit", "1");
  await page.locator("#lessons article:first-child", { hasText: learn[0].case }).waitFor();
  await drop(page, "times.txt", "1. 12.34 R U F\n");
  await page.waitForSelector("#message.error");
});
