// The real program and a real browser. TWISTBOOK names the program, and SCREENSHOTS a folder for
// pictures.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import { type Browser, type BrowserContextOptions, type Page, chromium } from "playwright-core";

const program = process.env.TWISTBOOK ?? "../build/twistbook";
export const scratch = mkdtempSync(`${tmpdir()}/twistbook-`);
const library = (name: string) => ["--db", `${scratch}/${name}.db`, "--json"];
export const run = (...words: string[]) =>
  JSON.parse(execFileSync(program, [...words, ...library("shared")], { stdio: "pipe" }).toString());
export const SCRAMBLE = "R U2 F' L D B2 U R' F2 D' L2 B";
export const CUBES = ["3x3x3", "2x2x2", "4x4x4", "5x5x5"];
export const SOLIDS = [...CUBES, "megaminx", "skewb", "fto", "tetraminx", "pyraminx"];

/** The first of these programs that is installed. */
export const installed = (...names: string[]) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")])
    .toString()
    .trim();

async function serve(name: string) {
  const child = spawn(program, ["serve", "--port", "0", ...library(name)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const address: string = JSON.parse(String((await once(child.stdout, "data"))[0])).url;
  const stop = async () => {
    child.kill();
    await exit;
  };
  return { address, stop };
}

export type Server = Awaited<ReturnType<typeof serve>>;
export let shared: Server;
export let browser: Browser;

before(async () => {
  shared = await serve("shared");
  const executablePath = process.env.CHROMIUM ?? installed("chromium", "chromium-browser");
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await Promise.all([shared.stop(), browser?.close()]);
  rmSync(scratch, { recursive: true });
});

export const loaded = (page: Page) => page.waitForSelector("body[data-puzzle]");

/** A test on a fresh page, which must raise no error and ask nothing of any other site. */
export function onPage(
  name: string,
  link: string,
  body: (page: Page, server: Server) => Promise<void>,
  { isNewLibrary = false, ...device }: BrowserContextOptions & { isNewLibrary?: boolean } = {},
): void {
  test(name, async (context) => {
    const server = isNewLibrary ? await serve(name.replaceAll(/\W/g, "")) : shared;
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...device });
    context.after(() => Promise.all([page.close(), isNewLibrary && server.stop()]));
    // A first solve grows a library, on one thread.
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(server.address))
        faults.push(request.url());
    });
    await page.goto(`${server.address}#delay=0&${link}`);
    await loaded(page);
    await body(page, server);
    assert.deepEqual(faults, []);
  });
}

/** Once the address holds what is awaited. */
export async function reload(page: Page, awaited: RegExp): Promise<void> {
  await page.waitForFunction((source) => new RegExp(source).test(location.hash), awaited.source);
  await page.reload();
  await loaded(page);
}

export async function apply(page: Page, text: string): Promise<void> {
  await open(page, "turn");
  await page.fill("#typed", text);
  await press(page, "Apply");
  await page.waitForFunction(
    () => document.querySelector<HTMLInputElement>("#typed")?.value === "",
  );
}

export async function solveBy(page: Page, method: string): Promise<void> {
  await open(page, "solve");
  await page.selectOption("#method", method);
  await page.click("#solve");
  await sees(page, "lesson-title", `by ${method}`);
}

export const importing = async (page: Page, name: string, text: string) => {
  await page.setInputFiles("#file", { name, mimeType: "text/csv", buffer: Buffer.from(text) });
  await Promise.all([page.waitForResponse(/api\/import/), press(page, "Import")]);
};

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).last().click();
export const open = (page: Page, tab: string) => page.click(`#tab-${tab}`);
export const sticker = (page: Page, name: string) => page.locator(`[data-sticker="${name}"]`);
export const sees = (page: Page, id: string, text: string | RegExp) =>
  page.locator(`#${id}`, { hasText: text }).waitFor();

/** The colours on the screen, by sticker. */
export async function colours(page: Page): Promise<Record<string, string>> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.$$eval("[data-sticker]", (all) =>
    Object.fromEntries(
      all.map((one) => [one.getAttribute("data-sticker"), one.getAttribute("data-colour")]),
    ),
  );
}

export async function looksSolved(page: Page): Promise<boolean> {
  const shown = Object.entries(await colours(page));
  return (
    new Set(shown.map(([name, colour]) => name[0].toUpperCase() + colour)).size ===
    new Set(shown.map(([, colour]) => colour)).size
  );
}

/** At desktop and phone width. Nothing may stick out sideways at either. */
export async function picture(page: Page, name: string): Promise<void> {
  for (const [width, height] of [
    [390, 800],
    [1280, 800],
  ]) {
    await page.setViewportSize({ width, height });
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      `${name} at ${width}`,
    );
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: `${process.env.SCREENSHOTS}/${name}-${width}.png`,
        fullPage: width < 500,
      });
  }
}

export async function stepToTheEnd(page: Page, unit: string): Promise<number> {
  let steps = 0;
  for (; !(await page.textContent("#now"))?.startsWith("Done"); ++steps)
    await press(page, `Forward a ${unit}`);
  return steps;
}
