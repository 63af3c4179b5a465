// The Electronic Cube's keys, and a few more.

import { dropRequests } from "./common/api";
import { type Action, attempt, menu, say } from "./common/dom";
import { paste, printLastLayer, scramble } from "./cube/changes";
import type { Unit } from "./cube/lesson";
import type { Current, Navigate } from "./panels/panel";
import { recall } from "./panels/past-solves";
import { solve } from "./panels/solve-panel";
import { HOLDS } from "./panels/turn-panel";
import { waitAfter } from "./panels/tutor";

const TYPES_TEXT =
  "input:not([type=checkbox], [type=radio], [type=color], [type=range], [type=file]), textarea";

/** A menu keeps its arrows, but not letters, which would choose from it unseen. */
function isForControl(target: Element, key: string): boolean {
  if (target.matches(TYPES_TEXT) || target.closest("dialog")) return true;
  if (key === " ") return target.matches("button, input, select, summary");
  return key.length > 1 && target.matches("input, select");
}

export function listenToKeys(current: Current, navigate: Navigate): void {
  let prefix = "";
  const toggleWait = (unit: Unit): void => {
    menu("wait").value = waitAfter() === unit ? "all" : unit;
    say(`Play will wait after ${menu("wait").selectedOptions[0].text}.`);
    current().changed();
  };
  const step = (forward: boolean): void =>
    current().step(waitAfter() === "all" ? "move" : waitAfter(), forward);
  const commands: Record<string, Action | undefined> = {
    w: () => toggleWait("piece"),
    1: () => toggleWait("move"),
    s: async () => {
      await navigate("solve");
      if ((await solve(current())) && waitAfter() === "all") await current().play("all");
    },
    " ": () => current().play(waitAfter()),
    ArrowRight: () => step(true),
    ArrowLeft: () => step(false),
    p: () => printLastLayer(current()),
    e: () => recall(current()),
    c: () => current().clear(),
    z: () => current().travel(-1),
    y: () => current().travel(1),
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
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === "Shift" || event.defaultPrevented || isForControl(target, event.key)) return;
    if (isShortcut && !/^[zy]$/.test(event.key)) return;
    if (target.matches("select")) event.preventDefault();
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
      attempt(() => paste(current(), text, true));
  });
}
