// The ways to take a step, and insertions for a skeleton.

import { Answer, checkAnswers } from "../common/answer";
import { MOST_RESULTS, type Manner, ask } from "../common/api";
import { fieldsIn, offer, setOptions } from "../common/controls";
import { area, attempt, box, button, counted, html, joined, menu, on } from "../common/dom";
import type { InsertResult, WaysResult, WaysWay } from "../common/replies";
import { crossesIn, inColours } from "../cube/colour-words";
import type { Script, Step } from "../cube/lesson";
import { stateOf } from "../cube/position";
import type { Session } from "../cube/session";
import { stepsOfInsertion } from "../cube/steps";
import { MethodChoice, isBlindfold } from "./methods";
import type { Current, Panel } from "./panel";
import { listed, playing } from "./playable";
import { takeScramble } from "./scramble-field";

const FIRST_HUMAN_WAYS = 10;
const FIRST_WAYS = 100;

/** The scramble as moves. A cube that was painted or pasted as a state needs a lookup. */
async function movesOfScramble(session: Session, manner: Manner): Promise<string> {
  const { puzzle, scramble } = session;
  if (puzzle.looksSolved(stateOf(puzzle, scramble))) throw new Error("scramble the puzzle first");
  if (!scramble.start) return scramble.moves;
  const fields = { puzzle: puzzle.name, state: scramble.start.cycles, time: "1s" };
  const { results } = await ask("lookup", fields, manner);
  return `${results[0].moves} ${scramble.moves}`.trim();
}

/** The user's moves, as the server read them. */
function stepsSoFar({ after, after_on_inverse: onInverse }: WaysResult): Step[] {
  const step = { stage: "your moves", name: "your moves" };
  return [
    ...(onInverse ? [{ ...step, moves: onInverse, side: "inverse" as const }] : []),
    ...(after ? [{ ...step, moves: after }] : []),
  ];
}

/** Its stage, with the colours of what it solves. */
function nameOfWay(session: Session, way: WaysWay, reply: WaysResult): string {
  const { puzzle, scramble } = session;
  const { stage, pieces, colours, moves } = way;
  const made = puzzle.moves(`${reply.after ?? ""} ${moves}`);
  // Nobody rotates who works on the inverse.
  const hasSides = way.inverse || reply.after_on_inverse;
  const state = hasSides ? puzzle.solved : puzzle.after(stateOf(puzzle, scramble), made);
  const crosses = stage === "cross" ? crossesIn(puzzle, state, scramble.scheme).join(", ") : "";
  const detail = colours ?? (crosses || inColours(puzzle, state, scramble.scheme, pieces));
  return detail === "" || detail === stage ? stage : `${stage} (${detail})`;
}

