import { Answer } from "../common/answer";
import { ask } from "../common/api";
import { type Values, fieldsIn, offer, setOptions } from "../common/controls";
import { box, count, counted, field, menu, on } from "../common/dom";
import { keep, kept } from "../common/kept";
import type { GenerateResult } from "../common/replies";
import { Board } from "./board";
import type { Case } from "./cases";
import type { Current, Navigate, Panel } from "./panel";
import { remarksOn } from "./playable";
import { listAsFile, storeSheet } from "./sheet-store";

interface Generated {
  summary: string;
  cases: Case[];
}

/** By the case's name. They outlast another search of the same set. */
const choicesName = ({ puzzle, set, buffer = "" }: Values): string =>
  `choices/${puzzle}/${set}/${buffer}`;

function generated(reply: GenerateResult, isBlindfold: boolean): Generated {
  const unsolved = new Map(reply.unsolved.map((one) => [one.name, one]));
  const impossible = reply.unsolved.filter(({ possible }) => !possible).length;
  const cases = reply.cases.map(({ name, cycles, results }) => ({
    name,
    cycles,
    strings: results.map(({ commutator, ...found }) => ({
      spelling: (isBlindfold ? commutator : undefined) ?? found.spelling ?? found.moves,
      remark: remarksOn(found, "htm"),
    })),
    lack:
      unsolved.get(name)?.possible === false
        ? "These moves cannot solve it."
        : unsolved.has(name)
          ? "None was found in the time."
          : undefined,
  }));
  const rest = impossible > 0 ? ` These moves cannot solve ${count(impossible)} of the rest.` : "";
  const summary = `Algorithms for ${count(reply.solved)} of ${counted(cases.length, "case")}.`;
  return { summary: summary + rest, cases };
}

function withChoice(one: Case, spelling?: string): Case {
  const isListed = !spelling || one.strings.some((string) => string.spelling === spelling);
  const earlier = isListed ? [] : [{ spelling, remark: "your earlier choice" }];
  const strings = [...one.strings, ...earlier];
  const chosen = Math.max(
    0,
    strings.findIndex((string) => string.spelling === spelling),
  );
  return { ...one, strings, chosen, lack: strings.length > 0 ? undefined : one.lack };
}

export function setsPanel(current: Current, navigate: Navigate): Panel {
  const isBlindfold = (set: string): boolean => current().puzzle.data.blindfold_sets.includes(set);
  const question = (): Values => ({ puzzle: current().puzzle.name, ...fieldsIn("generating") });
  const board = new Board(box("set-board"), current, {
    onChoice(name, spelling) {
      const where = choicesName(question());
      keep(where, { ...kept<Values>(where), [name]: spelling });
    },
  });
  const answer = new Answer("set-answer", {
    question,
    async find(asked, manner) {
      const fields = { ...asked, scheme: asked.buffer && asked.scheme };
      const reply = generated(await ask("generate", fields, manner), isBlindfold(asked.set));
      keep(`set/${asked.puzzle}`, [asked, reply]);
      return reply;
    },
    show({ summary, cases }, asked) {
      const { set, buffer = "" } = asked;
      const choices = kept<Values>(choicesName(asked)) ?? {};
      box("set-summary").textContent = summary;
      box("keeping").hidden = cases.every(({ strings }) => strings.length === 0);
      field("set-name").value = `${set} ${buffer}`.trim();
      const chosen = cases.map((one) => withChoice(one, choices[one.name]));
      return board.show(chosen, { title: set, set: isBlindfold(set) ? undefined : set });
    },
  });
  let isRestored = false;

  on("generating", () => answer.ask());
  on("keeping", async () => {
    const [puzzle, sheet] = [current().puzzle.name, field("set-name").value.trim()];
    const algorithms = board.cases.flatMap(({ name, strings, chosen = 0 }) =>
      strings.slice(chosen, chosen + 1).map(({ spelling }) => ({ name, moves: spelling })),
    );
    const stored = await storeSheet(listAsFile("chosen", algorithms), { puzzle, sheet });
    if (!stored) return;
    menu("sheet").dataset.wanted = stored.sheets[0];
    await navigate("sheets");
  });
  return {
    reset() {
      setOptions(menu("set"), current().puzzle.data.sets, "pll");
      isRestored = false;
    },
    refresh() {
      for (const id of ["set-buffer", "set-scheme"]) offer(id, isBlindfold(menu("set").value));
    },
    async enter() {
      const last = kept<[Values, Generated]>(`set/${current().puzzle.name}`);
      if (isRestored || !last) return;
      isRestored = true;
      await answer.take(...last);
    },
  };
}
