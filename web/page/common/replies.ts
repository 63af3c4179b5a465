// The routes of docs/api.md. The jobs' own results are written from the C++ by scripts/lint.

import type * as jobs from "../results";

export type * from "../results";

export interface Move {
  name: string;
  inverse: string;
  lengths: [htm: number, qtm: number, stm: number];
  permutation: readonly number[];
}

export interface StickerData {
  name: string;
  piece: number;
  face: string;
  ink: string;
  flat: number[][];
  corners: number[][];
}

export interface PuzzleData {
  name: string;
  notation: string;
  other_notations: string[];
  pieces: string[];
  facelets: number[];
  moves: Move[];
  /** Only for a puzzle that is cut from a solid. */
  stickers?: StickerData[];
  methods: string[];
  default_method: string;
  /** One that needs no long search before its first solve. */
  quick_method: string;
  sets: string[];
  blindfold_sets: string[];
}

export interface Progress extends jobs.JobProgress {
  request?: { puzzle?: string; method?: string };
  /** One that failed has only its `error`. */
  result?: Partial<jobs.GrowResult>;
}

export interface Replies {
  puzzle: PuzzleData;
  kind: { kind: "state" | "moves"; label: string; text: string };
  pictures: { pictures: string[] };
  apply: jobs.ApplyResult;
  lookup: jobs.LookupResult;
  solve: jobs.SolveResult;
  scramble: jobs.ScrambleResult;
  ways: jobs.WaysResult;
  insert: jobs.InsertResult;
  generate: jobs.GenerateResult;
  list: jobs.ListResult;
  stats: jobs.StatsResult;
  grow: Progress;
  progress: Progress;
  stop: Progress;
  export: Required<Pick<jobs.ExportResult, "algorithms">>;
  forget: jobs.ForgetResult;
}
