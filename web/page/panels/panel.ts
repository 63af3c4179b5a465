import type { Session } from "./session";

/** One tab of the page. It is set up once, and always asks `current` for the session. */
export interface Panel {
  /** After the puzzle is changed. */
  reset?(): void;
  /** After anything about the session changes. */
  refresh?(): void;
  enter?(): void | Promise<void>;
  leave?(): void;
  /** A sticker was clicked while this tab was open. */
  pick?(place: number): void | Promise<void>;
}

export type Current = () => Session;
