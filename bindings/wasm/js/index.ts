// Each function takes and returns the objects of the JSON API, and runs in the caller's thread.

import { call, load } from "./engine-call.js";
import { type CallOptions, TilestarError } from "./protocol.js";
import type * as Reply from "./replies.js";
import type * as Request from "./requests.js";

export type * from "./replies.js";
export type * from "./requests.js";
export { call, type CallOptions, TilestarError };

await load();

/** Finds a shortest solution, or the best that the time allows: `optimal` tells which. */
export const solve = (request: Request.SolveRequest, options?: CallOptions): Reply.Outcome =>
  call("solve", request, options);

/** Solves a board, and finds every first move that keeps a solution optimal. */
export const hint = (request: Request.SolveRequest, options?: CallOptions): Reply.Hint =>
  call("hint", request, options);

/** Names each move of a solution that lost ground, and a better one. */
export const grade = (request: Request.GradeRequest, options?: CallOptions): Reply.Grade =>
  call("grade", request, options);

/** Draws a board that reaches the goal. */
export const random = (request: Request.RandomRequest, options?: CallOptions): Reply.Board =>
  call("random", request, options);

/** Reads a board, and tells whether it can be solved. */
export const parse = (request: Request.BoardRequest): Reply.Board => call("parse", request);

/** Builds a shape's tables now, so that no later search spends its time on them. */
export function prepare(request: Request.PrepareRequest, options?: CallOptions): void {
  call("prepare", request, options);
}

/** The 2×2×2 cube. */
export const cube = {
  /** Finds a shortest solution. */
  solve: (request: Request.CubeSolveRequest): Reply.CubeOutcome => call("cube/solve", request),
  /** Gives the cube after some turns. */
  turn: (request: Request.TurnRequest): Reply.Cube => call("cube/turn", request),
  /** Draws a cube, uniform over all states. */
  random: (request: { seed?: number } = {}): Reply.Cube => call("cube/random", request),
  /** Reads a cube. */
  parse: (request: Request.CubeRequest): Reply.Cube => call("cube/parse", request),
};
