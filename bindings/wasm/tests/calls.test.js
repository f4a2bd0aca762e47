import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TilestarError, call, parse, random, solve } from "tilestar";
import { last, play } from "./reference.js";

const large = random({ size: "7x7", seed: 1 });
const endless = { board: large.board, time_limit: "none" };

test("a bad request throws the API's error, and the next is answered", () => {
  /** @type {[string, object, RegExp][]} */
  const requests = [
    ["solve", { board: [1, 2, 2, 0] }, /twice/],
    ["solve", { board: [1, 2, 3.5, 0] }, /expected a board/],
    ["solve", { board: [1, 2, 3, NaN] }, /NaN/],
    ["solve", { board: "1 2/0 3", time_limit: Infinity }, /time_limit/],
    ["solve", { board: "1 2/0 3", gaol: "first" }, /gaol/],
    ["estimate", { board: "1 2/0 3", efort: true }, /efort/],
    ["prepare", { size: "4x4", metric: "mtm" }, /stm/],
    ["cube/solve", { cube: "R U9" }, /not part of a turn/],
    ["shuffle", {}, /no route/],
  ];
  for (const [route, request, message] of requests) {
    assert.throws(() => call(route, request), { name: "TilestarError", message });
  }
  assert.throws(
    () => parse({ board: [1, 2, 3, 4, 5, 0] }),
    (error) =>
      error instanceof TilestarError && Boolean(error.body.remedy?.startsWith("give_size")),
  );
  assert.equal(solve({ board: "1 2/0 3" }).length, 1);
});

test("every route of the server is answered", () => {
  const source = readFileSync(new URL("../../../src/api/routes.rs", import.meta.url), "utf8");
  const routes = Array.from(source.matchAll(/ route\("(.+?)"/g), (match) => match[1]);
  assert.ok(routes.includes("cube/solve"));
  for (const route of routes) {
    assert.throws(() => call(route, { misspelt: 1 }), /unknown field `misspelt`/, route);
  }
  const request = { board: "1 2/0 3", moves: "R" };
  assert.equal(call("apply", request).board, "1 2/3 0");
  assert.match(call("render", request).svg, /^<svg/);
  assert.equal(call("shorten", { ...request, moves: "RLR" }).moves, "R");
  assert.equal(call("estimate", { board: request.board, effort: true }).length, 1);
});

test("progress can stop a search, which gives the best that it has", () => {
  const stop = new AbortController();
  let best = Infinity;
  const outcome = solve(endless, {
    signal: stop.signal,
    onProgress(progress) {
      best = progress.best ?? best;
      if (progress.best) stop.abort();
    },
  });
  assert.ok(!outcome.optimal && Number(outcome.length) <= best);
  assert.deepEqual(play(large.tiles, 7, outcome.moves ?? ""), last(49));
  assert.throws(() => solve(endless, stop), { name: "AbortError" });
});

test("a listener that throws, or calls back in, ends the search and harms nothing", () => {
  assert.throws(() => solve(endless, { onProgress: () => assert.fail("mine") }), /mine/);
  assert.throws(() => solve(endless, { onProgress: () => parse(large) }), /own onProgress/);
  assert.equal(solve({ board: "1 2/0 3" }).length, 1);
});

test("after a failure inside the module, a new instance answers", (context) => {
  const clock = context.mock.method(performance, "now", () => assert.fail("no clock"));
  assert.throws(() => solve(endless), { name: "TilestarError", message: /the solver failed/ });
  clock.mock.restore();
  assert.equal(solve({ board: "8 6 7/2 5 4/3 0 1" }).length, 31);
});
