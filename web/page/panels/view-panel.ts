import { box, field, html, on, say } from "./dom";
import { presetPalette } from "./palette";
import type { Current, Panel } from "./panel";

export function viewPanel(current: Current, link: () => string): Panel {
  const show = (): void => {
    const session = current();
    const { stage } = session;
    field("letters").checked = stage.showsLetters;
    field("delay").value = String(stage.milliseconds);
    const inks = Object.entries(stage.palette).map(([face, value]) => {
      const input = html("input", { type: "color", value });
      input.addEventListener("input", () => {
        stage.palette[face] = input.value;
        session.changed();
      });
      return html("label", {}, face, input);
    });
    box("inks").replaceChildren(...inks);
  };
  const usePreset = (forColourBlind: boolean): void => {
    const { stage, puzzle } = current();
    stage.palette = presetPalette(puzzle, forColourBlind);
    stage.isForColourBlind = stage.showsLetters = forColourBlind;
    current().changed();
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
      current().changed();
    });
  }
  on("copy-link", async () => {
    await navigator.clipboard.writeText(link());
    say("The link is copied. It restores this view.");
  });
  return { enter: show };
}
