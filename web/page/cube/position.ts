// All that there is to know of the cube at one moment, as plain data that is never changed.

import type { Move } from "../common/replies";
import { inScheme } from "../drawing/palette";
import { type Puzzle, type State, isJump, spell } from "../drawing/puzzle";
import { Lesson, type Script, withoutJumps } from "./lesson";

/** Where the moves began: a state, and the same as text for the engine. */
export interface Start {
  readonly cycles: string;
  readonly permutation: State;
}

export interface Position {
  /** With none, the solved puzzle. */
  readonly start?: Start;
  readonly moves: string;
  /** So many of the moves are no longer listed. */
  readonly cleared?: number;
  readonly scheme: string;
  /** A colour for each place, while they make no possible cube. It stands for start and moves. */
  readonly painting?: readonly string[];
  /** A lesson that goes on from the moves, and how many of its own are made. */
  readonly script?: Script;
  readonly done?: number;
  /** Whether it only shows an algorithm, in place of the user's own puzzle. */
  readonly isLent?: boolean;
}

export const SOLVED: Position = { moves: "", scheme: "" };

/** Each script belongs to one start. */
const lessons = new WeakMap<Script, Lesson>();

export function lessonOf(puzzle: Puzzle, position: Position): Lesson | undefined {
  const { script } = position;
  if (!script) return undefined;
  const lesson =
    lessons.get(script) ?? new Lesson(puzzle, stateOf(puzzle, beforeLesson(position)), script);
  lessons.set(script, lesson);
  return lesson;
}

/** With those of the lesson that are made. */
export function movesOf(puzzle: Puzzle, position: Position): Move[] {
  const followed = lessonOf(puzzle, position)?.line.slice(0, position.done ?? 0) ?? [];
  return [...puzzle.moves(position.moves), ...followed];
}

export const stateOf = (puzzle: Puzzle, position: Position): State =>
  puzzle.after(position.start?.permutation ?? puzzle.solved, movesOf(puzzle, position));

export const coloursOf = (puzzle: Puzzle, position: Position): readonly string[] =>
  position.painting ??
  puzzle.colours(stateOf(puzzle, position)).map((face) => inScheme(position.scheme, face));

export function beforeLesson({ start, moves, cleared, scheme, painting }: Position): Position {
  return { start, moves, cleared, scheme, painting };
}

/** With any lesson left where it has got to. What came before a jump is not listed. */
export function asItStands(puzzle: Puzzle, position: Position): Position {
  const all = movesOf(puzzle, position);
  const hidden = withoutJumps(all.slice(0, all.findLastIndex(isJump) + 1)).length;
  return {
    ...beforeLesson(position),
    moves: spell(withoutJumps(all)),
    cleared: Math.max(position.cleared ?? 0, hidden),
  };
}
