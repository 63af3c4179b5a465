// The routes of docs/api.md, as far as the page reads them.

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

export interface Insertion {
  skeleton: string;
  leaves: string;
  position: number;
  moves: string;
  cancels: number;
}

export interface Solution {
  solution: string;
  length: number;
  hold: string;
  stages: {
    name: string;
    inverse?: boolean;
    insertion?: Insertion;
    steps: { name: string; moves: string; process?: number }[];
  }[];
}

export interface Found {
  moves: string;
  length: number;
  proven_shortest: boolean;
  source: "library" | "search" | "composed";
  commutator?: string;
  cost?: number;
}

export interface Coverage {
  name: string;
  cases: number;
  missing: number;
  longest: number;
}

export interface Stats {
  /** With the provisional ones, which better strings may yet replace. */
  processes: number;
  provisional: number;
  puzzles: { sheets: { name: string; algorithms: number }[] }[];
  searches: {
    filter: string;
    complete: boolean;
    levels?: { length: number; units: number; units_done: number }[];
  }[];
  runs: {
    seconds: number;
    means: { puzzle: string; method: string; before: number; after: number }[];
  }[];
  stages?: Coverage[];
  sample?: {
    states: number;
    unsolved: number;
    mean: number;
    histogram?: { length: number; count: number }[];
  };
}

export interface Growth {
  added?: number;
  ended?: string;
  next?: string;
  methods?: {
    name: string;
    states: number;
    before: number | null;
    after: number | null;
    finds: { stage: string; moves: string; saved: number }[];
  }[];
  error?: { message: string };
}

export interface Progress {
  running: boolean;
  title: string;
  share: number;
  notes: string[];
  means: { method: string; seconds: number; mean: number }[];
  request?: { puzzle?: string; method?: string };
  result?: Growth;
}

export interface Way {
  moves: string;
  length: number;
  extra: number;
  stage: string;
  pieces: string;
  inverse?: boolean;
}

export interface StoredAlgorithm {
  sheet: string;
  name: string;
  text: string;
}

export interface Imported {
  imported: number;
  added: number;
  dropped: StoredAlgorithm[];
  kept: StoredAlgorithm[];
  sheets: string[];
  reading: string[];
  bad: { row: number; column: number; tab?: string; text: string; message: string }[];
  passed_over: { what: string; count: number }[];
}

export interface Replies {
  puzzle: PuzzleData;
  kind: { kind: "state" | "moves"; label: string; text: string };
  pictures: { pictures: string[] };
  apply: { moves: string; cycles: string; permutation: number[]; last_layer?: string };
  lookup: { results: Found[]; yours?: { sheet: string; name: string; spelling: string }[] };
  solve: Solution;
  scramble: { scrambles: { moves: string }[] };
  ways: { count: number; complete: boolean; ways: Way[] };
  insert: {
    leaves: string;
    results: { solution: string; length: number; insertions: Insertion[] }[];
  };
  generate: { solved: number; cases: { name: string; cycles: string; results: Found[] }[] };
  list: {
    processes: { moves: string; length: number; cycles: string; cost?: number; case?: string }[];
    has_more: boolean;
  };
  stats: Stats;
  grow: Progress;
  progress: Progress;
  stop: Progress;
  export: { algorithms: { name: string; moves: string; cycles: string; length: number }[] };
  forget: { forgotten: number };
}
