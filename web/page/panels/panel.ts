import type { Session } from "../cube/session";

/** One tab of the page. It is set up once, and always asks `current` for the session. */
export interface Panel {
  /** After the puzzle is changed, and before its controls get their values back. */
  reset?(): void;
  /** After the cube or any control has changed. */
  refresh?(): void;
  enter?(): void | Promise<void>;
  leave?(): void;
  /** A sticker was clicked while this tab was open. */
  pick?(place: number): void | Promise<void>;
}

export type Current = () => Session;

/** Opens a tab, and with `puzzle` goes over to that one first. */
export type Navigate = (tab: string, puzzle?: string) => Promise<void>;
