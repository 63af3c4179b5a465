// Puts what the server says into the page's own words.

const OPEN_PANEL = '[id^="panel-"]:not([hidden])';

/** What the open tab calls a field of the server's. Its control is brought into view. */
function labelOf(field: string): string | undefined {
  const controls = document.querySelectorAll(`${OPEN_PANEL} [name="${CSS.escape(field)}"]`);
  const control = [...controls].find((one) => !one.closest("[hidden]"));
  control?.closest("details")?.setAttribute("open", "");
  return control?.closest("label")?.firstChild?.textContent?.trim();
}

/** Of the `fields` that it names, any that the page lacks goes with the advice that it is in. */
export function inPageWords(message: string, fields: string[] = []): string {
  const lacking = fields.filter((field) => !labelOf(field));
  const [cause, ...advice] = message.split(/(?=[:;.] |, or )/);
  const useful = advice.filter((part) => !lacking.some((field) => part.includes(`'${field}'`)));
  return [cause, ...useful].join("").replaceAll(/'([a-z_]+)'/g, (quoted, field: string) => {
    const label = labelOf(field);
    return label ? `“${label}”` : lacking.includes(field) ? field.replaceAll("_", " ") : quoted;
  });
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The title of a search may list a step's pieces, or be only a length. */
export function taskInWords(title: string): string {
  if (/^(length \d+|the table)$/.test(title)) return "Building a table";
  const withoutPieces = title.replace(/ for [A-Z]\w+(,\w+)*$/, " for a step");
  return capitalised(withoutPieces.replace("strings", "algorithms") || "working");
}
