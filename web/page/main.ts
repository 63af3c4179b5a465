import { ask } from "./api";
import { attempt, box, menu, on } from "./dom";
import { listenToKeys } from "./keys";
import { libraryPanel } from "./library-panel";
import { linkTo, restore } from "./link";
import { lookupPanel } from "./lookup-panel";
import { paintPanel } from "./paint-panel";
import type { Panel } from "./panel";
import { Puzzle, spell } from "./puzzle";
import { Session } from "./session";
import { sheetsPanel } from "./sheets-panel";
import { solvePanel } from "./solve-panel";
import { turnPanel } from "./turn-panel";
import { viewPanel } from "./view-panel";

const MOVES_SHOWN = 200;
/** Browsers refuse to have the address changed at every frame. */
const MILLISECONDS_BEFORE_LINKING = 150;

let session: Session | undefined;
let tab = "";
let linking: number | undefined;

function current(): Session {
  if (!session) throw new Error("the puzzle has not loaded");
  return session;
}

const panels: Record<string, Panel> = {
  turn: turnPanel(current),
  paint: paintPanel(current, () => attempt(() => openTab("solve", true))),
  solve: solvePanel(current),
  lookup: lookupPanel(current),
  library: libraryPanel(current),
  sheets: sheetsPanel(current),
  view: viewPanel(current, () => new URL(linkTo(current(), "turn"), location.href).href),
};

function refresh(): void {
  const { puzzle, state, listed } = current();
  box("status").textContent =
    tab === "paint" ? "Painting" : puzzle.looksSolved(state) ? "Solved" : "Not solved";
  document.body.dataset.tab = tab;
  box("history").textContent =
    (listed.length > MOVES_SHOWN ? "… " : "") + spell(listed.slice(-MOVES_SHOWN));
  for (const panel of Object.values(panels)) panel.refresh?.();
  clearTimeout(linking);
  linking = setTimeout(
    () => history.replaceState(null, "", linkTo(current(), tab)),
    MILLISECONDS_BEFORE_LINKING,
  );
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
  const puzzle = new Puzzle(await ask("puzzle", { puzzle: name }));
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
    opened.changed();
    document.body.dataset.puzzle = name;
    await openTab(link.get("tab") ?? "turn");
  }
}

const loadAddress = (): void => attempt(() => load(new URLSearchParams(location.hash.slice(1))));

for (const name of Object.keys(panels)) on(`tab-${name}`, () => openTab(name));
on("puzzle", () =>
  load(
    new URLSearchParams({
      puzzle: menu("puzzle").value,
      tab,
      delay: String(current().stage.milliseconds),
    }),
  ),
);
listenToKeys(current, openTab);
addEventListener("hashchange", loadAddress);
loadAddress();
