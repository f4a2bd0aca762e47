// The npm package in a browser, as the static site has it.

import assert from "node:assert/strict";
import { isStatic } from "../harness.js";
import { pageTest } from "../visitor.js";

const onlyStatic = { skip: !isStatic };

pageTest(
  "the package solves on the page's own thread",
  async (user) => {
    await user.openBoard("1 2/0 3");
    const length = await user.page.evaluate(async (site) => {
      const { solve } = await import(`${site}solver/index.js`);
      return solve({ board: [8, 6, 7, 2, 5, 4, 3, 0, 1] }).length;
    }, user.address);
    assert.equal(length, 31);
  },
  onlyStatic,
);

pageTest(
  "a worker's search holds no quick request up, and when stopped it answers and keeps its tables",
  async (user) => {
    await user.openBoard("1 2/0 3");
    const seen = await user.page.evaluate(async (site) => {
      const { call } = await import(`${site}solver/background.js`);
      const tables = [];
      const onProgress = ({ table }) => table && tables.push(table.name);
      await call("prepare", { size: "4x4" }, { onProgress });
      const hasBuilt = tables.splice(0).length > 0;

      const { board } = await call("random", { size: "7x7", seed: 1 });
      const [stop, begun] = [new AbortController(), Promise.withResolvers()];
      const watch = { signal: stop.signal, onProgress: ({ best }) => best && begun.resolve() };
      const search = call("solve", { board, time_limit: "none" }, watch);
      await begun.promise;
      const refusal = await call("parse", { board: "1 1/2 0" }).catch(({ body }) => body.status);
      stop.abort();
      const { status } = await search;

      await call("prepare", { size: "4x4" }, { onProgress });
      return { hasBuilt, refusal, status, builtAgain: tables };
    }, user.address);
    assert.deepEqual(seen, { hasBuilt: true, refusal: "error", status: "solved", builtAgain: [] });
  },
  onlyStatic,
);

pageTest(
  "on a slow line the page says that it is loading, and fetches the worker before the rest",
  async (user) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await user.page.route("**/main.js", (route) => held.then(() => route.continue()));
    await user.page.goto(user.address, { waitUntil: "commit" });
    await user.sees("#board-state", "Loading…");
    await user.page.waitForFunction(() =>
      performance.getEntriesByType("resource").some((it) => it.name.endsWith("worker.js")),
    );
    release();
    await user.sees("#board-state", "4 × 4");
  },
  onlyStatic,
);

pageTest(
  "the first 5×5 has its tables built before its time limit begins",
  async (user) => {
    await user.openBoard("1 2/0 3");
    const [hasBuilt, hasBuiltLate] = await user.page.evaluate(async (site) => {
      const { call } = await import(`${site}backend.js`);
      const { board, size, goal } = await call("random", { size: "5x5", seed: 1 }, {});
      const news = [];
      const onProgress = (progress) => news.push(progress);
      await call("solve", { board, size, goal, time_limit: "1s" }, { onProgress });
      const late = news.slice(news.findIndex((it) => it.best));
      return [news, late].map((some) => some.some((it) => it.table));
    }, user.address);
    assert.deepEqual([hasBuilt, hasBuiltLate], [true, false]);
  },
  onlyStatic,
);
