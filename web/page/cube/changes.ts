// The changes to the cube that need the server.

import { ask } from "../common/api";
import { say } from "../common/dom";
import type { Puzzle } from "../drawing/puzzle";
import type { Session } from "./session";

const SCRAMBLES_AT_ONCE = 20;
const spareScrambles = new Map<string, string[]>();

/** Any notation, in the engine's own words. */
export async function readMoves(puzzle: Puzzle, text: string): Promise<string> {
  return (await ask("apply", { puzzle: puzzle.name, moves: text || "()" })).moves;
}

async function nextScramble(puzzle: Puzzle): Promise<string> {
  if (!spareScrambles.get(puzzle.name)?.length) {
    const fields = { puzzle: puzzle.name, count: SCRAMBLES_AT_ONCE };
    const { scrambles } = await ask("scramble", fields, { purpose: "scramble" });
    spareScrambles.set(
      puzzle.name,
      scrambles.map((one) => one.moves),
    );
  }
  return readMoves(puzzle, spareScrambles.get(puzzle.name)?.pop() ?? "");
}

export async function scramble(session: Session): Promise<void> {
  session.restart(await session.whileUnchanged(nextScramble(session.puzzle)));
}

/** A state, in any form, replaces the cube. So do moves, unless they are to `goOn` from it. */
export async function paste(session: Session, pasted: string, goOn: boolean): Promise<void> {
  const { puzzle } = session;
  const fields = { puzzle: puzzle.name, text: pasted || "()" };
  const { kind, label, text } = await ask("kind", fields, { purpose: goOn ? undefined : "paste" });
  if (kind === "state")
    session.restart("", await ask("apply", { puzzle: puzzle.name, state: text }));
  else if (goOn) session.make(puzzle.moves(await readMoves(puzzle, text)));
  else session.restart(await readMoves(puzzle, text));
  if (label) say(`The label ${label} was skipped.`);
}

export async function printLastLayer(session: Session): Promise<void> {
  await session.requireCube();
  const { last_layer: layer, cycles } = await session.describe(session.position);
  say(layer === undefined ? `Cycles: ${cycles}` : `Last layer: ${layer}`);
}
