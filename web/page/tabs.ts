// The tabs, in groups by what a person came to do.

import { box } from "./common/dom";
import type { Panel } from "./panels/panel";

const GROUPS: Record<string, string[]> = {
  solving: ["solve", "paint", "turn"],
  improving: ["coach", "practice"],
  algorithms: ["lookup", "sets", "sheets"],
  library: ["library", "browse"],
  settings: ["view"],
};
const WITH_SCRAMBLE = ["solve", "practice"];

export class Tabs {
  open = "";
  /** The tab that was last open in each group. */
  private readonly latest = new Map<string, string>();

  constructor(private readonly panels: Record<string, Panel>) {}

  static get groups(): string[] {
    return Object.keys(GROUPS);
  }

  tabOf(group: string): string {
    const offered = GROUPS[group].filter((tab) => !box(`tab-${tab}`).hidden);
    return offered.find((tab) => tab === this.latest.get(group)) ?? offered[0];
  }

  close(): void {
    if (this.open) this.panels[this.open].leave?.();
    this.open = "";
  }

  /** A tab that this puzzle lacks gives way to the first. */
  show(name: string): Panel {
    this.close();
    this.open = Object.hasOwn(this.panels, name) && !box(`tab-${name}`).hidden ? name : "solve";
    for (const [group, tabs] of Object.entries(GROUPS)) {
      const isOpen = tabs.includes(this.open);
      if (isOpen) this.latest.set(group, this.open);
      box(`group-${group}`).ariaPressed = String(isOpen);
      box(`tabs-${group}`).hidden = !isOpen;
      for (const tab of tabs) {
        box(`panel-${tab}`).hidden = tab !== this.open;
        box(`tab-${tab}`).ariaPressed = String(tab === this.open);
      }
    }
    box("scramble-field").hidden = !WITH_SCRAMBLE.includes(this.open);
    document.body.dataset.tab = this.open;
    return this.panels[this.open];
  }
}
