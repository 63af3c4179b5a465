// The cases of a set or a sheet: as pictures, a page at a time, or as a grid of letter pairs.

import { ask } from "../common/api";
import { addressOf, attempt, button, count, counted, html } from "../common/dom";
import type { ImportBad } from "../common/replies";
import { type About, type Case, isOneBuffersCycles, targetsOf } from "./cases";
import { letterGrid } from "./letter-grid";
import type { Current } from "./panel";
import { playButton } from "./playable";

interface Owner {
  /** If it is given, one string of each case is picked. */
  onChoice?(name: string, spelling: string): void;
  editorOf?(bad: ImportBad): HTMLElement;
}

const CASES_ON_PAGE = 48;
/** The browser's own Print cannot wait for pictures, so these many are fetched beforehand. */
const PICTURES_KEPT_READY = 1000;

export class Board {
  cases: Case[] = [];
  private about: About = { title: "" };
  private page = 0;
  private pictures = new Map<Case, HTMLImageElement>();
  private readonly filter = html("input", { type: "search", placeholder: "a name or moves" });
  private readonly onlyBad = html("input", { type: "checkbox" });
  private readonly layout = html(
    "select",
    {},
    html("option", {}, "letter grid"),
    html("option", {}, "pictures"),
  );
  private readonly pager = html("div", { class: "row repeats unprinted" });
  private readonly body = html("div", { class: "board" });

  constructor(
    private readonly holder: HTMLElement,
    private readonly current: Current,
    private readonly owner: Owner,
  ) {
    const controls = html(
      "div",
      { class: "row unprinted" },
      html("label", { class: "wide" }, "Filter", this.filter),
      html("label", {}, "Show as", this.layout),
      button("Print", async () => {
        if (!this.isGrid) await this.fetchPictures(this.passing);
        print();
      }),
      html("label", { class: "inline" }, this.onlyBad, "Only bad cells"),
    );
    holder.append(controls, this.body, this.pager);
    for (const control of [this.filter, this.layout, this.onlyBad])
      control.addEventListener("input", () => attempt(() => this.turnTo(0)));
    const isPaged = (): boolean => !holder.closest("[hidden]") && !this.isGrid;
    addEventListener("beforeprint", () => {
      if (isPaged()) this.body.replaceChildren(this.cardsOf(this.passing));
    });
    addEventListener("afterprint", () => {
      if (isPaged()) attempt(() => this.turnTo(this.page));
    });
  }

  /** A set or sheet that is shown again keeps its place. */
  async show(cases: Case[], about: About): Promise<void> {
    if (about.title !== this.about.title) [this.filter.value, this.page] = ["", 0];
    [this.cases, this.about, this.pictures] = [cases, about, new Map<Case, HTMLImageElement>()];
    const hasBad = cases.some(({ bad }) => bad);
    this.onlyBad.checked &&= hasBad;
    this.onlyBad.parentElement?.toggleAttribute("hidden", !hasBad);
    this.layout.parentElement?.toggleAttribute("hidden", !isOneBuffersCycles(cases));
    const { scrollLeft = 0, scrollTop = 0 } = this.body.querySelector(".letter-grid") ?? {};
    const turning = this.turnTo(CASES_ON_PAGE * this.page < this.passing.length ? this.page : 0);
    this.body.querySelector(".letter-grid")?.scrollTo(scrollLeft, scrollTop);
    await turning;
    if (!this.isGrid) await this.fetchPictures(cases.slice(0, PICTURES_KEPT_READY));
  }

  private get isGrid(): boolean {
    return this.layout.selectedIndex === 0 && !this.layout.parentElement?.hidden;
  }

  private get passing(): Case[] {
    const wanted = this.filter.value.trim().toLowerCase();
    return this.cases.filter(
      ({ name, strings, bad }) =>
        (bad || !this.onlyBad.checked) &&
        [name, ...strings.map((one) => one.spelling)].some((text) =>
          text.toLowerCase().includes(wanted),
        ),
    );
  }

