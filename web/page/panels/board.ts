// The cases of a set or a sheet: as pictures, a page at a time, or as a grid of letter pairs.

import { ask } from "./api";
import { attempt, button, count, counted, html, setOptions } from "./dom";
import type { Current } from "./panel";
import { playButton } from "./playable";

export interface Case {
  name: string;
  cycles: string;
  strings: { spelling: string; remark: string }[];
  chosen: number;
}

const CASES_ON_PAGE = 48;
const PICTURES = "pictures";
const LETTER_GRID = "letter grid";

/** The two targets in a name like UF-UB-RD (AO), each with its letter if it has one. */
function targetsOf({ name }: Case): [first: string, second: string] | undefined {
  const match = /^\w+-(\w+)-(\w+)(?: \((.)(.)\))?$/u.exec(name);
  const label = (sticker: string, letter?: string): string =>
    letter ? `${letter} (${sticker})` : sticker;
  return match ? [label(match[1], match[3]), label(match[2], match[4])] : undefined;
}

const isOneBuffersCycles = (cases: Case[]): boolean =>
  cases.every(targetsOf) && new Set(cases.map(({ name }) => name.split("-")[0])).size === 1;

export class Board {
  cases: Case[] = [];
  private set?: string;
  private page = 0;
  private readonly filter = html("input", { type: "search", placeholder: "a name or moves" });
  private readonly layout = html("select");
  private readonly pager = html("div", { class: "row repeats unprinted" });
  private readonly body = html("div", { class: "board" });

  /** With `canChoose`, one string of each case is picked. */
  constructor(
    private readonly holder: HTMLElement,
    private readonly current: Current,
    private readonly canChoose: boolean,
  ) {
    const controls = html(
      "div",
      { class: "row unprinted" },
      html("label", { class: "wide" }, "Filter", this.filter),
      html("label", {}, "Show as", this.layout),
      button("Print", () => this.print()),
    );
    holder.append(controls, this.body, this.pager);
    holder.hidden = true;
    for (const control of [this.filter, this.layout])
      control.addEventListener("input", () => attempt(() => this.turnTo(0)));
  }

  /** A built-in `set` greys out in the pictures what it ignores. */
  show(cases: Case[], set?: string): Promise<void> {
    [this.cases, this.set, this.filter.value] = [cases, set, ""];
    this.holder.hidden = cases.length === 0;
    setOptions(this.layout, isOneBuffersCycles(cases) ? [LETTER_GRID, PICTURES] : [], LETTER_GRID);
    return this.turnTo(0);
  }

  private get passing(): Case[] {
    const wanted = this.filter.value.trim().toLowerCase();
    return this.cases.filter(({ name, strings }) =>
      [name, ...strings.map((one) => one.spelling)].some((text) =>
        text.toLowerCase().includes(wanted),
      ),
    );
  }

  private async turnTo(page: number): Promise<void> {
    this.page = page;
    const { passing } = this;
    if (this.layout.value === LETTER_GRID) {
      this.pager.replaceChildren(counted(passing.length, "case"));
      return this.showGrid(passing);
    }
    const first = page * CASES_ON_PAGE;
    const shown = passing.slice(first, first + CASES_ON_PAGE);
    const turn = async (step: number): Promise<void> => {
      await this.turnTo(page + step);
      this.holder.scrollIntoView();
      this.filter.focus({ preventScroll: true });
    };
    const range = `${count(first + 1)} to ${count(first + shown.length)} of `;
    this.pager.replaceChildren(
      ...(page > 0 ? [button("Previous page", () => turn(-1))] : []),
      `${shown.length < passing.length ? range : ""}${counted(passing.length, "case")}`,
      ...(first + shown.length < passing.length ? [button("Next page", () => turn(1))] : []),
    );
    await this.showCards(this.body, shown);
  }

  private async print(): Promise<void> {
    if (this.layout.value === LETTER_GRID) return print();
    await this.showCards(this.body, this.passing);
    addEventListener("afterprint", () => attempt(() => this.turnTo(this.page)), { once: true });
    print();
  }

  private card(one: Case, picture: HTMLElement, onChoice?: () => void): HTMLElement {
    const group = crypto.randomUUID();
    const strings = one.strings.map(({ spelling, remark }, index) => {
      const words = [html("span", { class: "moves" }, spelling), " ", html("small", {}, remark)];
      const play = playButton(this.current(), one.name, spelling, true);
      if (!this.canChoose) return html("li", {}, html("div", {}, ...words), play);
      const choice = html("input", { type: "radio", name: group });
      choice.checked = index === one.chosen;
      choice.addEventListener("change", () => {
        one.chosen = index;
        onChoice?.();
      });
      return html("li", {}, html("label", {}, choice, html("div", {}, ...words)), play);
    });
    const lack =
      strings.length === 0 ? [html("li", { class: "error" }, "No string was found.")] : [];
    return html(
      "article",
      {},
      picture,
      html("div", {}, html("h3", {}, one.name), html("ul", {}, ...strings, ...lack)),
    );
  }

  private async showCards(into: HTMLElement, cases: Case[], onChoice?: () => void): Promise<void> {
    const images = cases.map(({ cycles }) => html("img", { alt: cycles }));
    const cards = cases.map((one, index) => this.card(one, images[index], onChoice));
    into.replaceChildren(html("div", { class: "cards" }, ...cards));
    for (let first = 0; first < cases.length; first += CASES_ON_PAGE) {
      const cycles = cases.slice(first, first + CASES_ON_PAGE).map((one) => one.cycles);
      const fields = {
        puzzle: this.current().puzzle.name,
        set: this.set,
        cycles: cycles.join("\n"),
      };
      const { pictures } = await ask("pictures", fields, { purpose: this.holder.id });
      pictures.forEach((picture, index) => {
        images[first + index].src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
      });
    }
    await Promise.all(images.map((image) => image.decode()));
  }

  /** The first target is in the columns, as in exported sheets. A cell opens its case. */
  private showGrid(cases: Case[]): void {
    const detail = html("div", { class: "unprinted" });
    const cellOf = (one?: Case): HTMLElement => {
      if (!one) return html("td");
      const spelt = (): string => one.strings.at(one.chosen)?.spelling ?? "none";
      const open = async (): Promise<void> => {
        await this.showCards(detail, [one], () => (made.textContent = spelt()));
        detail.querySelector<HTMLElement>(":checked, button")?.focus();
      };
      const made = button(spelt(), open, { class: "link", title: one.name });
      return html("td", {}, made);
    };
    const byTargets = new Map(cases.map((one) => [String(targetsOf(one)), one]));
    const [columns, rows] = [0, 1].map((which) =>
      [...new Set(cases.map((one) => targetsOf(one)?.[which] ?? ""))].sort(),
    );
    const heading = (text: string, scope: string): HTMLElement => html("th", { scope }, text);
    const grid = html(
      "table",
      {},
      html("tr", {}, html("td"), ...columns.map((column) => heading(column, "col"))),
      ...rows.map((row) =>
        html(
          "tr",
          {},
          heading(row, "row"),
          ...columns.map((column) => cellOf(byTargets.get(String([column, row])))),
        ),
      ),
    );
    this.body.replaceChildren(detail, html("div", { class: "letter-grid" }, grid));
  }
}
