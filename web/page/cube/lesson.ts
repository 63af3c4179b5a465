import { type Puzzle, type State, isRotation } from "./puzzle";
import type { Move } from "./replies";

export interface Step {
  stage: string;
  name: string;
  moves: string;
  process?: string;
  /** Where it is made, if not on the puzzle as the last step left it. */
  side?: "inverse" | "afresh";
}

/** A change of side, or a fresh start: to the eye a leap, and to the engine these moves. */
interface Jump extends Move {
  parts: Move[];
}

export const isJump = (move: Move): move is Jump => "parts" in move;

export const withoutJumps = (moves: readonly Move[]): Move[] =>
  moves.flatMap((move) => (isJump(move) ? move.parts : [move]));

function jumpBy(puzzle: Puzzle, name: string, parts: Move[]): Jump {
  const permutation = puzzle.after(puzzle.solved, parts);
  return { name, inverse: name, lengths: [0, 0, 0], permutation, parts };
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
  (step.name.startsWith(step.stage) ? step.name : `${step.stage}: ${step.name}`) +
  (step.side === "inverse" ? ", on the inverse" : "");

export type Unit = "move" | "piece" | "stage" | "all";

/** A string to follow, in named steps. `done` counts the moves made so far. */
export class Lesson {
  readonly parts: Move[][];
  readonly line: Move[];
  /** Where each step ends in the line. */
  readonly ends: number[] = [];
  /**
   * For each step, the pieces that it puts in place for good, or else those that it changes, unless
   * that is most of them.
   */
  private readonly placed: (Set<number> | undefined)[];
  done = 0;

  /** `scramble` is needed only if some step has a side. */
  constructor(
    puzzle: Puzzle,
    start: State,
    readonly title: string,
    readonly steps: Step[],
    readonly scramble: string,
  ) {
    this.parts = partsOf(puzzle, steps, puzzle.moves(scramble));
    this.line = this.parts.flat();
    const states = [start];
    for (const part of this.parts) {
      this.ends.push((this.ends.at(-1) ?? 0) + part.length);
      states.push(puzzle.after(states[states.length - 1], part));
    }
    const changedFrom = (first: number, last: number): Set<number> => {
      const varies = (sticker: number): boolean =>
        states.slice(first, last + 1).some((state) => state[sticker] !== states[last][sticker]);
      return new Set(puzzle.solved.filter(varies).map((sticker) => puzzle.stickers[sticker].piece));
    };
    this.placed = steps.map((_, step) => {
      if (this.line.some(isJump)) return undefined;
      const unsettled = changedFrom(step + 1, steps.length);
      const settling = [...changedFrom(step, steps.length)].filter(
        (piece) => !unsettled.has(piece),
      );
      const pieces = settling.length > 0 ? new Set(settling) : changedFrom(step, step + 1);
      return 2 * pieces.size <= puzzle.data.pieces.length ? pieces : undefined;
    });
  }

  /** The step that the next move belongs to; -1 at the end. */
  get current(): number {
    return this.ends.findIndex((end) => end > this.done);
  }

  get highlighted(): Set<number> | undefined {
    return this.placed[this.current];
  }

  /** Where one unit forward or back leads. */
  stop(unit: Unit, forward: boolean): number {
    const endsUnit = (step: number): boolean =>
      unit === "piece" ||
      (unit === "stage" && this.steps[step].stage !== this.steps.at(step + 1)?.stage);
    const stops =
      unit === "move" ? [...this.line.keys()] : this.ends.filter((_, step) => endsUnit(step));
    return forward
      ? (stops.find((stop) => stop > this.done) ?? this.line.length)
      : (stops.findLast((stop) => stop < this.done) ?? 0);
  }
}
