// The routes of docs/api.md, as far as the page reads them.

import { box, say } from "./dom";

export interface Move {
  name: string;
  inverse: string;
  lengths: [htm: number, qtm: number, stm: number];
  permutation: number[];
}

export interface PuzzleData {
  name: string;
  pieces: string[];
  facelets: number[];
  moves: Move[];
  methods: string[];
  default_method: string;
  /** One that needs no long search before its first solve. */
  quick_method: string;
}

export interface Solution {
  solution: string;
  length: number;
  hold: string;
  stages: {
    name: string;
    moves: string;
    inverse?: boolean;
    insertion?: object;
    steps: { name: string; moves: string; process?: number }[];
  }[];
}

export interface Histogram {
  mean: number;
  histogram?: { length: number; count: number }[];
}

export interface Stats {
  processes: number;
  puzzles: { sheets: { name: string; algorithms: number }[] }[];
  searches: {
    filter: string;
    complete: boolean;
    levels?: { length: number; units: number; units_done: number }[];
  }[];
  stages?: { name: string; cases: number; missing: number; longest: number }[];
  sample?: Histogram & { states: number; unsolved: number };
}

export interface Progress {
  running: boolean;
  title: string;
  share: number;
  notes: string[];
  result?: { complete?: boolean; added?: number; error?: { message: string } };
}

interface Replies {
  puzzle: PuzzleData;
  kind: { kind: "state" | "moves" };
  apply: { moves: string; cycles: string; permutation: number[]; last_layer?: string };
  lookup: {
    results: { moves: string; length: number; proven_shortest: boolean; commutator?: string }[];
    yours?: { sheet: string; name: string; spelling: string }[];
  };
  solve: Solution;
  scramble: { scrambles: { moves: string }[] };
  stats: Stats;
  search: Progress;
  progress: Progress;
  stop: Progress;
  export: { algorithms: { name: string; moves: string }[] };
  import: {
    imported: number;
    sheets: string[];
    bad: { row: number; column: number; text: string; message: string }[];
  };
}

type Fields = Record<string, string | number | boolean | undefined>;

let requestsOpen = 0;

async function post<Reply>(
  path: string,
  type: string,
  body: BodyInit,
  quietly: boolean,
): Promise<Reply> {
  const showWork = (change: number): void => {
    requestsOpen += quietly ? 0 : change;
    box("working").hidden = requestsOpen === 0;
  };
  showWork(1);
  try {
    const response = await fetch(`/api/${path}`, {
      method: "POST",
      headers: { "Content-Type": type },
      body,
    }).catch(() => {
      throw new Error("twistbook serve does not answer: is it still running?");
    });
    const reply = (await response.json()) as Reply & {
      error?: { message: string };
      notes?: string[];
    };
    if (reply.error) throw new Error(reply.error.message);
    const warnings = reply.notes?.filter((note) => note.startsWith("warning")) ?? [];
    if (warnings.length > 0) say(warnings.join("; "));
    return reply;
  } finally {
    showWork(-1);
  }
}

/** Empty fields are left out. A `quietly` made request does not show as work in hand. */
export function ask<Route extends keyof Replies>(
  route: Route,
  fields: Fields,
  quietly = false,
): Promise<Replies[Route]> {
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  return post(route, "application/json", JSON.stringify(Object.fromEntries(given)), quietly);
}

export function upload(file: File, fields: Record<string, string>): Promise<Replies["import"]> {
  const query = new URLSearchParams(
    Object.entries({ name: file.name, ...fields }).filter(([, value]) => value !== ""),
  );
  return post(`import?${query.toString()}`, "application/octet-stream", file, false);
}
