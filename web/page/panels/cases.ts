// What a board shows.

import type { ImportBad, ImportTable } from "../common/replies";

export interface Case {
  name: string;
  /** Empty if it has only bad cells, and the file did not say. */
  cycles: string;
  strings: { spelling: string; remark: string }[];
  chosen?: number;
  /** Why it has no strings. */
  lack?: string;
  bad?: ImportBad[];
}

export interface About {
  title: string;
  /** A built-in set, or else a sheet, which tells what the pictures grey out. */
  set?: string;
  sheet?: string;
  /** How its owner laid it out. */
  table?: ImportTable;
}

export interface Target {
  sticker: string;
  letter?: string;
}

/** From a name like UF-UB-RD (AO). */
export function targetsOf({ name }: Case): { buffer: string; targets: Target[] } | undefined {
  const match = /^(\w+)-(\w+)-(\w+)(?: \((.)(.)\))?$/u.exec(name);
  if (!match) return undefined;
  const targets = [2, 3].map((at) => ({ sticker: match[at], letter: match[at + 2] }));
  return { buffer: match[1], targets };
}

/** A bad cell under a mistyped heading has no name, and is no obstacle. */
export function isOneBuffersCycles(cases: Case[]): boolean {
  const named = cases.filter((one) => one.name !== "" || one.strings.length > 0);
  const buffers = new Set(named.map((one) => targetsOf(one)?.buffer));
  return buffers.size === 1 && !buffers.has(undefined);
}
