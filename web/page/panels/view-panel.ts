import { type Option, offer, setOptions } from "../common/controls";
import { box, field, html, menu, on, say } from "../common/dom";
import { capitalised } from "../common/wording";
import { keepTastes } from "../cube/tastes";
import { COLOUR_NAMES, JAPANESE, presetPalette } from "../drawing/palette";
import type { Current, Panel } from "./panel";

export function viewPanel(current: Current, link: () => string): Panel {
  const changed = (): void => {
    keepTastes(current());
    current().changed();
  };
  const show = (): void => {
    const { stage, puzzle } = current();
    field("letters").checked = stage.showsLetters;
    field("delay").value = String(stage.milliseconds);
    const inks = Object.entries(stage.palette).map(([face, value]) => {
      const input = html("input", { type: "color", value });
      input.addEventListener("input", () => {
        stage.palette[face] = input.value;
        changed();
      });
      return html("label", {}, puzzle.isCube ? capitalised(COLOUR_NAMES[face]) : face, input);
    });
    box("inks").replaceChildren(...inks);
  };
  const usePreset = (forColourBlind: boolean): void => {
    const { stage, puzzle } = current();
    stage.palette = presetPalette(puzzle, forColourBlind);
    stage.isForColourBlind = stage.showsLetters = forColourBlind;
    changed();
    show();
  };
  on("usual-palette", () => usePreset(false));
  on("safe-palette", () => usePreset(true));
  for (const id of ["letters", "delay"]) {
    on(id, () => {
      Object.assign(current().stage, {
        showsLetters: field("letters").checked,
        milliseconds: field("delay").valueAsNumber,
      });
      changed();
    });
  }
  // On input, since any input then shows the cube's own scheme again.
  menu("colour-scheme").addEventListener("input", () =>
    current().go({ ...current().scramble, scheme: menu("colour-scheme").value }),
  );
  on("copy-link", async () => {
    await navigator.clipboard.writeText(link());
    say("The link is copied. It restores this view.");
  });
  return {
    enter: show,
    refresh() {
      const { puzzle, position } = current();
      const own: Option[] = ["", JAPANESE].includes(position.scheme)
        ? []
        : [[position.scheme, "as painted"]];
      setOptions(menu("colour-scheme"), [
        ["", "usual: yellow opposite white"],
        [JAPANESE, "Japanese: blue opposite white"],
        ...own,
      ]);
      menu("colour-scheme").value = position.scheme;
      offer("colour-scheme", puzzle.isCube);
    },
  };
}