export function practicePanel(current: Current): Panel {
  const choice = new MethodChoice("ways-");
  let isHuman = false;
  let limit = 0;
  let stagesFor = "";

  /** Shows steps on the scramble, with the first so many made. */
  const follow = (script: Script, made: number): void => {
    const session = current();
    // Ways that are played one after another are one step of the history.
    const { script: old, isLent } = session.position;
    if (old && !old.choices && !isLent && session.history.canGo(-1)) {
      session.history.present = { ...session.scramble, script };
    } else {
      session.teach(script);
    }
    session.jump(session.lesson?.startOf(made) ?? 0);
  };
  const play = (script: Script, made: number): Promise<void> => {
    follow(script, made);
    return current().play("all");
  };

  const listWay = (way: WaysWay, reply: WaysResult, scramble: string): HTMLElement => {
    const written = way.inverse ? `(${way.moves})` : way.moves;
    const name = nameOfWay(current(), way, reply);
    const side = way.inverse ? "inverse" : undefined;
    const steps: Step[] = [...stepsSoFar(reply), { stage: name, name, moves: way.moves, side }];
    const take = (): Promise<void> => {
      area("so-far").value = `${area("so-far").value.trimEnd()}\n${written} // ${way.stage}`.trim();
      menu("stage-name").value = "";
      return findWays();
    };
    const buttons = [
      playing(written, () => play({ title: written, steps, scramble }, steps.length - 1)),
      button("Take", take, { "aria-label": `Take ${written}` }),
    ];
    const remarks = [name, way.case, `${way.length} htm`, way.inverse && "on the inverse"];
    return listed(buttons, written, joined(remarks));
  };

  const ways = new Answer("ways", {
    question: () => ({ cube: current().scrambleKey, fields: fieldsIn("finding-ways") }),
    async find({ fields }, manner) {
      const session = current();
      const scramble = await movesOfScramble(session, manner);
      const colours = isHuman || fields.cross ? session.colourNames : "";
      const asked = { puzzle: session.puzzle.name, scramble, ...fields, colours, limit };
      return { scramble, reply: await ask("ways", asked, manner) };
    },
    show({ scramble, reply }) {
      const { count, complete, ways: found } = reply;
      const part = count > found.length ? `, of which these are the first ${found.length}` : "";
      box("practice-summary").textContent = isHuman
        ? `The easiest ${counted(count, "way")}.`
        : `${complete ? "" : "At least "}${counted(count, "way")}${part}.`;
      box("practice-results").replaceChildren(...found.map((way) => listWay(way, reply, scramble)));
      const hasMore = isHuman ? count === limit : count > found.length;
      box("more-ways").hidden = !hasMore || limit === MOST_RESULTS;
      // The cube is shown where these ways begin.
      const steps = stepsSoFar(reply);
      if (steps.length > 0) follow({ title: "Your moves", steps, scramble }, steps.length);
      else if (current().lesson) current().go(current().scramble);
    },
  });
  const findWays = async (): Promise<void> => {
    await takeScramble(current());
    limit = isHuman ? FIRST_HUMAN_WAYS : FIRST_WAYS;
    await ways.ask();
  };

  const listFinish = (finish: InsertResult["results"][0], scramble: string): HTMLElement => {
    const { solution, length, insertions } = finish;
    const inserting = insertions.flatMap((one, index) =>
      stepsOfInsertion(`insertion ${index + 1}`, one),
    );
    const whole = [{ stage: "solution", name: "solution", moves: solution }];
    const script = { title: solution, steps: inserting.length > 0 ? inserting : whole, scramble };
    const item = listed(
      [playing(solution, () => play({ ...script }, 0))],
      solution,
      `${length} htm`,
    );
    item.lastElementChild?.append(
      ...insertions.map(({ moves, position, cancels }) =>
        html("div", { class: "hint" }, `${moves} after move ${position}, cancelling ${cancels}`),
      ),
    );
    return item;
  };
  const finishes = new Answer("insertions", {
    question: () => ({ cube: current().scrambleKey, skeleton: area("so-far").value }),
    async find({ skeleton }, manner) {
      if (!skeleton.trim()) throw new Error("type your skeleton under “Your moves so far”");
      const scramble = await movesOfScramble(current(), manner);
      const fields = { puzzle: current().puzzle.name, scramble, skeleton };
      return { scramble, reply: await ask("insert", fields, manner) };
    },
    show({ scramble, reply: { leaves, results } }) {
      box("insertions").replaceChildren(
        html("p", { role: "status" }, `The skeleton leaves ${leaves}.`),
        html("ul", {}, ...results.map((finish) => listFinish(finish, scramble))),
      );
    },
  });

  const listStages = async (): Promise<void> => {
    const { method, style } = fieldsIn("finding-ways");
    const fields = { puzzle: current().puzzle.name, method, style };
    if (stagesFor === JSON.stringify(fields)) return;
    stagesFor = JSON.stringify(fields);
    const { stages } = await ask("method", fields, { purpose: "stages", quietly: true });
    setOptions(menu("stage-name"), [["", "whatever is next"], ...stages]);
    checkAnswers();
  };

  on("finding-ways", findWays);
  on("more-ways", () => {
    limit = Math.min(10 * limit, MOST_RESULTS);
    return ways.ask(true);
  });
  on("insert", async () => {
    await takeScramble(current());
    await finishes.ask();
  });
  for (const id of ["ways-method", "ways-style"])
    box(id).addEventListener("change", () => attempt(listStages));
  return {
    reset() {
      const { puzzle } = current();
      const sighted = puzzle.data.methods.filter((method) => !isBlindfold(puzzle, method));
      choice.reset(puzzle, sighted);
      setOptions(menu("stage-name"), []);
      stagesFor = "";
    },
    refresh() {
      isHuman = choice.refresh(current().puzzle);
      offer("extra", !isHuman);
    },
    enter: listStages,
  };
}
