import { capitalised } from "./wording";

type Attributes = Record<string, string | number>;
type Child = Node | string | false | undefined;

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** Strings among the children become text, never markup. `false` is no child. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const box = (id: string): HTMLElement => byId(id, HTMLElement);
export const field = (id: string): HTMLInputElement => byId(id, HTMLInputElement);
export const area = (id: string): HTMLTextAreaElement => byId(id, HTMLTextAreaElement);
export const menu = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);

export function say(text: string, isError = false): void {
  box("message").textContent = capitalised(text);
  box("message").classList.toggle("error", isError);
}

export type Action = () => void | Promise<void>;

/** Ends work that the user no longer wants. It is no fault, and often needs no remark. */
export class Dropped extends Error {}

/** Runs something that the user asked for, and shows what goes wrong. */
export function attempt(action: Action): void {
  say("");
  new Promise<void>((resolve) => resolve(action())).catch((error: unknown) => {
    const message = error instanceof Error ? error.message : String(error);
    if (message === "") return;
    say(message, !(error instanceof Dropped));
  });
}

export function button(
  label: string,
  action: Action,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", () => attempt(action));
  return made;
}

/** For a button's click, a form's submission or a field's change. */
export function on(id: string, action: Action): void {
  const target = box(id);
  const kind =
    target instanceof HTMLFormElement
      ? "submit"
      : target instanceof HTMLButtonElement
        ? "click"
        : "change";
  target.addEventListener(kind, (event) => {
    event.preventDefault();
    attempt(action);
  });
}

/** A double click is one click, but on buttons that people press again and again. */
export function ignoreSecondClicks(): void {
  const ignore = (event: MouseEvent): void => {
    const target = (event.target as Element).closest("button");
    if (event.detail < 2 || !target || target.closest(".repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", ignore, { capture: true });
}

export const count = (number: number): string => number.toLocaleString("en");

export const counted = (number: number, one: string, many = `${one}s`): string =>
  `${count(number)} ${number === 1 ? one : many}`;

export function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const inSeconds = (seconds?: number): string | undefined =>
  seconds === undefined ? undefined : `${seconds.toFixed(2)} s`;

/** For an image. The server's SVG is never made part of the page. */
export const addressOf = (picture: string): string =>
  `data:image/svg+xml,${encodeURIComponent(picture)}`;

export const joined = (remarks: (string | false | undefined)[]): string =>
  remarks.filter(Boolean).join(" · ");

export const inWords = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

export function table(headings: string[], rows: Child[][]): HTMLTableElement {
  return html(
    "table",
    {},
    html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading))),
    ...rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell)))),
  );
}
