// The view of one puzzle: in the address, for a reload or a link, and kept, for the next visit.

import { type Values, setValues, valuesIn } from "./common/controls";
import { keep, kept } from "./common/kept";
import type { Timeline } from "./cube/history";
import { hasCube, linkFieldsOf } from "./cube/link";
import type { Session } from "./cube/session";
import { restoreTastes, tastesOf } from "./cube/tastes";

interface SavedView {
  timeline: Timeline;
  controls: Values;
  tab: string;
}

/** So many steps of Undo, and of Redo, outlast a reload. */
const POSITIONS_SAVED = 30;
// Browsers refuse to have the address changed at every frame.
const SAVES_AT_ONCE = 20;
const MILLISECONDS_FOR_SAVE = 150;

export const lastPuzzle = (): string | undefined => kept("puzzle");

/** A menu whose options have yet to come has not lost its value. */
function controlValues(): Values {
  const waiting = [...document.querySelectorAll<HTMLElement>("[data-wanted]")];
  const wanted = waiting.map(({ id, dataset }): [string, string] => [id, dataset.wanted ?? ""]);
  return { ...valuesIn(document), ...Object.fromEntries(wanted) };
}

export function linkTo(session: Session, tab: string): string {
  const fields = {
    puzzle: session.puzzle.name,
    tab,
    ...tastesOf(session),
    ...controlValues(),
    ...linkFieldsOf(session.position),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(given).toString()}`;
}

export class Saver {
  /** When the saves so far will have been paid for. */
  private paidAt = 0;
  private timer?: number;

  /** `view` gives the session and its tab, or nothing while a puzzle is loading. */
  constructor(private readonly view: () => [Session, string] | undefined) {
    addEventListener("beforeunload", () => this.timer !== undefined && this.save());
  }

  save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const [session, tab = ""] = this.view() ?? [];
    if (!session) return;
    const timeline = session.history.near(POSITIONS_SAVED);
    keep("puzzle", session.puzzle.name);
    keep(`view/${session.puzzle.name}`, { timeline, controls: controlValues(), tab });
    const link = linkTo(session, tab);
    if (link === location.hash) return;
    history.replaceState(null, "", link);
    this.paidAt = Math.max(this.paidAt, performance.now()) + MILLISECONDS_FOR_SAVE;
  }

  /** At once, so that a reload loses nothing, unless changes are coming very fast. */
  saveSoon(): void {
    if (this.paidAt < performance.now() + SAVES_AT_ONCE * MILLISECONDS_FOR_SAVE) this.save();
    else this.timer ??= setTimeout(() => this.save(), MILLISECONDS_FOR_SAVE);
  }
}

/** Returns the tab that was open, or nothing on a first visit. */
export function restoreSaved(session: Session, link: Values): string | undefined {
  const saved = kept<SavedView>(`view/${session.puzzle.name}`);
  restoreTastes(session, link);
  setValues(document, hasCube(link) ? link : { ...saved?.controls, ...link });
  if (saved) Object.assign(session.history, saved.timeline);
  session.jump(session.done);
  return saved?.tab;
}
