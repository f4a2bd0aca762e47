// The requests of the JSON API.

import type { CubeMetric, Metric, Notation } from "./replies.js";

/** Tiles with 0 for the blank, flat or in rows. */
export type Tiles = ArrayLike<number> | readonly ArrayLike<number>[];

/** `heavy`, `inverse`, `sqrt`, or what it costs to move each tile, from tile 1 on. */
export type Costs = string | ArrayLike<number>;

export interface BoardRequest {
  /** Text in any form that the command line reads, or numbers. */
  board: string | Tiles;
  /** `WxH`, for a flat board that is not square. */
  size?: string;
  /** `last`, `first`, `snail` or a board. By default the text's own, else `last`. */
  goal?: string | Tiles;
  metric?: Metric;
  /** `rows`, `columns`, `fringe`, `checkerboard` or a grid such as `AAB/AAB/CC.`. */
  colours?: string;
  /** With these, an optimal solution is a cheapest one. */
  costs?: Costs;
  /** How a flat board or goal is listed. `positions` gives the cell of each tile, the blank first. */
  order?: "rows" | "columns" | "positions";
  /** How the text writes the blank, if that is unusual. */
  blank?: string;
  /** What the columns of the text hold, such as `id,tiles,length`. */
  columns?: string;
}

export interface SolveRequest extends BoardRequest {
  notation?: Notation;
  algorithm?: "auto" | "ida" | "astar" | "bfs" | "bidirectional";
  heuristic?: "pdb" | "manhattan" | "linear-conflict" | "hamming" | "walking";
  /** Such as `250ms` or `none`. By default none up to 20 cells, nor on 5×5, 6×4 and 4×6; else 10 s, as beyond 16 cells with `costs`. */
  time_limit?: string;
}

export interface GradeRequest extends SolveRequest {
  /** A solution, in `notation`. */
  moves: string;
}

interface GoalRequest {
  /** `WxH`, width first. */
  size: string;
  goal?: string | Tiles;
}

export interface PrepareRequest extends GoalRequest {
  costs?: Costs;
}

export interface RandomRequest extends GoalRequest {
  /** The same seed gives the same board, here and on the command line. */
  seed?: number;
  /** The board's optimal length. */
  distance?: number;
  /** Make the board by this many random moves from the goal. */
  walk?: number;
  /** What `distance` and `walk` count. */
  metric?: Metric;
  colours?: string;
  /** For the search that `distance` takes. By default 10 s. */
  time_limit?: string;
}

export interface CubeRequest {
  /** A scramble such as `R U2 F'`, or 24 facelets. */
  cube: string;
  /** Which, where the text could be either. */
  as?: "scramble" | "facelets";
}

export interface TurnRequest extends CubeRequest {
  moves: string;
}

export interface CubeSolveRequest extends CubeRequest {
  metric?: CubeMetric;
}
