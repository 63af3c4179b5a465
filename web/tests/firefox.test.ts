// The main jobs in Firefox. Playwright drives only its own build of that, so these use Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { SCRAMBLE, installed, shared } from "./support";

test("Firefox turns, solves, looks up, makes a set, imports and grows", async (context) => {
  const executablePath = installed("firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(`${shared.address}#delay=0`);
  await page.waitForSelector("body[data-puzzle]");
  const sees = (id: string, text: string) =>
    page.waitForFunction(
      (own, part) => document.getElementById(own)?.textContent?.includes(part),
      {},
      id,
      text,
    );
  const enter = async (tab: string, id: string, text: string) => {
    await page.click(`#tab-${tab}`);
    await page.type(`#${id}`, text);
    await page.keyboard.press("Enter");
  };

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
  await page.click("#tab-solve");
  await page.click("#solve");
  await sees("now", " 0 of");
  await page.keyboard.press(" ");
  await sees("status", "Solved");

  await page.click("#tab-paint");
  await page.click('[data-sticker="FU"]');
  await sees("verdict", "10 white");
  await enter("lookup", "cycles", "UF-UR-UB");
  await sees("results", "9 htm · proven shortest");
  await enter("sets", "set-moves", "");
  await sees("set-summary", "21 of 21");
  await page.waitForFunction(() =>
    [...document.querySelectorAll<HTMLImageElement>("#set-board img")].every(
      (image) => image.naturalWidth > 0,
    ),
  );
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox.png` });
  await page.click("#tab-sheets");
  await (await page.$("input#file"))?.uploadFile("../tests/fixtures/libreoffice.xlsx");
  await page.click("#importing .main");
  await sees("import-report", "4 good, 1 bad");
  await page.click("#tab-library");
  await page.click("#grow");
  await page.waitForSelector("#stop", { visible: true });
  await page.click("#stop");
  await sees("report", "Stopped");
  assert.deepEqual(faults, []);
});
