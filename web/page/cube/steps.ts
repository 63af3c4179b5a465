// Turns the engine's answers into the steps of a lesson.

import type { Step } from "./lesson";
import type { InsertionMade, SolveResult } from "../common/replies";

/** From the scramble again: the skeleton up to the place, the inserted moves, and the rest. */
export function stepsOfInsertion(stage: string, insertion: InsertionMade): Step[] {
  const { skeleton, position, moves, leaves, cancels } = insertion;
  const words = skeleton.split(" ");
  const steps: Step[] = [
    {
      stage,
      name: "from the scramble again",
      moves: words.slice(0, position).join(" "),
      side: "afresh",
    },
    { stage, name: `insert for ${leaves}, cancelling ${cancels}`, moves },
    { stage, name: "the rest of the skeleton", moves: words.slice(position).join(" ") },
  ];
  return steps.filter((step) => step.side ?? step.moves);
}

/** A person's steps are the lines of the write-up. `nameOf` words the pieces of any other. */
export function stepsOfSolution(solution: SolveResult, nameOf: (pieces: string) => string): Step[] {
  const { hold, stages, lines } = solution;
  if (lines)
    return lines.map(({ label, stage = label, pieces = [], ...line }) => ({
      ...line,
      stage,
      name: label,
      pieces,
    }));
  const steps = stages.flatMap(({ name: stage, inverse, insertion, steps: own }): Step[] =>
    insertion
      ? stepsOfInsertion(stage, insertion)
      : own.map(({ name, moves }) => ({
          stage,
          name: name === stage ? name : nameOf(name) || stage,
          moves,
          side: inverse ? "inverse" : undefined,
        })),
  );
  return hold ? [{ stage: "hold", name: "hold the puzzle so", moves: hold }, ...steps] : steps;
}
