// The replies of the JSON API.

/** `stm` counts each tile that slides, and `mtm` each slide of tiles in a line. */
export type Metric = "stm" | "mtm";
/** Where the blank goes, where the tiles go, or which tiles move. */
export type Notation = "blank" | "tile" | "numbers";
/** `htm` counts any turn of a face as one move, and `qtm` each quarter turn. */
export type CubeMetric = "htm" | "qtm";

/** A puzzle, in the words that a request takes. */
export interface Puzzle {
  size: string;
  board: string;
  goal: string;
  colours?: string;
  costs?: string;
}

export interface Board extends Puzzle {
  width: number;
  height: number;
  /** Row by row, with 0 for the blank. */
  tiles: number[];
  goal_tiles: number[];
  solvable: boolean;
  /** The named goals that the board can reach. */
  reaches: string[];
  /** Left out for `stm`. */
  metric?: Metric;
  /** From `parse`: which of `goal`, `metric`, `colours` and `costs` the board's own text gives. */
  stated?: string[];
}

/** One iteration of IDA*. */
export interface Iteration {
  /** A length, or under `costs` a cost. */
  bound: number;
  expanded: number;
  generated: number;
  seconds: number;
  complete: boolean;
}

export interface Outcome extends Puzzle {
  /** `stopped` if a limit came before any solution. */
  status: "solved" | "unsolvable" | "stopped";
  /** The length of `moves`. It is the distance only if `optimal`. */
  length: number | null;
  /** Whether it is proved that no solution is shorter, or under `costs` cheaper. */
  optimal: boolean;
  /** No solution is shorter. An unsolvable board has no bound. */
  lower_bound: number | null;
  /** Under `costs`: what `moves` cost. */
  cost?: number | null;
  /** Under `costs`: no solution is cheaper. */
  cost_lower_bound?: number | null;
  moves: string | null;
  notation: Notation;
  metric: Metric;
  algorithm: string;
  heuristic: string | null;
  /** That of Tilestar. With the next three, it tells how to repeat the run. */
  version: string;
  threads: number | null;
  instruction_set: string | null;
  catalogue: string | null;
  expanded: number;
  generated: number;
  seconds: number;
  iterations: Iteration[];
}

export interface Hint extends Outcome {
  /** First moves of solutions as short as `moves`. */
  first_moves: string[];
  /** Whether the length is proved, and no other first move keeps it. */
  complete: boolean;
}

export interface Mistake {
  /** Its place among the moves, counted from 1. */
  move: number;
  played: string;
  /** An optimal move in its place. It is empty if the board was already solved. */
  better: string;
  /** How much longer it made the solution. */
  lost: number;
}

export interface Grade extends Puzzle {
  /** The length of the solution that was given. */
  length: number;
  /** The length of `best_moves`, the best solution that was found. */
  optimal_length: number;
  /** Whether it is proved that none is shorter than that. */
  optimal: boolean;
  lower_bound: number;
  best_moves: string;
  mistakes: Mistake[];
  /** How many of the first moves there was no time to grade. */
  ungraded: number;
  notation: Notation;
  metric: Metric;
}

export interface Progress {
  status: "working";
  /** `starting`, `building`, `choosing`, `proving` or `improving`. Releases may add stages. */
  stage: string;
  lower_bound: number | null;
  /** The length of the best solution so far. Under `costs`, this and the bound are costs. */
  best: number | null;
  expanded: number;
  seconds: number;
  /** An estimate for the current bound, not for the whole proof. */
  seconds_left: number | null;
  /** The table that is being built, and the share of it that is done. */
  table: { name: string; done: number } | null;
  /** Whether the usual tables did not fit the limit on time or memory. */
  smaller_tables: boolean;
}

export interface Cube {
  /** The 24 stickers, for the faces U R F D L B in turn. */
  facelets: string;
  /** The same from 0 to 5: white, red, green, yellow, orange, blue. */
  colours: number[];
  solved: boolean;
}

export interface CubeOutcome {
  status: "solved";
  length: number;
  optimal: true;
  /** The turns, with spaces between. */
  moves: string;
  metric: CubeMetric;
}

export interface ErrorReply {
  status: "error";
  error: string;
  /** Where there is a remedy, the message without it. */
  reason?: string;
  /** Such as `give_size`. */
  remedy?: string;
  /** What is wrong with the corners of an impossible cube, and with which. */
  flaw?: string;
  corners?: string[];
}
