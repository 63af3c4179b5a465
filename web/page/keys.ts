// The Electronic Cube's keys, and a few more.

import { dropRequests } from "./api";
import { type Action, attempt, say } from "./dom";
import type { Unit } from "./lesson";
import type { Current } from "./panel";
import { solve } from "./solve-panel";
import { HOLDS, paste, printLastLayer, scramble } from "./turn-panel";

const TYPES_TEXT = "input:not([type=checkbox], [type=color]), select, textarea";

export function listenToKeys(current: Current, openTab: (tab: string) => Promise<void>): void {
  let prefix = "";
  const waitAfter = (unit: Unit): void => {
    const session = current();
    session.waitAfter = session.waitAfter === unit ? "all" : unit;
    say(
      session.waitAfter === "all"
        ? "A solve will not wait."
        : `A solve will wait after each ${unit}.`,
    );
    session.changed();
  };
  const step = (forward: boolean): void =>
    current().step(current().waitAfter === "all" ? "move" : current().waitAfter, forward);
  const commands: Record<string, Action | undefined> = {
    w: () => waitAfter("piece"),
    1: () => waitAfter("move"),
    s: async () => {
      await openTab("solve");
      if ((await solve(current())) && current().waitAfter === "all") await current().play();
    },
    " ": () => current().play(),
    ArrowRight: () => step(true),
    ArrowLeft: () => step(false),
    p: () => printLastLayer(current()),
    e: () => current().recall(),
    c: () => current().clear(),
    z: () => current().undo(),
    x: () => scramble(current()),
  };
  const actionFor = (before: string, key: string): Action | undefined => {
    const turn =
      (name: string): Action =>
      () =>
        current().make([current().puzzle.move(name)]);
    const hold = HOLDS[key];
    if (before === "o") return hold && turn(hold.move);
    if (/^[ufbrld]$/.test(key)) return turn(key.toUpperCase() + (before === "a" ? "'" : before));
    return /^[a2o]$/.test(key) ? () => void (prefix = key) : commands[key];
  };

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") dropRequests("Cancelled.");
    const target = event.target as Element;
    const isTaken =
      target.matches(TYPES_TEXT) || (event.key === " " && target.matches("button, input, summary"));
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.key === "Shift" ||
      event.defaultPrevented ||
      isTaken
    )
      return;
    const before = prefix;
    prefix = "";
    const action = actionFor(before, event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (!action) return;
    event.preventDefault();
    attempt(action);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !(event.target as Element).matches(TYPES_TEXT))
      attempt(() => paste(current(), text));
  });
}
