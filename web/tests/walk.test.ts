// A seeded walk over the page's actions. After each, the engine judges whether the cube that is
// drawn, the cube that was sent and the answers that are shown agree.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { facelets, onPage, open, reload, run, settled, shared, sticker } from "./support";

type Fields = Record<string, string | undefined>;

/** WALKS and STEPS make it longer. */
const [WALKS, STEPS] = [Number(process.env.WALKS ?? 1), Number(process.env.STEPS ?? 120)];

function randomFrom(seed: number): <Item>(items: Item[]) => Item {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}

const stateAfter = async (state: string | undefined, moves: string): Promise<string> =>
  (await shared.ask("apply", { state, moves: moves.trim() || "()" })).facelets;

const isSolved = (state: string) => /^((.)\2{8}){6}$/.test(state);

class Walker {
  /** The last request of each route, and those of the action in hand. */
  private readonly latest: Record<string, Fields> = {};
  private fresh: string[] = [];
  private readonly pick;
  readonly checked = new Map<string, number>();

  constructor(
    private readonly page: Page,
    seed: number,
  ) {
    this.pick = randomFrom(seed);
    page.on("request", (request) => {
      const route = /api\/(solve|ways|lookup)\?/.exec(request.url())?.[1];
      const fields = route && request.postDataJSON();
      // Practise looks up a painted cube, to have it as moves.
      if (!route || (route === "lookup" && fields.state)) return;
      this.latest[route] = fields;
      this.fresh.push(route);
    });
  }

  /** One of those that can be clicked, if there are any. */
  private async click(selector: string, tab?: string): Promise<void> {
    if (tab) await open(this.page, tab);
    const all = await this.page.locator(`:is(${selector}):visible:enabled`).all();
    await this.pick(all.slice(0, 6))?.click();
  }

  private async set(tab: string, id: string, values: string[]): Promise<void> {
    await open(this.page, tab);
    const [control, value] = [this.page.locator(`#${id}`), this.pick(values)];
    if (await control.isHidden()) return;
    const isMenu = await control.evaluate((own) => own.tagName === "SELECT");
    await (isMenu ? control.selectOption(value) : control.fill(value));
    await control.blur();
  }

  /** Each of these must be taken back by one Undo, if it changes what is drawn. */
  readonly changes: Record<string, () => Promise<void>> = {
    scramble: () => this.click("#scramble"),
    reset: () => this.click("#reset"),
    turn: () => this.click("#turns button, #holds button", "turn"),
    type: () =>
      this.set("solve", "scramble-text", ["R U2 F' L D B2", "Rw U x F2 D' M", "(UF UR UB)"]),
    stroke: async () => {
      await this.click("#brushes button", "paint");
      await sticker(this.page, this.pick(["UF", "FU", "RD"])).click();
    },
  };

  readonly others: Record<string, () => Promise<void>> = {
    solve: () => this.click("#solve", "solve"),
    method: () => this.set("solve", "method", ["cfop", "roux", "layer-by-layer", "fast", "m2"]),
    cross: () => this.set("solve", "cross", ["", "yellow", "red"]),
    step: () => this.click("#player button"),
    travel: () => this.click("#undo, #redo, #take-back"),
    recall: () => this.page.locator("#group-solving").press("e"),
    ways: () => this.click("#finding-ways .main", "practice"),
    way: () => this.click("#practice-results button", "practice"),
    "moves so far": () => this.set("practice", "so-far", ["", "x2 // inspection\nR U", "(F D)2"]),
    cycles: () => this.set("lookup", "cycles", ["UF-UR-UB", "UF-UB-UL", "T perm"]),
    lookup: () => this.click("#looking .main", "lookup"),
    result: () => this.click("#results .play", "lookup"),
    reload: async () => {
      const before = await facelets(this.page);
      await reload(this.page);
      await this.agree("reload", await facelets(this.page), before);
    },
  };

  private async agree(kind: string, shown: unknown, expected: unknown): Promise<void> {
    assert.deepEqual(shown, expected, kind);
    this.checked.set(kind, (this.checked.get(kind) ?? 0) + 1);
  }

  private async check(drawn: string): Promise<void> {
    const { page, latest } = this;
    const isShown = (id: string) => page.$eval(`#${id}`, (own: HTMLElement) => !own.hidden);
    const movesIn = async (selector: string) =>
      (await page.locator(`#steps .moves ${selector}`).allTextContents()).join(" ");
    const hasFailed = await page.isVisible("#message.error");
    for (const route of this.fresh.filter((one) => one !== "lookup" && !hasFailed)) {
      const { state, scramble = "", after = "" } = latest[route];
      await this.agree(`${route} sent`, drawn, await stateAfter(state, `${scramble}\n${after}`));
    }
    const hasLesson = await isShown("lesson");
    if (hasLesson && (await page.textContent("#lesson-title"))?.includes(": ")) {
      const left = await movesIn("span:not(.made)");
      await this.agree("solve shown", isSolved(await stateAfter(drawn, left)), true);
      const method = await page.locator("#method option:checked").textContent();
      await this.agree("method", (await page.textContent("#lesson-title"))?.split(":")[0], method);
    }
    if (await isShown("ways")) {
      const { scramble = "", after = "" } = latest.ways;
      const made = hasLesson && (await page.isHidden("#take-back")) ? await movesIn(".made") : "";
      await this.agree("ways shown", drawn, await stateAfter(undefined, `${scramble} ${made}`));
      await this.agree("ways asked", await page.inputValue("#so-far"), after);
    }
    if (await isShown("results"))
      await this.agree("lookup shown", await page.inputValue("#cycles"), latest.lookup.cycles);
  }

  /** Its name is added to the trail. */
  async act(trail: string[]): Promise<void> {
    const { page, changes, others } = this;
    const often = ["scramble", "solve", "solve", "ways", "ways", "way", "step", "lookup"];
    const name = this.pick([...Object.keys(changes), ...Object.keys(others), ...often]);
    trail.push(name);
    const before = await facelets(page);
    this.fresh = [];
    await (changes[name] ?? others[name])();
    await settled(page);
    const drawn = await facelets(page);
    await this.check(drawn);
    if (!(name in changes) || drawn === before) return;
    await page.click("#undo");
    await this.agree("undo", await facelets(page), before);
    // Most paintings are left undone, since nothing can be asked of them.
    if (name === "stroke" && this.pick([true, true, false])) return;
    await page.click("#redo");
    await this.agree("redo", await facelets(page), drawn);
  }
}

for (let seed = 1; seed <= WALKS; ++seed) {
  onPage(`on random walk ${seed}, the cube and the answers always agree`, "", async (page) => {
    const { scrambles } = run("scramble", "--seed", `walk ${seed}`, "--count", "20");
    await page.route(/api\/scramble/, (route) => route.fulfill({ json: { scrambles } }));
    const walker = new Walker(page, 7919 * seed);
    const trail: string[] = [];
    try {
      while (trail.length < STEPS) await walker.act(trail);
    } catch (cause) {
      throw new Error(`after ${trail.join(", ")}`, { cause });
    }
    for (const kind of ["solve sent", "ways sent", "solve shown", "ways shown", "undo"])
      assert.ok(walker.checked.has(kind), `the walk never came to check ${kind}`);
  });
}
