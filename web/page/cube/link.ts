// The whole view, in the part of the address after the #. It may come from anyone, so every field
// is checked.

import { ask } from "./api";
import { Dropped, field } from "./dom";
import type { Step } from "./lesson";
import { presetPalette } from "./palette";
import { spell } from "./puzzle";
import type { Position, Session } from "./session";

type Fields = Record<string, string>;

/** What the user has typed or chosen in the tabs, each under its id. */
const keptControls = (): (HTMLInputElement | HTMLSelectElement)[] => [
  ...document.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[data-kept]"),
];

function fieldsOfPosition(prefix: string, { start, moves, cleared }: Position): Fields {
  return {
    [`${prefix}state`]: start.cycles === "()" && prefix === "" ? "" : start.cycles,
    [`${prefix}moves`]: spell(moves),
    [`${prefix}cleared`]: cleared ? String(cleared) : "",
  };
}

/** What suits any puzzle. */
export function tastesOf({ stage }: Session): Fields {
  return {
    palette: stage.isForColourBlind ? "colour-blind" : "usual",
    letters: stage.showsLetters ? "1" : "",
    delay: String(stage.milliseconds),
  };
}

export function linkTo(session: Session, tab: string): string {
  const { stage, lesson } = session;
  const steps = lesson?.steps.map((step) => [
    step.stage,
    step.name,
    step.moves,
    step.process,
    step.side,
  ]);
  const fields = {
    puzzle: session.puzzle.name,
    tab,
    ...fieldsOfPosition("", session),
    ...(session.own && fieldsOfPosition("own-", session.own)),
    paint: session.painting?.join("") ?? "",
    wait: session.waitAfter,
    ...Object.fromEntries(keptControls().map(({ id, value }) => [id, value])),
    ...tastesOf(session),
    inks: Object.values(stage.palette).join("").replaceAll("#", ""),
    yaw: stage.angles.yaw.toFixed(2),
    pitch: stage.angles.pitch.toFixed(2),
    title: lesson?.title ?? "",
    scramble: lesson?.scramble ?? "",
    steps: steps ? JSON.stringify(steps) : "",
    done: lesson ? String(lesson.done) : "",
  };
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(given).toString()}`;
}

function readSteps(text: string): Step[] {
  const rows: unknown = JSON.parse(text);
  if (!Array.isArray(rows) || !rows.every(Array.isArray)) throw new SyntaxError();
  return rows.map(([stage, name, moves, process, side]: unknown[]) => ({
    stage: String(stage),
    name: String(name),
    moves: String(moves),
    process: typeof process === "string" ? process : undefined,
    side: side === "inverse" || side === "afresh" ? side : undefined,
  }));
}

class Link {
  constructor(private readonly fields: URLSearchParams) {}

  text(name: string): string {
    return this.fields.get(name) ?? "";
  }

  number(name: string, usual: number): number {
    const number = parseFloat(this.text(name));
    return Number.isFinite(number) ? number : usual;
  }

  restoreLooks({ stage, puzzle }: Session): void {
    stage.isForColourBlind = this.text("palette") === "colour-blind";
    const inks = this.text("inks").match(/[0-9a-f]{6}/g) ?? [];
    stage.palette =
      inks.length === puzzle.faces.length
        ? Object.fromEntries(puzzle.faces.map((face, i) => [face, `#${inks[i]}`]))
        : presetPalette(puzzle, stage.isForColourBlind);
    stage.showsLetters = this.text("letters") !== "";
    const slowest = Number(field("delay").max);
    stage.milliseconds = Math.min(this.number("delay", stage.milliseconds), slowest);
    stage.angles.yaw = this.number("yaw", stage.angles.yaw);
    stage.angles.pitch = this.number("pitch", stage.angles.pitch);
  }

  restoreControls(): void {
    for (const control of keptControls()) {
      const value = this.text(control.id);
      if (control instanceof HTMLInputElement) control.value = value || control.defaultValue;
      else if ([...control.options].some((option) => option.value === value)) control.value = value;
    }
  }

  async position(prefix: string, { puzzle, solvedStart }: Session): Promise<Position> {
    const [state, typed] = [this.text(`${prefix}state`), this.text(`${prefix}moves`)];
    const start = state ? await ask("apply", { puzzle: puzzle.name, state }) : solvedStart;
    const spelt = typed && (await ask("apply", { puzzle: puzzle.name, moves: typed })).moves;
    const moves = puzzle.moves(spelt);
    const cleared = Math.trunc(this.number(`${prefix}cleared`, 0));
    return { start, moves, cleared: Math.max(0, Math.min(cleared, moves.length)) };
  }
}

export async function restore(session: Session, fields: URLSearchParams): Promise<void> {
  const link = new Link(fields);
  const { puzzle } = session;
  link.restoreLooks(session);
  link.restoreControls();
  session.waitAfter =
    (["move", "piece", "stage"] as const).find((unit) => unit === link.text("wait")) ?? "all";
  const painting = [...link.text("paint")].filter((face) => puzzle.faces.includes(face));
  if (painting.length === puzzle.stickers.length) session.painting = painting;

  try {
    const { start, moves, cleared } = await link.position("", session);
    session.restart(moves, start);
    session.cleared = cleared;
    if (fields.has("own-state")) session.own = await link.position("own-", session);
    if (!fields.has("steps")) return;
    const [steps, done] = [readSteps(link.text("steps")), Math.trunc(link.number("done", 0))];
    session.teach(link.text("title"), steps, link.text("scramble"), done);
  } catch (error) {
    if (!(error instanceof Error) || error instanceof Dropped) throw error;
    const cause = error instanceof SyntaxError ? "its steps cannot be read" : error.message;
    throw new Error(
      `This link has been cut short or changed, so only part of it is shown: ${cause}.`,
    );
  }
}
