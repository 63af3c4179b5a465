import { checkAnswers } from "./common/answer";
import { ask, dropRequests } from "./common/api";
import type { Values } from "./common/controls";
import { attempt, ignoreSecondClicks, menu, on } from "./common/dom";
import { readKept } from "./common/kept";
import { cubeBar } from "./cube-bar";
import { scramble } from "./cube/changes";
import { followLink, hasCube } from "./cube/link";
import { Session } from "./cube/session";
import { sharedTastesOf } from "./cube/tastes";
import { Puzzle } from "./drawing/puzzle";
import { listenToKeys } from "./keys";
import { browsePanel } from "./panels/browse-panel";
import { coachPanel } from "./panels/coach-panel";
import { libraryPanel } from "./panels/library-panel";
import { lookupPanel } from "./panels/lookup-panel";
import { paintPanel } from "./panels/paint-panel";
import type { Panel } from "./panels/panel";
import { practicePanel } from "./panels/practice-panel";
import { listenToScramble, showScramble } from "./panels/scramble-field";
import { setsPanel } from "./panels/sets-panel";
import { sheetsPanel } from "./panels/sheets-panel";
import { solve, solvePanel } from "./panels/solve-panel";
import { turnPanel } from "./panels/turn-panel";
import { tutor } from "./panels/tutor";
import { viewPanel } from "./panels/view-panel";
import { Saver, lastPuzzle, linkTo, restoreSaved } from "./saved-view";
import { Tabs } from "./tabs";

/** The others' first scramble and solve take too long to be done unasked. */
const OPEN_ON_A_SOLVE = ["3x3x3", "2x2x2"];

let session: Session | undefined;

function current(): Session {
  if (!session) throw new Error("the puzzle has not loaded");
  return session;
}

async function navigate(tab: string, puzzle?: string): Promise<void> {
  if (puzzle) return load({ ...sharedTastesOf(current()), puzzle, tab });
  const panel = tabs.show(tab);
  current().changed();
  await panel.enter?.();
}

const panels: Record<string, Panel> = {
  solve: solvePanel(current),
  paint: paintPanel(current, navigate),
  turn: turnPanel(current),
  coach: coachPanel(current),
  practice: practicePanel(current),
  lookup: lookupPanel(current),
  sets: setsPanel(current, navigate),
  sheets: sheetsPanel(current, navigate),
  library: libraryPanel(current),
  browse: browsePanel(current),
  view: viewPanel(current, () => new URL(linkTo(current(), "solve"), location.href).href),
};
const tabs = new Tabs(panels);
const refreshers = [cubeBar(current), tutor(current), () => showScramble(current())];

const saver = new Saver(() => (document.body.dataset.puzzle ? [current(), tabs.open] : undefined));

function refresh(): void {
  for (const panel of Object.values(panels)) panel.refresh?.();
  for (const refresher of refreshers) refresher();
  checkAnswers();
  saver.saveSoon();
}

async function load(link: Values): Promise<void> {
  const known = [...menu("puzzle").options].map((option) => option.value);
  dropRequests();
  saver.save();
  if (!session) await readKept();
  const name = known.find((one) => one === (link.puzzle ?? lastPuzzle())) ?? known[0];
  const puzzle = new Puzzle(await ask("puzzle", { puzzle: name }, { purpose: "puzzle" }));
  // Nothing is saved until all of the address has been read.
  delete document.body.dataset.puzzle;
  tabs.close();
  session?.close();
  const opened = (session = new Session(puzzle, refresh));
  opened.stage.onPick = (place) => attempt(() => panels[tabs.open].pick?.(place));
  opened.stage.onTurn = (move) => attempt(() => opened.make([move]));
  menu("puzzle").value = name;
  for (const panel of Object.values(panels)) panel.reset?.();
  const lastTab = restoreSaved(opened, link);
  try {
    await followLink(opened, link);
  } finally {
    if (session === opened) {
      document.body.dataset.puzzle = name;
      await navigate(link.tab ?? lastTab ?? "solve");
    }
  }
  const isNew = session === opened && lastTab === undefined && !hasCube(link);
  if (!isNew || tabs.open !== "solve" || !OPEN_ON_A_SOLVE.includes(name)) return;
  await scramble(opened);
  await solve(opened);
}

const loadAddress = (): void =>
  attempt(() => load(Object.fromEntries(new URLSearchParams(location.hash.slice(1)))));

for (const name of Object.keys(panels)) on(`tab-${name}`, () => navigate(name));
for (const group of Tabs.groups) on(`group-${group}`, () => navigate(tabs.tabOf(group)));
on("puzzle", () => navigate(tabs.open, menu("puzzle").value));
on("cancel", () => dropRequests("Cancelled."));
document.addEventListener("input", () => session?.changed());
addEventListener("hashchange", loadAddress);
ignoreSecondClicks();
listenToScramble(current);
listenToKeys(current, navigate);
loadAddress();
