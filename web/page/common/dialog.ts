import { box, byId, html } from "./dom";

const MOST_ITEMS = 12;

/**
 * Asks before something is lost. Gives the label of the button that was pressed, or nothing for
 * Cancel, which has the focus.
 */
export function choose(question: string, choices: string[], items: string[] = []): Promise<string> {
  const dialog = byId("dialog", HTMLDialogElement);
  const unlisted = items.length > MOST_ITEMS ? [`and ${items.length - MOST_ITEMS} more`] : [];
  box("dialog-question").textContent = question;
  box("dialog-items").replaceChildren(
    ...[...items.slice(0, MOST_ITEMS), ...unlisted].map((item) => html("li", {}, item)),
  );
  box("dialog-choices").replaceChildren(
    ...choices.map((value) => html("button", { value }, value)),
    html("button", { value: "", autofocus: "" }, "Cancel"),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}
