// The controls that have a name. That is the server's field, and the page remembers their values.

import { box, html } from "./dom";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
export type Values = Record<string, string>;
export type Option = [value: string, label: string, group?: string];

const controlsIn = (holder: ParentNode): Control[] => [
  ...holder.querySelectorAll<Control>("[id][name]:is(input, select, textarea)"),
];

/** By their names. A control that is hidden within the holder does not apply. */
export function fieldsIn(holder: string): Values {
  const applies = (one: Control): boolean => !box(holder).contains(one.closest("[hidden]"));
  const applying = controlsIn(box(holder)).filter(applies);
  return Object.fromEntries(applying.map(({ name, value }) => [name, value]));
}

const usualValueOf = (control: Control): string =>
  control instanceof HTMLSelectElement
    ? (control.dataset.usual ?? control.options.item(0)?.value ?? "")
    : control.defaultValue;

/** By their ids, where they are not as usual. */
export function valuesIn(holder: ParentNode): Values {
  const changed = controlsIn(holder).filter((one) => one.value !== usualValueOf(one));
  return Object.fromEntries(changed.map(({ id, value }) => [id, value]));
}

/** A menu whose options have yet to come takes its value when they do. */
export function setValues(holder: ParentNode, values: Values): void {
  for (const control of controlsIn(holder)) {
    const value = Object.hasOwn(values, control.id) ? values[control.id] : usualValueOf(control);
    control.value = value;
    delete control.dataset.wanted;
    if (control.value === value) continue;
    control.dataset.wanted = value;
    control.value = usualValueOf(control);
  }
}

/** The choice stays if it can. Options are labelled by their values, unless they say otherwise. */
export function setOptions(
  select: HTMLSelectElement,
  options: (string | Option)[],
  usual = "",
): void {
  const listed = options.map((one): Option => (typeof one === "string" ? [one, one] : one));
  const values = listed.map(([value]) => value);
  const chosen = [select.dataset.wanted, select.value].find(
    (value) => value !== undefined && values.includes(value),
  );
  const groups = new Map<string, HTMLElement>();
  select.replaceChildren();
  for (const [value, label, group] of listed) {
    if (group && !groups.has(group))
      groups.set(group, select.appendChild(html("optgroup", { label: group })));
    (groups.get(group ?? "") ?? select).append(html("option", { value }, label));
  }
  select.dataset.usual = values.includes(usual) ? usual : (values[0] ?? "");
  select.value = chosen ?? select.dataset.usual;
  delete select.dataset.wanted;
}

/** Hides a control with its label, unless it applies. */
export function offer(id: string, applies: boolean): void {
  (box(id).closest("label") ?? box(id)).hidden = !applies;
}
