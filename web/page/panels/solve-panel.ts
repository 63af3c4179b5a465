import { ask } from "./api";
import { counted, menu, on, say, setOptions } from "./dom";
import { countTurns } from "./lesson";
import type { Current, Panel } from "./panel";
import { spell } from "./puzzle";
import type { Session } from "./session";
import { stepsOfSolution } from "./steps";
import { attendToLesson } from "./tutor";

/** Returns whether there was anything to solve. */
export async function solve(session: Session): Promise<boolean> {
  const { puzzle } = session;
  if (puzzle.looksSolved(session.state)) {
    say("It is solved already. Recall brings back the puzzle as it was before the last solve.");
    return false;
  }
  const method = menu("method").value;
  const solution = await session.whileUnchanged(
    session
      .describe()
      .then(({ cycles: state }) =>
        ask("solve", { puzzle: puzzle.name, state, method }, { purpose: "solve" }),
      ),
  );
  const steps = stepsOfSolution(solution);
  const played = countTurns(steps.flatMap((step) => puzzle.moves(step.moves)));
  const hasSides = steps.some((step) => step.side);
  const outcome = hasSides
    ? `, which give a solution of ${solution.length}: ${solution.solution}`
    : played !== solution.length
      ? `, or ${solution.length} htm once they cancel`
      : "";
  session.teach(
    `${counted(played, "move")} by ${method || "a proposed method"}${outcome}`,
    steps,
    hasSides ? spell(puzzle.undoing(puzzle.moves(solution.solution))) : "",
  );
  attendToLesson();
  return true;
}

export function solvePanel(current: Current): Panel {
  on("solve", async () => void (await solve(current())));
  return {
    reset() {
      const { methods, quick_method: usual } = current().puzzle.data;
      setOptions(menu("method"), methods, usual);
    },
  };
}
