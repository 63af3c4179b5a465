import { ask, dropRequest } from "../common/api";
import { type Values, fieldsIn, offer, setOptions, setValues, valuesIn } from "../common/controls";
import { box, count, counted, joined, menu, on, say } from "../common/dom";
import type { SolveResult } from "../common/replies";
import { inColours } from "../cube/colour-words";
import { Lesson, type Script, countTurns } from "../cube/lesson";
import { stateOf } from "../cube/position";
import type { Session } from "../cube/session";
import { stepsOfSolution } from "../cube/steps";
import { spell } from "../drawing/puzzle";
import { MethodChoice, isBlindfold, titleOf } from "./methods";
import { onlyOptions } from "./own-sheets";
import type { Current, Panel } from "./panel";
import { pastSolves, rememberSolve } from "./past-solves";
import { takeScramble } from "./scramble-field";

const choice = new MethodChoice("");

/** The choices that are not as usual, in the menus' words. */
const choicesInWords = (): string[] =>
  ["cross", "hands", "only"]
    .filter((id) => fieldsIn("solving")[id])
    .map((id) => (id === "cross" ? "on " : "") + menu(id).selectedOptions[0].text);

function scriptOf(session: Session, solution: SolveResult): Script {
  const { puzzle, position } = session;
  const { turns, rotations = 0, length, unused = 0, memo = {}, buffers = {} } = solution;
  const plain = stepsOfSolution(solution, (pieces) => pieces);
  const hasSides = plain.some((step) => step.side);
  const scramble = hasSides ? spell(puzzle.undoing(puzzle.moves(solution.solution))) : undefined;
  const start = stateOf(puzzle, session.scramble);
  const { line, states } = new Lesson(puzzle, start, { title: "", steps: plain, scramble });
  const played = countTurns(line);
  const size =
    turns !== undefined
      ? counted(turns, "turn") + (rotations > 0 ? `, ${counted(rotations, "rotation")}` : "")
      : hasSides
        ? `a solution of ${length}: ${solution.solution}`
        : counted(played, "move") + (length < played ? `, or ${length} once they cancel` : "");
  return {
    title: joined([`${titleOf(puzzle, choice.method)}: ${size}`, ...choicesInWords()]),
    steps: stepsOfSolution(solution, (pieces) =>
      inColours(puzzle, states[plain.length], position.scheme, pieces),
    ),
    scramble,
    choices: valuesIn(box("solving")),
    remark: unused > 0 ? `This method has no use for ${count(unused)} of those algorithms.` : "",
    writeUp: solution.write_up,
    link: solution.link,
    memo: Object.entries(memo).map(([pieces, letters]) => ({
      pieces,
      letters,
      buffer: buffers[pieces],
    })),
  };
}

async function findScript(session: Session, asked: Values, isHuman: boolean): Promise<Script> {
  const { puzzle, scramble } = session;
  const manner = { purpose: "solve" };
  const { method, scheme } = asked;
  const cube = scramble.start
    ? { state: (await session.describe(scramble)).cycles }
    : { scramble: scramble.moves };
  const colours = isHuman || asked.cross ? session.colourNames : "";
  const solution = await ask("solve", { puzzle: puzzle.name, ...cube, ...asked, colours }, manner);
  if (!solution.memo) return scriptOf(session, solution);
  const { letters } = await ask("method", { puzzle: puzzle.name, method, scheme }, manner);
  return { ...scriptOf(session, solution), letters };
}

/** Returns whether there was anything to solve. */
export async function solve(session: Session): Promise<boolean> {
  await takeScramble(session);
  const { puzzle } = session;
  if (puzzle.looksSolved(stateOf(puzzle, session.scramble))) {
    say("It is solved already. Scramble it, or paint your own cube.");
    return false;
  }
  const isHuman = choice.refresh(puzzle);
  const choices = JSON.stringify(valuesIn(box("solving")));
  const script = await session.whileUnchanged(findScript(session, fieldsIn("solving"), isHuman));
  if (JSON.stringify(script.choices) !== choices) return false;
  session.teach(script);
  rememberSolve(session);
  session.changed();
  return true;
}

export function solvePanel(current: Current): Panel {
  const showPast = pastSolves();
  let shown: Script | undefined;
  on("solving", async () => {
    // So that Space plays it.
    if (await solve(current())) box("play").focus({ preventScroll: true });
  });
  // A solve goes with the choices that asked for it, and Undo brings back both.
  box("solving").addEventListener("input", () => {
    dropRequest("solve");
    if (current().position.script?.choices) current().go(current().scramble);
  });
  return {
    reset() {
      choice.reset(current().puzzle);
      setOptions(menu("only"), []);
    },
    refresh() {
      const { puzzle, position } = current();
      if (position.script !== shown && position.script?.choices)
        setValues(box("solving"), position.script.choices);
      shown = position.script;
      const isHuman = choice.refresh(puzzle);
      const isBlind = isBlindfold(puzzle, choice.method);
      offer("only", isBlind || (isHuman && "style" in fieldsIn("solving")));
      for (const id of ["memo-buffer", "memo-scheme"]) offer(id, isBlind);
      showPast(current());
    },
    async enter() {
      const options = await onlyOptions(current().puzzle);
      setOptions(menu("only"), [["", "mine first"], ...options]);
    },
  };
}
