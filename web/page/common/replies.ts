// The routes of docs/api.md. The jobs' own results are written from the C++ by scripts/lint.

import type * as jobs from "../../results";

export type * from "../../results";

export interface Move {
  name: string;
  /** As people write it, which is `r` for `Rw`. */
  written: string;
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
  human_methods: string[];
  default_method: string;
  /** One that needs no long search before its first solve. */
  quick_method: string;
  hands: string[];
  standard_sheets: string[];
  sets: string[];
  blindfold_sets: string[];
}

export interface Progress extends jobs.JobProgress {
  request?: { puzzle?: string; method?: string };
  /** One that failed has only its `error`. */
  result?: Partial<jobs.GrowResult>;
}

export interface RecordedSolve {
  place: string;
  /** Empty if the attempt states it. */
  scramble: string;
  attempt: string;
  turns: number;
  seconds?: number;
}

export interface Replies {
  method: { stages: string[]; letters: string[] };
  solves: { solves: RecordedSolve[] };
  kept: { kept: Record<string, string> };
  keep: unknown;
  review: jobs.ReviewResult;
  coach: jobs.CoachResult;
  import: jobs.ImportResult;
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
