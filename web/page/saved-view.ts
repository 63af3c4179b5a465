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

export function saveView(session: Session, tab: string): void {
  const timeline = session.history.near(POSITIONS_SAVED);
  keep("puzzle", session.puzzle.name);
  keep(`view/${session.puzzle.name}`, { timeline, controls: controlValues(), tab });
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
