// The ways to take a step, and insertions for a skeleton.

import { ask } from "./api";
import { box, button, counted, field, html, menu, on, setOptions } from "./dom";
import type { Step } from "./lesson";
import type { Current, Panel } from "./panel";
import { demonstrate, joined, listed, readMoves } from "./playable";
import { spell } from "./puzzle";
import type { Move, WaysWay } from "./replies";
import type { Session } from "./session";
import { stepsOfInsertion } from "./steps";

const MOST_WAYS = 100;

/** The user's own puzzle as moves. One that was painted or pasted as a state needs a lookup. */
async function scrambleOf(session: Session): Promise<Move[]> {
  const { puzzle } = session;
  const { start, moves } = session.own ?? session.position;
  if (start.cycles === "()" && moves.length === 0)
    throw new Error("scramble the puzzle first, or paste a scramble in the Turn tab");
  if (start.cycles === "()") return moves;
  const { results } = await ask("lookup", { puzzle: puzzle.name, state: start.cycles, time: "1s" });
  return [...puzzle.moves(results[0].moves), ...moves];
}

/** Moves in brackets are made on the inverse. */
function stepsSoFar(session: Session, text: string): Promise<Step[]> {
  const parts = text.match(/\([^()]*\)|[^()]*[^()\s][^()]*/g) ?? [];
  return Promise.all(
    parts.map(async (part) => ({
      stage: "your moves",
      name: "your moves",
      moves: spell(await readMoves(session, part)),
      side: part.startsWith("(") ? ("inverse" as const) : undefined,
    })),
  );
}

export function practicePanel(current: Current): Panel {
  const show = (summary: string, items: HTMLElement[] = []): void => {
    box("practice-summary").textContent = summary;
    box("practice-results").replaceChildren(...items);
  };
  const listWay = (way: WaysWay, scramble: Move[], soFar: string): HTMLElement => {
    const session = current();
    const written = way.inverse ? `(${way.moves})` : way.moves;
    const play = async (): Promise<void> => {
      const side = way.inverse ? "inverse" : undefined;
      const step: Step = { stage: way.stage, name: way.pieces, moves: way.moves, side };
      await demonstrate(session, written, [...(await stepsSoFar(session, soFar)), step], scramble);
    };
    const take = async (): Promise<void> => {
      field("so-far").value = `${soFar} ${written}`.trim();
      field("stage-name").value = "";
      session.changed();
      await findWays();
    };
    const buttons = [
      button("Play", play, { "aria-label": `Play ${written}` }),
      button("Take", take, { "aria-label": `Take ${written}` }),
    ];
    const remarks = [
      way.pieces === way.stage ? way.stage : `${way.stage} ${way.pieces}`,
      `${way.length} htm`,
      way.inverse && "on the inverse",
    ];
    return listed(buttons, written, joined(remarks));
  };
  const findWays = async (): Promise<void> => {
    show("");
    const [scramble, after] = [await scrambleOf(current()), field("so-far").value];
    const fields = {
      puzzle: current().puzzle.name,
      scramble: spell(scramble),
      after,
      method: menu("ways-method").value,
      stage: field("stage-name").value,
      extra: field("extra").value,
      limit: MOST_WAYS,
    };
    const { count, complete, ways } = await ask("ways", fields, { purpose: "practice" });
    const shown = count > ways.length ? `, of which these are the first ${ways.length}` : "";
    show(
      `${complete ? "" : "At least "}${counted(count, "way")}${shown}.`,
      ways.map((way) => listWay(way, scramble, after)),
    );
  };

  on("finding-ways", findWays);
  on("insert", async () => {
    show("");
    const session = current();
    const skeleton = field("so-far").value;
    if (!skeleton) throw new Error("type your skeleton under “Your moves so far”");
    const scramble = await scrambleOf(session);
    const fields = { puzzle: session.puzzle.name, scramble: spell(scramble), skeleton };
    const { leaves, results } = await ask("insert", fields, { purpose: "practice" });
    const items = results.map(({ solution, length, insertions }) => {
      const steps = insertions.flatMap((one, index) =>
        stepsOfInsertion(`insertion ${index + 1}`, one),
      );
      const whole = [{ stage: "solution", name: "solution", moves: solution }];
      const play = (): Promise<void> =>
        demonstrate(session, solution, steps.length > 0 ? steps : whole, scramble);
      const item = listed(
        [button("Play", play, { "aria-label": `Play ${solution}` })],
        solution,
        `${length} htm`,
      );
      item.lastElementChild?.append(
        ...insertions.map(({ moves, position, cancels }) =>
          html("div", { class: "hint" }, `${moves} after move ${position}, cancelling ${cancels}`),
        ),
      );
      return item;
    });
    show(`The skeleton leaves ${leaves}.`, items);
  });
  return {
    reset() {
      const { methods, default_method: usual } = current().puzzle.data;
      setOptions(menu("ways-method"), methods, usual);
      show("");
    },
  };
}
