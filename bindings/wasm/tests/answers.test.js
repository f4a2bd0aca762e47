import assert from "node:assert/strict";
import { test } from "node:test";
import { cube, grade, hint, parse, prepare, random, solve } from "tilestar";
import { LETTERS, distances, last, play } from "./reference.js";

const table = distances(last(9), 3);
/** @param {number[] | null} tiles */
const distanceOf = (tiles) => table.get(String(tiles));

test("a hint has the distance and every optimal first move", () => {
  for (let seed = 0; seed < 200; seed++) {
    const { tiles } = random({ size: "3x3", seed });
    const { length, optimal, moves, first_moves } = hint({ board: tiles });
    assert.deepEqual([length, optimal], [distanceOf(tiles), true]);
    assert.deepEqual(play(tiles, 3, moves ?? ""), last(9));
    const best = LETTERS.filter((it) => distanceOf(play(tiles, 3, it)) === Number(length) - 1);
    assert.deepEqual(first_moves.sort(), best.sort());
  }
});

test("every 3×2 board has its distance in the multi-tile metric, to another goal", () => {
  const goal = [3, 0, 1, 2, 5, 4];
  for (const [board, distance] of distances(goal, 3, [...LETTERS, "LL", "RR"])) {
    assert.equal(solve({ board, size: "3x2", goal, metric: "mtm" }).length, distance);
  }
});

test("under costs, the least cost is that of the best first move and of the board after it", () => {
  const costs = new Float64Array([5, 1, 2.5, 9, 4]);
  const costOf = (/** @type {number[]} */ board) =>
    Number(solve({ board, size: "3x2", costs }).cost);
  for (const [name, distance] of distances(last(6), 3)) {
    const board = name.split(",").map(Number);
    const afters = LETTERS.map((letter) => play(board, 3, letter)).filter((it) => it !== null);
    const ways = afters.map((after) => costs[after[board.indexOf(0)] - 1] + costOf(after));
    assert.equal(costOf(board), distance && Math.min(...ways));
  }
  assert.throws(() => solve({ board: last(9), costs }), /8 costs/);
});

test("tables built in memory prove Korf's first boards", () => {
  prepare({ size: "4x4", goal: "first" });
  const published = {
    "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3": 57,
    "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6": 55,
    "14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15": 59,
  };
  for (const [board, length] of Object.entries(published)) {
    const outcome = solve({ board, goal: "first" }, { onProgress: (it) => assert.ok(!it.table) });
    assert.deepEqual([outcome.length, outcome.optimal, outcome.heuristic], [length, true, "pdb"]);
  }
});

test("large boards get a solution under a time limit, and claim no proof", () => {
  /** @type {import("tilestar").RandomRequest[]} */
  const kinds = [5, 6, 8, 12].map((side) => ({ size: `${side}x${side}` }));
  for (const { size, ...rules } of [...kinds, { size: "5x5", colours: "fringe" }]) {
    const { tiles, width } = random({ size, seed: 1 });
    const outcome = solve({ board: tiles, time_limit: "300ms", ...rules });
    assert.ok(!outcome.optimal && Number(outcome.lower_bound) < Number(outcome.length));
    const end = play(tiles, width, outcome.moves ?? "") ?? [];
    assert.equal(solve({ board: end, time_limit: "1ms", ...rules }).length, 0);
  }
});

test("a board may be text, a list, rows or a typed array", () => {
  const rows = [[1, 2, 3], Uint8Array.of(4, 5, 6), [0, 7, 8]];
  const flat = rows.flatMap((row) => [...row]);
  const saved = `\ufeff${JSON.stringify({ tiles: flat })}`;
  for (const board of ["1 2 3/4 5 6/0 7 8", saved, flat, rows, Int32Array.from(flat)]) {
    assert.equal(solve({ board }).moves, "RR");
    assert.deepEqual(parse({ board }).tiles, flat);
  }
  assert.equal(solve({ board: [2, 1, 3, 0] }).status, "unsolvable");
});

test("a draw has the distance asked for, and only a seed repeats it", () => {
  assert.equal(distanceOf(random({ size: "3x3", distance: 19 }).tiles), 19);
  assert.notEqual(random({ size: "5x5" }).board, random({ size: "5x5" }).board);
  // As `tilestar random 4x4 --seed 1` gives it, though sizes have 32 bits here.
  assert.equal(random({ size: "4x4", seed: 1 }).board, "5 4 6 11/1 13 2 7/14 12 0 8/15 10 9 3");
});

test("a grade names the move that lost ground", () => {
  const { mistakes } = grade({ board: "1 2 3/4 5 6/7 0 8", moves: "LRR" });
  assert.deepEqual(mistakes, [{ move: 1, played: "L", better: "R", lost: 2 }]);
});

test("a cube is solved in either metric", () => {
  const { facelets } = cube.random({ seed: 1 });
  assert.ok(!cube.parse({ cube: facelets }).solved);
  assert.ok(cube.turn({ cube: facelets, moves: cube.solve({ cube: facelets }).moves }).solved);
  assert.equal(cube.solve({ cube: "R2 U" }).length, 2);
  assert.equal(cube.solve({ cube: "R2 U", metric: "qtm" }).length, 3);
});
