import { ask, dropRequests } from "./api";
import { browsePanel } from "./browse-panel";
import { attempt, box, ignoreSecondClicks, menu, on } from "./dom";
import { listenToKeys } from "./keys";
import { libraryPanel } from "./library-panel";
import { linkTo, restore, tastesOf } from "./link";
import { lookupPanel } from "./lookup-panel";
import { paintPanel } from "./paint-panel";
import type { Panel } from "./panel";
import { practicePanel } from "./practice-panel";
import { Puzzle, spell } from "./puzzle";
import { Session } from "./session";
import { setsPanel } from "./sets-panel";
import { sheetsPanel, wantSheet } from "./sheets-panel";
import { solvePanel } from "./solve-panel";
import { turnPanel } from "./turn-panel";
import { tutor } from "./tutor";
import { viewPanel } from "./view-panel";

const MOVES_SHOWN = 200;
/** Browsers refuse to have the address changed at every frame. */
const MILLISECONDS_BEFORE_LINKING = 150;

let session: Session | undefined;
let tab = "";
let linking: number | undefined;
/** How each of the other puzzles was left. */
const linksByPuzzle = new Map<string, string>();

function current(): Session {
  if (!session) throw new Error("the puzzle has not loaded");
  return session;
}

const panels: Record<string, Panel> = {
  turn: turnPanel(current),
  paint: paintPanel(current, () => attempt(() => openTab("solve", true))),
  solve: solvePanel(current),
  practice: practicePanel(current),
  lookup: lookupPanel(current),
  sets: setsPanel(current, (sheet) => {
    wantSheet(sheet);
    return openTab("sheets", true);
  }),
  sheets: sheetsPanel(current),
  browse: browsePanel(current),
  library: libraryPanel(current),
  view: viewPanel(current, () => new URL(linkTo(current(), "turn"), location.href).href),
};

const showLesson = tutor(current);

/** At once, and again after a pause if more has changed by then. */
function updateAddress(): void {
  if (linking !== undefined || !document.body.dataset.puzzle) return;
  const written = linkTo(current(), tab);
  history.replaceState(null, "", written);
  linking = setTimeout(() => {
    linking = undefined;
    if (linkTo(current(), tab) !== written) updateAddress();
  }, MILLISECONDS_BEFORE_LINKING);
}

function refresh(): void {
  const { puzzle, state, listed, own } = current();
  box("take-back").hidden = !own;
  box("status").textContent =
    tab === "paint" ? "Painting" : puzzle.looksSolved(state) ? "Solved" : "Not solved";
  document.body.dataset.tab = tab;
  box("history").textContent =
    (listed.length > MOVES_SHOWN ? "… " : "") + spell(listed.slice(-MOVES_SHOWN));
  for (const panel of Object.values(panels)) panel.refresh?.();
  showLesson();
  updateAddress();
}

function closeTab(): void {
  if (tab) panels[tab].leave?.();
  tab = "";
}

async function openTab(name: string, takesFocus = false): Promise<void> {
  closeTab();
  tab = Object.hasOwn(panels, name) && !box(`tab-${name}`).hidden ? name : "turn";
  for (const other of Object.keys(panels)) {
    box(`panel-${other}`).hidden = other !== tab;
    box(`tab-${other}`).ariaPressed = String(other === tab);
  }
  if (takesFocus) box(`tab-${tab}`).focus();
  refresh();
  await panels[tab].enter?.();
}

async function load(link: URLSearchParams): Promise<void> {
  const known = [...menu("puzzle").options].map((option) => option.value);
  const name = known.find((one) => one === link.get("puzzle")) ?? known[0];
  dropRequests();
  const puzzle = new Puzzle(await ask("puzzle", { puzzle: name }));
  if (session) linksByPuzzle.set(session.puzzle.name, linkTo(session, tab).slice(1));
  // The address is left alone until all of it has been read.
  delete document.body.dataset.puzzle;
  closeTab();
  session?.close();
  const opened: Session = new Session(puzzle, () => session === opened && refresh());
  session = opened;
  opened.stage.onPick = (place) => attempt(() => panels[tab].pick?.(place));
  opened.stage.onTurn = (move) => attempt(() => opened.make([move]));
  menu("puzzle").value = name;
  for (const panel of Object.values(panels)) panel.reset?.();
  try {
    await restore(opened, link);
  } finally {
    if (session === opened) {
      document.body.dataset.puzzle = name;
      opened.changed();
      await openTab(link.get("tab") ?? "turn");
    }
  }
}

const loadAddress = (): void => attempt(() => load(new URLSearchParams(location.hash.slice(1))));

for (const name of Object.keys(panels)) on(`tab-${name}`, () => openTab(name));
on("puzzle", () => {
  const puzzle = menu("puzzle").value;
  const link = new URLSearchParams(linksByPuzzle.get(puzzle));
  const tastes = tastesOf(current());
  if (link.get("palette") !== tastes.palette) link.delete("inks");
  for (const [name, value] of Object.entries({ puzzle, tab, ...tastes })) link.set(name, value);
  return load(link);
});
on("cancel", () => dropRequests("Cancelled."));
on("take-back", () => current().takeBack());
document.addEventListener("input", updateAddress);
ignoreSecondClicks();
listenToKeys(current, openTab);
addEventListener("hashchange", loadAddress);
loadAddress();
