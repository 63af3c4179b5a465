import type { Move, Solution } from "./api";
import type { Puzzle, State } from "./puzzle";

export interface Step {
  stage: string;
  name: string;
  moves: string;
  process?: number;
}

export const labelOf = (step: Step): string =>
  step.name.startsWith(step.stage) ? step.name : `${step.stage}: ${step.name}`;

export type Unit = "move" | "piece" | "stage" | "all";

/** A string to follow, in named steps. `done` counts the moves made so far. */
export class Lesson {
  readonly line: Move[];
  /** Where each step ends in the line. */
  readonly ends: number[] = [];
  /**
   * For each step, the pieces that it puts in place for good, or else those that it changes, unless
   * that is most of them.
   */
  private readonly placed: (Set<number> | undefined)[];
  done = 0;

  constructor(
    puzzle: Puzzle,
    start: State,
    readonly title: string,
    readonly steps: Step[],
  ) {
    const parts = steps.map((step) => puzzle.moves(step.moves));
    this.line = parts.flat();
    const states = [start];
    for (const part of parts) {
      this.ends.push((this.ends.at(-1) ?? 0) + part.length);
      states.push(puzzle.after(states[states.length - 1], part));
    }
    const changedFrom = (first: number, last: number): Set<number> => {
      const varies = (sticker: number): boolean =>
        states.slice(first, last + 1).some((state) => state[sticker] !== states[last][sticker]);
      return new Set(puzzle.solved.filter(varies).map((sticker) => puzzle.stickers[sticker].piece));
    };
    this.placed = steps.map((_, step) => {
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

/**
 * Stages on the inverse scramble, and insertions, are not made in their order, so then the whole
 * line is one step.
 */
export function stepsOf(solution: Solution): { hold: string; steps: Step[] } {
  if (solution.stages.some((stage) => stage.inverse ?? stage.insertion)) {
    const name = solution.stages
      .map((stage) => stage.name + (stage.inverse ? " (on the inverse)" : ""))
      .join(", ");
    return { hold: "", steps: [{ stage: "whole solution", name, moves: solution.solution }] };
  }
  const steps = solution.stages.flatMap((stage) =>
    stage.steps.map((step) => ({ ...step, stage: stage.name })),
  );
  return { hold: solution.hold, steps };
}
