// The scramble, above Solve and Practise. What is typed there becomes the cube.

import { area, attempt, on } from "../common/dom";
import { paste } from "../cube/changes";
import type { Session } from "../cube/session";
import type { Current } from "./panel";

const TYPE_HERE = "Type or paste a scramble, or press Scramble";
let shown = "";
let shownFor: string | undefined;
let taking: Promise<void> | undefined;

/** Before any question about the scramble. It throws unless the field and the cube agree. */
export async function takeScramble(session: Session): Promise<void> {
  const typed = area("scramble-text").value;
  if (typed !== shown) {
    taking ??= paste(session, typed.trim(), false)
      .then(() => showScramble(session, true))
      .finally(() => (taking = undefined));
    await taking;
  }
  await session.requireCube();
}

export function showScramble(session: Session, isTaken = false): void {
  const { start, moves, painting } = session.scramble;
  const key = session.scrambleKey + moves;
  if (key === shownFor && !isTaken) return;
  const isPainted = start !== undefined || painting !== undefined;
  [shownFor, shown] = [key, isPainted ? "" : moves];
  area("scramble-text").value = shown;
  area("scramble-text").placeholder = isPainted ? "The cube that you painted or pasted" : TYPE_HERE;
}

export function listenToScramble(current: Current): void {
  on("scramble-text", () => takeScramble(current()));
  area("scramble-text").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    attempt(() => takeScramble(current()));
  });
}
