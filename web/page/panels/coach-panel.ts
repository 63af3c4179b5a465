import { Answer } from "../common/answer";
import { ask, upload } from "../common/api";
import { type Option, fieldsIn, offer, setOptions } from "../common/controls";
import {
  area,
  attempt,
  box,
  button,
  counted,
  field,
  html,
  inSeconds,
  joined,
  menu,
  on,
} from "../common/dom";
import type { RecordedSolve } from "../common/replies";
import { capitalised } from "../common/wording";
import { lessonsOf } from "./learning";
import { methodOptions } from "./methods";
import { onlyOptions } from "./own-sheets";
import type { Current, Panel } from "./panel";
import { reviewOf } from "./review";

const MOST_LESSONS = 24;
/** The latest of a file's solves. */
const MOST_SOLVES_LISTED = 200;
// Values of the menu that no sheet can have, since a sheet's name is trimmed.
const FROM_FILE = " file";
const FROM_SOLVE = " solve";

export function coachPanel(current: Current): Panel {
  /** A copy, since a browser will not read a file again once it has been edited. */
  let timerExport: { file: File; id: string } | undefined;

  const review = new Answer("review", {
    question: () => ({
      puzzle: current().puzzle.name,
      colours: current().colourNames,
      ...fieldsIn("reviewing"),
    }),
    find: (fields, manner) => ask("review", fields, manner),
    show: (reply) => box("review").replaceChildren(...reviewOf(current(), reply)),
  });

  const lessons = new Answer("lessons", {
    question() {
      const { method, hands, scramble, attempt: solve } = fieldsIn("reviewing");
      const source = menu("going-by").value;
      const text = `${scramble && `Scramble: ${scramble}\n`}${solve}`;
      const solves = source === FROM_FILE ? timerExport?.id : source === FROM_SOLVE ? text : "";
      return { source, solves, fields: { puzzle: current().puzzle.name, method, hands } };
    },
    find({ source, solves = "", fields: asked }, manner) {
      const fields = { ...asked, limit: MOST_LESSONS };
      if (source === FROM_FILE && timerExport)
        return upload("coach", timerExport.file, fields, manner);
      if (source !== FROM_SOLVE) return ask("coach", { ...fields, only: source }, manner);
      if (!solves.trim()) throw new Error("paste a solve above, or go by something else");
      return upload("coach", new Blob([solves]), fields, manner);
    },
    show: (reply) => box("lessons").replaceChildren(...lessonsOf(current(), reply)),
  });

  const listSources = async (): Promise<void> => {
    const known = await onlyOptions(current().puzzle);
    const hasSheets = known.some(([, label]) => label.startsWith("my"));
    const sources: Option[] = [
      ...(timerExport ? [[FROM_FILE, `my solves in ${timerExport.file.name}`] as Option] : []),
      ...(hasSheets ? [["", "all my sheets"] as Option] : []),
      ...known,
      [FROM_SOLVE, "the solve above"],
    ];
    setOptions(menu("going-by"), sources);
    current().changed();
  };

  const listSolve = ({ place, scramble, attempt, turns, seconds }: RecordedSolve): HTMLElement => {
    const open = async (): Promise<void> => {
      [field("solve-scramble").value, area("attempt").value] = [scramble, attempt];
      current().changed();
      await review.ask();
      box("review").scrollIntoView({ block: "start" });
    };
    return html(
      "li",
      { class: "playable" },
      button("Review", open, { "aria-label": `Review ${place}` }),
      joined([capitalised(place), turns > 0 && counted(turns, "turn"), inSeconds(seconds)]),
    );
  };
  const openExport = async (chosen?: File): Promise<void> => {
    if (!chosen) return;
    const file = new File([await chosen.arrayBuffer()], chosen.name);
    field("export").value = "";
    const fields = { puzzle: current().puzzle.name, name: file.name };
    const { solves } = await upload("solves", file, fields, { purpose: "export" });
    timerExport = { file, id: crypto.randomUUID() };
    const part = solves.length > MOST_SOLVES_LISTED ? `; the last ${MOST_SOLVES_LISTED}` : "";
    box("recorded").hidden = false;
    box("recorded-count").textContent = `${file.name}: ${counted(solves.length, "solve")}${part}`;
    box("recorded-solves").replaceChildren(...solves.slice(-MOST_SOLVES_LISTED).map(listSolve));
    menu("going-by").dataset.wanted = FROM_FILE;
    await listSources();
    await lessons.ask();
  };

  on("reviewing", () => review.ask());
  on("learning", () => lessons.ask());
  on("export", () => openExport(field("export").files?.[0]));
  on("own-scramble", () => {
    const { start, moves } = current().scramble;
    if (start || !moves) throw new Error("the cube on screen has no scramble: type yours");
    field("solve-scramble").value = moves;
    current().changed();
  });
  box("panel-coach").addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  box("panel-coach").addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    attempt(() => openExport(file));
  });
  return {
    reset() {
      const { puzzle } = current();
      const { human_methods: methods, hands } = puzzle.data;
      box("tab-coach").hidden = methods.length === 0;
      const options = methodOptions(puzzle, methods);
      setOptions(menu("coach-method"), [["", "tell from the solve"], ...options]);
      setOptions(menu("going-by"), []);
      offer("coach-hands", hands.includes("one-handed"));
      box("recorded").hidden = true;
      timerExport = undefined;
    },
    enter: listSources,
  };
}
