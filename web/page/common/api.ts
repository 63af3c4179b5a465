// Asks the server, and shows how long requests are getting on.

import { Dropped, box, byId, roughly, say } from "./dom";
import type { Progress, Replies } from "./replies";
import { inPageWords, taskInWords } from "./wording";

export type Fields = Record<string, string | number | boolean | undefined>;

export interface Manner {
  /** It does not show as work in hand, and cannot be cancelled. */
  quietly?: boolean;
  /** A request is dropped when another with the same purpose is made. */
  purpose?: string;
}

interface OpenRequest extends Manner {
  watch: string;
  controller: AbortController;
}

/** The largest `limit` that the server takes. */
export const MOST_RESULTS = 1000;
const MILLISECONDS_BETWEEN_LOOKS = 400;
/** Browsers let requests outlive their page only while they are small. */
const MOST_BYTES_KEPT_ALIVE = 30_000;
const openRequests = new Set<OpenRequest>();

/** What the server refused, with its kind: see docs/api.md. */
export class Refusal extends Error {
  constructor(
    readonly kind: string,
    message: string,
    /** Those that its message named. */
    readonly fields: string[] = [],
  ) {
    super(message);
  }
}

const shownRequests = (): OpenRequest[] => [...openRequests].filter(({ quietly }) => !quietly);

/** The server stops working on a request whose caller hangs up. */
export function dropRequests(remark = ""): void {
  for (const { controller } of shownRequests()) controller.abort(new Dropped(remark));
}

export function dropRequest(purpose: string): void {
  for (const request of openRequests)
    if (request.purpose === purpose) request.controller.abort(new Dropped());
}

async function send(path: string, body: string | Blob, signal?: AbortSignal): Promise<Response> {
  const isFile = typeof body !== "string";
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body,
    signal,
    keepalive: isFile && path.startsWith("keep") && body.size < MOST_BYTES_KEPT_ALIVE,
  }).catch(() => {
    throw new Error("The server does not answer. Is twistbook serve still running?");
  });
  if (response.ok) return response;
  const { error } = (await response.json()) as {
    error: { kind: string; message: string; fields?: string[] };
  };
  throw new Refusal(error.kind, inPageWords(error.message, error.fields), error.fields);
}

async function showProgress(request: OpenRequest): Promise<void> {
  for (const began = performance.now(); ; ) {
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_LOOKS));
    if (!openRequests.has(request)) return;
    if (request !== shownRequests()[0]) continue;
    const response = await send(`progress?watch=${request.watch}`, "{}");
    const { title, share, seconds_left: left } = (await response.json()) as Progress;
    if (!openRequests.has(request)) return;
    box("working").hidden = false;
    box("working-on").textContent = taskInWords(title);
    box("working-note").textContent =
      `${roughly((performance.now() - began) / 1000)} so far` +
      (left === undefined ? "" : `, and about ${roughly(left)} left for this part`);
    const bar = byId("working-bar", HTMLProgressElement);
    if (share > 0 && share < 1) bar.value = share;
    else bar.removeAttribute("value");
  }
}

async function post<Reply>(
  route: string,
  query: URLSearchParams,
  body: string | Blob,
  manner: Manner,
  read: (response: Response) => Promise<Reply>,
): Promise<Reply> {
  if (manner.purpose !== undefined) dropRequest(manner.purpose);
  const request = { ...manner, watch: crypto.randomUUID(), controller: new AbortController() };
  const { signal } = request.controller;
  openRequests.add(request);
  document.body.dataset.requests = String(openRequests.size);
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
    document.body.dataset.requests = String(openRequests.size);
    if (shownRequests().length === 0) box("working").hidden = true;
  }
}

async function readJson<Reply>(response: Response): Promise<Reply> {
  const reply = (await response.json()) as Reply & { notes?: string[] };
  const warnings = reply.notes?.filter((note) => note.startsWith("warning")) ?? [];
  if (warnings.length > 0) say(inPageWords(warnings.join("; ")));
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

export function upload<Route extends "import" | "solves" | "coach" | "keep">(
  route: Route,
  file: Blob,
  fields: Fields,
  manner: Manner = {},
): Promise<Replies[Route]> {
  const query = new URLSearchParams(given(fields).map(([name, value]) => [name, String(value)]));
  return post(route, query, file, manner, readJson<Replies[Route]>);
}

export function download(fields: Fields): Promise<Blob> {
  return post("download", new URLSearchParams(), jsonOf(fields), {}, (response) => response.blob());
}
