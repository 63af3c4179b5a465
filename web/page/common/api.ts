// Asks the server, and shows how long requests are getting on.

import { Dropped, box, byId, say } from "./dom";
import type { ImportResult, Progress, Replies } from "./replies";

type Fields = Record<string, string | number | boolean | undefined>;

interface Manner {
  /** It does not show as work in hand, and cannot be cancelled. */
  quietly?: boolean;
  /** A request is dropped when another with the same purpose is made. */
  purpose?: string;
}

interface OpenRequest extends Manner {
  watch: string;
  controller: AbortController;
}

const MILLISECONDS_BETWEEN_LOOKS = 400;
const openRequests = new Set<OpenRequest>();

/** What the server refused, with its kind: see docs/api.md. */
export class Refusal extends Error {
  constructor(
    readonly kind: string,
    message: string,
  ) {
    super(message);
  }
}

const shownRequests = (): OpenRequest[] => [...openRequests].filter(({ quietly }) => !quietly);

/** The server stops working on a request whose caller hangs up. */
export function dropRequests(remark = ""): void {
  for (const { controller } of shownRequests()) controller.abort(new Dropped(remark));
}

async function send(path: string, body: BodyInit, signal?: AbortSignal): Promise<Response> {
  const type = typeof body === "string" ? "application/json" : "application/octet-stream";
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": type },
    body,
    signal,
  }).catch(() => {
    throw new Error("twistbook serve does not answer: is it still running?");
  });
  if (response.ok) return response;
  const { error } = (await response.json()) as { error: { kind: string; message: string } };
  throw new Refusal(error.kind, error.message);
}

async function showProgress(request: OpenRequest): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_LOOKS));
    if (!openRequests.has(request)) return;
    if (request !== shownRequests()[0]) continue;
    const response = await send(`progress?watch=${request.watch}`, "{}");
    const { title, share, notes } = (await response.json()) as Progress;
    if (!openRequests.has(request)) return;
    box("working").hidden = false;
    box("working-on").textContent = title || "Working…";
    box("working-note").textContent = notes.at(-1) ?? "";
    const bar = byId("working-bar", HTMLProgressElement);
    if (share > 0 && share < 1) bar.value = share;
    else bar.removeAttribute("value");
  }
}

async function post<Reply>(
  route: string,
  query: URLSearchParams,
  body: BodyInit,
  manner: Manner,
  read: (response: Response) => Promise<Reply>,
): Promise<Reply> {
  for (const { purpose, controller } of openRequests)
    if (purpose !== undefined && purpose === manner.purpose) controller.abort(new Dropped());
  const request = { ...manner, watch: crypto.randomUUID(), controller: new AbortController() };
  const { signal } = request.controller;
  openRequests.add(request);
  if (!manner.quietly) {
    query.set("watch", request.watch);
    // If the server has gone, the request itself says so.
    showProgress(request).catch(() => undefined);
  }
  try {
    const reply = await read(await send(`${route}?${query.toString()}`, body, signal));
    signal.throwIfAborted();
    return reply;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    openRequests.delete(request);
    if (shownRequests().length === 0) box("working").hidden = true;
  }
}

async function readJson<Reply>(response: Response): Promise<Reply> {
  const reply = (await response.json()) as Reply & { notes?: string[] };
  const warnings = reply.notes?.filter((note) => note.startsWith("warning")) ?? [];
  if (warnings.length > 0) say(warnings.join("; "));
  return reply;
}

/** Empty fields are left out. */
const given = (fields: Fields): [string, Fields[string]][] =>
  Object.entries(fields).filter(([, value]) => value !== "" && value !== undefined);
const jsonOf = (fields: Fields): string => JSON.stringify(Object.fromEntries(given(fields)));

export function ask<Route extends keyof Replies>(
  route: Route,
  fields: Fields,
  manner: Manner = {},
): Promise<Replies[Route]> {
  return post(route, new URLSearchParams(), jsonOf(fields), manner, readJson<Replies[Route]>);
}

export function upload(file: File, fields: Fields): Promise<ImportResult> {
  const pairs = given({ name: file.name, ...fields }).map(([name, value]) => [name, String(value)]);
  return post("import", new URLSearchParams(pairs), file, {}, readJson<ImportResult>);
}

export function download(fields: Fields): Promise<Blob> {
  return post("download", new URLSearchParams(), jsonOf(fields), {}, (response) => response.blob());
}
