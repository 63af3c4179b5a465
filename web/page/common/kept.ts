// What the user has made. The server keeps it beside the library, so it outlasts a restart.

import { Refusal, ask, upload } from "./api";
import { say } from "./dom";

const MILLISECONDS_BEFORE_RETRY = 2000;

let texts = new Map<string, string>();
const unsent = new Map<string, string>();
let isSending = false;
let hasComplained = false;

/** Once, since the page works without it. */
function complain({ message }: Refusal): void {
  if (!hasComplained) say(`What you make here will not outlast this page: ${message}`, true);
  hasComplained = true;
}

export async function readKept(): Promise<void> {
  try {
    const reply = await ask("kept", {}, { quietly: true });
    texts = new Map([...Object.entries(reply.kept), ...unsent]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(error);
  }
}

export function kept<Value>(name: string): Value | undefined {
  const text = texts.get(name);
  return text ? (JSON.parse(text) as Value) : undefined;
}

export const namesKept = (prefix: string): string[] =>
  [...texts.keys()].filter((name) => name.startsWith(prefix) && texts.get(name)).sort();

const sendOne = (name: string, text: string): Promise<unknown> =>
  upload("keep", new Blob([text]), { name }, { quietly: true });

/** One at a time, so that an older text never replaces a newer one. */
async function sendAll(): Promise<void> {
  isSending = true;
  while (unsent.size > 0) {
    const [[name, text]] = unsent;
    try {
      await sendOne(name, text);
    } catch (error) {
      if (!(error instanceof Refusal)) {
        await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BEFORE_RETRY));
        continue;
      }
      complain(error);
    }
    if (unsent.get(name) === text) unsent.delete(name);
  }
  isSending = false;
}

/** With no value, it is forgotten. */
export function keep(name: string, value?: unknown): void {
  const text = value === undefined ? "" : JSON.stringify(value);
  if (text === (texts.get(name) ?? "")) return;
  texts.set(name, text);
  unsent.set(name, text);
  if (!isSending) void sendAll();
}

addEventListener("pagehide", () => {
  for (const [name, text] of unsent) sendOne(name, text).catch(() => undefined);
});
