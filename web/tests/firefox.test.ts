// The main jobs in Firefox. Playwright drives only its own build of that, so these use Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { SCRAMBLE, installed, shared } from "./support";

test("Firefox does the main job of each tab", async (context) => {
  const executablePath = installed("firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1280, height: 800 });
  shared.forgetPage();
  await page.goto(`${shared.address}#delay=0`);
  await page.waitForSelector("body[data-puzzle]");
  const sees = (id: string, text: string) =>
    page.waitForFunction(
      (own, part) => document.getElementById(own)?.textContent?.includes(part),
      {},
      id,
      text,
    );
  const open = async (tab: string) => {
    const group = await page.$eval(`#tab-${tab}`, (one) => one.parentElement?.id ?? "");
    await page.click(`#${group.replace("tabs", "group")}`);
    await page.click(`#tab-${tab}`);
  };
  const picture = async (name: string) => {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/firefox-${name}.png` });
  };
  const enter = async (tab: string, id: string, text: string) => {
    await open(tab);
    await page.type(`#${id}`, text);
    await page.keyboard.press("Enter");
  };

  await sees("lesson-title", "CFOP");
  await picture("first");
  await page.click("#reset");
  const place = await page.$$eval("[data-sticker]", (all) =>
    all.findIndex((one) => one.getAttribute("data-sticker") === "FDL"),
  );
  const corner = await page.$(`.solid [fill][data-place="${place}"]`);
  const { x, y } = (await corner?.clickablePoint()) ?? assert.fail("FDL is not drawn");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 3 });
  await page.mouse.up();
  await enter("turn", "typed", SCRAMBLE);
  await sees("history", `D ${SCRAMBLE}`);
  await open("solve");
  await page.click("#solve");
  await sees("now", " 0 of");
  await page.keyboard.press(" ");
  await sees("status", "Solved");

  const writeUp = (
    await page.$$eval("#steps .moves", (all) => all.map((one) => one.textContent))
  ).join("\n");

  await open("practice");
  await page.click("#finding-ways .main");
  await sees("practice-results", "cross (white)");
  await open("coach");
  await page.type("#attempt", writeUp);
  await page.click("#own-scramble");
  await page.click("#reviewing .main");
  await sees("review", "PLL");
  await page.select("#going-by", "two-look-oll,two-look-pll");
  await page.click("#learning .main");
  await sees("lessons", "Drill");
  await picture("coach");

  await open("paint");
  await page.click("#drop-paint");
  await page.click("#face button");
  await sees("verdict", "47 stickers to go");
  await page.reload();
  await sees("verdict", "47 stickers to go");
  await page.focus("#puzzle");
  await page.keyboard.type("zzf");
  await sees("history", " F");
  assert.equal(await page.$eval("select#puzzle", (menu) => menu.value), "3x3x3");
  await enter("lookup", "cycles", "UF-UR-UB");
  await sees("results", "9 htm · proven shortest");
  await enter("sets", "set-moves", "");
  await sees("set-summary", "21 of 21");
  await page.waitForFunction(() =>
    [...document.querySelectorAll<HTMLImageElement>("#set-board img")].every(
      (image) => image.naturalWidth > 0,
    ),
  );
  await picture("sets");
  await open("sheets");
  await (await page.$("input#file"))?.uploadFile("../tests/fixtures/libreoffice.xlsx");
  await page.click("#importing .main");
  await sees("import-report", "4 good, 1 bad");
  await page.waitForSelector("#sheet-board .editor");
  await page.click("#delete");
  await page.click("#dialog-choices button");
  await sees("message", "is deleted");
  await open("library");
  await page.click("#grow");
  await page.waitForSelector("#stop", { visible: true });
  await page.click("#stop");
  await sees("report", "Stopped");
  assert.deepEqual(faults, []);
});
