// A string to follow on the cube, in named steps.

import type { Values } from "../common/controls";
import type { Move } from "../common/replies";
import { type Jump, type Puzzle, type State, isJump, isRotation } from "../drawing/puzzle";

export interface Step {
  stage: string;
  name: string;
  moves: string;
  /** Where it is made, if not on the puzzle as the last step left it. */
  side?: "inverse" | "afresh";
  // For a step of a person's:
  words?: string;
  case?: string;
  /** That it is for, by their homes. */
  pieces?: string[];
}

/** A lesson as plain data. */
export interface Script {
  title: string;
  steps: Step[];
  /** Needed only if some step has a side. */
  scramble?: string;
  // For a solve:
  /** The values of the controls that asked for it. */
  choices?: Values;
  remark?: string;
  writeUp?: string;
  link?: string;
  memo?: { pieces: string; buffer: string; letters: string }[];
  /** A blindfold letter for each place. */
  letters?: string[];
}

export const withoutJumps = (moves: readonly Move[]): Move[] =>
  moves.flatMap((move) => (isJump(move) ? move.parts : [move]));

function jumpBy(puzzle: Puzzle, name: string, parts: Move[]): Jump {
  const permutation = puzzle.after(puzzle.solved, parts);
  return { name, written: name, inverse: name, lengths: [0, 0, 0], permutation, parts };
}

export const undoneBy = (puzzle: Puzzle, move: Move): Move =>
  isJump(move) ? jumpBy(puzzle, move.name, puzzle.undoing(move.parts)) : puzzle.move(move.inverse);

export const countTurns = (moves: readonly Move[]): number =>
  moves.filter((move) => !isRotation(move)).length;

/** Each step's moves, after a jump to where it is made. */
function partsOf(puzzle: Puzzle, steps: Step[], scramble: Move[]): Move[][] {
  // What would take a solved puzzle to the one that is shown.
  let shown = scramble;
  let isOnInverse = false;
  return steps.map(({ moves, side }) => {
    const back = puzzle.undoing(shown);
    const switches = (side === "inverse") !== isOnInverse;
    const start = side === "afresh" ? scramble : switches ? back : undefined;
    const own = puzzle.moves(moves);
    shown = [...(start ?? shown), ...own];
    isOnInverse = side === "inverse";
    return start
      ? [jumpBy(puzzle, side === "afresh" ? "↺" : "⇄", [...back, ...start]), ...own]
      : own;
  });
}

export const labelOf = (step: Step): string =>
  (step.pieces || step.name.startsWith(step.stage) ? step.name : `${step.stage}: ${step.name}`) +
  (step.side === "inverse" ? ", on the inverse" : "");

export type Unit = "move" | "piece" | "stage" | "all";

/** A script, worked out on a puzzle. `done` always counts the moves of its line that are made. */
export class Lesson {
  readonly parts: Move[][];
  readonly line: Move[];
  /** Where each step ends in the line. */
  readonly ends: number[] = [];
  /** Before each step, and after the last. */
  readonly states: State[];
  /** For each step, the pieces to look at, unless that is most of them. */
  readonly lit: (Set<number> | undefined)[];

  constructor(
    private readonly puzzle: Puzzle,
    start: State,
    readonly script: Script,
  ) {
    this.parts = partsOf(puzzle, script.steps, puzzle.moves(script.scramble ?? ""));
    this.line = this.parts.flat();
    this.states = [start];
    for (const [step, part] of this.parts.entries()) {
      this.ends.push(this.startOf(step) + part.length);
      this.states.push(puzzle.after(this.states[step], part));
    }
    this.lit = script.steps.map(({ pieces }, step) => {
      if (pieces?.length === 0 || this.line.some(isJump)) return undefined;
      const named = pieces && new Set(pieces.map((name) => puzzle.data.pieces.indexOf(name)));
      // A blindfold step is for the whole cube, and is better told by what it changes.
      return [named ?? this.placedBy(step), this.changedFrom(step, step + 1)].find(
        ({ size }) => size > 0 && 2 * size <= puzzle.data.pieces.length,
      );
    });
  }

  private changedFrom(first: number, last = this.states.length - 1): Set<number> {
    const { puzzle, states } = this;
    const varies = (sticker: number): boolean =>
      states.slice(first, last + 1).some((state) => state[sticker] !== states[last][sticker]);
    return new Set(puzzle.solved.filter(varies).map((sticker) => puzzle.stickers[sticker].piece));
  }

  /** The pieces that it puts in place for good. */
  private placedBy(step: number): Set<number> {
    const unsettled = this.changedFrom(step + 1);
    return new Set([...this.changedFrom(step)].filter((piece) => !unsettled.has(piece)));
  }

  startOf(step: number): number {
    return this.ends[step - 1] ?? 0;
  }

  /** The step that the next move belongs to; -1 at the end. */
  stepAt(done: number): number {
    return this.ends.findIndex((end) => end > done);
  }

  /** The puzzle as it is held for a step, once its opening rotations are made. */
  heldFor(step: number): State {
    const part = this.parts[step];
    const firstTurn = part.findIndex((move) => !isRotation(move));
    return this.puzzle.after(this.states[step], firstTurn < 0 ? part : part.slice(0, firstTurn));
  }

  /** Where one unit forward or back leads. */
  stop(done: number, unit: Unit, forward: boolean): number {
    const { steps } = this.script;
    const endsUnit = (step: number): boolean =>
      unit === "piece" || (unit === "stage" && steps[step].stage !== steps.at(step + 1)?.stage);
    const stops =
      unit === "move" ? [...this.line.keys()] : this.ends.filter((_, step) => endsUnit(step));
    return forward
      ? (stops.find((stop) => stop > done) ?? this.line.length)
      : (stops.findLast((stop) => stop < done) ?? 0);
  }
}