  private async turnTo(page: number): Promise<void> {
    this.page = page;
    const { passing } = this;
    if (this.isGrid) {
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
    this.body.replaceChildren(this.cardsOf(shown));
    await this.fetchPictures(shown);
  }

  private pictureOf(one: Case): HTMLImageElement {
    const picture = this.pictures.get(one) ?? html("img", { alt: "" });
    this.pictures.set(one, picture);
    return picture;
  }

  private async fetchPictures(cases: Case[]): Promise<void> {
    const { about, pictures: own } = this;
    const puzzle = this.current().puzzle.name;
    const lacking = cases
      .filter((one) => one.strings.length > 0 || one.lack)
      .filter((one) => !this.pictureOf(one).src);
    for (let first = 0; first < lacking.length; first += CASES_ON_PAGE) {
      const some = lacking.slice(first, first + CASES_ON_PAGE);
      const cycles = some.map((one) => one.cycles).join("\n");
      const fields = { puzzle, set: about.set, sheet: about.sheet, cycles };
      const { pictures } = await ask("pictures", fields, { quietly: true });
      if (own !== this.pictures) return;
      const decoding = some.map((one, index) => {
        const src = addressOf(pictures[index]);
        return Object.assign(this.pictureOf(one), { src, alt: one.cycles }).decode();
      });
      await Promise.allSettled(decoding);
    }
  }

  private card(one: Case, onChoice?: () => void): HTMLElement {
    const group = crypto.randomUUID();
    const strings = one.strings.map(({ spelling, remark }, index) => {
      const words = [html("span", { class: "moves" }, spelling), " ", html("small", {}, remark)];
      const play = playButton(this.current(), one.name, spelling, true);
      if (!this.owner.onChoice) return html("li", {}, html("div", {}, ...words), play);
      const choice = html("input", { type: "radio", name: group });
      choice.checked = index === one.chosen;
      choice.addEventListener("change", () => {
        one.chosen = index;
        this.owner.onChoice?.(one.name, spelling);
        onChoice?.();
      });
      return html("li", {}, html("label", {}, choice, html("div", {}, ...words)), play);
    });
    const bad = (one.bad ?? []).map((cell) => this.owner.editorOf?.(cell));
    const list = html("ul", {}, ...strings, one.lack && html("li", { class: "hint" }, one.lack));
    return html(
      "article",
      one.bad ? { class: "bad" } : {},
      this.pictureOf(one),
      html("div", {}, html("h3", {}, one.name), list, ...bad),
    );
  }

  private cardsOf(cases: Case[], onChoice?: () => void): HTMLElement {
    return html("div", { class: "cards" }, ...cases.map((one) => this.card(one, onChoice)));
  }

  /** A good cell opens its case above the grid, and a bad one is corrected where it is. */
  private showGrid(cases: Case[]): void {
    const detail = html("div", { class: "unprinted" });
    const goodCell = (one: Case): HTMLElement => {
      const spelt = (): string => one.strings.at(one.chosen ?? 0)?.spelling ?? "none";
      const open = async (): Promise<void> => {
        detail.replaceChildren(this.cardsOf([one], () => (made.textContent = spelt())));
        detail.querySelector<HTMLElement>(":checked, button")?.focus();
        await this.fetchPictures([one]);
      };
      const made = button(spelt(), open, { class: "link", title: one.name });
      return html("td", {}, made);
    };
    const badCell = (bad: ImportBad): HTMLElement => {
      const open = (): void => {
        cell.replaceChildren(this.owner.editorOf?.(bad) ?? "");
        cell.querySelector("input")?.focus();
      };
      const made = button(`⚠ ${bad.text}`, open, { class: "link", title: bad.message });
      const cell = html("td", { class: "bad" }, made);
      return cell;
    };
    const grid = letterGrid(cases, this.about, (one) =>
      one.bad ? badCell(one.bad[0]) : goodCell(one),
    );
    this.body.replaceChildren(detail, this.cardsOf(cases.filter((one) => !targetsOf(one))), grid);
  }
}
