// Back, Forward, reload and links.

import assert from "node:assert/strict";
import { pageTest } from "../visitor.js";

const HARDEST = "8 6 7/2 5 4/3 0 1";

pageTest("both puzzles and their solutions outlive Back, Forward and reload", async (user) => {
  await user.openBoard(HARDEST);
  await user.press("Solve");
  await user.choose("notation", "numbers");
  await user.press("Step forward");
  await user.press("2×2×2 cube");
  await user.load("R U", "cube");
  await user.press("Solve");
  await user.press("Step forward");
  const seesCube = () => user.sees("#cube-player .position", "1 / 2");
  const seesBoard = () => user.sees("#board-player .position", "1 / 31");

  await user.page.goBack();
  await seesBoard();
  await user.page.goForward();
  await seesCube();
  await user.page.reload();
  await seesCube();
  await user.page.goBack();
  await seesBoard();
  await user.page.reload();
  await seesBoard();
  assert.equal(await user.page.inputValue("#notation"), "numbers");
  await user.press("2×2×2 cube");
  await seesCube();
  await user.press("Sliding puzzle");
  await user.press("To the start");
  await user.seesBoard(HARDEST);
});

pageTest("Back finds each board as it was left, with its own rules", async (user) => {
  await user.openBoard("1 2 3/0 4 5", { metric: "mtm" });
  await user.keys("ArrowDown");
  await user.load("goal: first\nmetric: stm\n1 0/2 3");
  await user.seesBoard("1 0/2 3");
  await user.page.goBack();
  await user.seesBoard("0 2 3/1 4 5");
  const values = ["width", "goal", "board-metric"].map((id) => user.page.inputValue(`#${id}`));
  assert.deepEqual(await Promise.all(values), ["3", "last", "mtm"]);
  await user.press("Undo");
  await user.seesBoard("1 2 3/0 4 5");
});

pageTest("the address alone restores a board, its goal and its rules", async (user) => {
  await user.openBoard("2 1 3/4 5 0");
  const rules = { goal: "snail", colours: "columns", "board-metric": "mtm" };
  for (const [id, value] of Object.entries(rules)) await user.choose(id, value);
  await user.page.waitForURL(/goal=snail&metric=mtm&colours=columns/);
  const link = user.page.url();
  await user.page.goto("about:blank");
  await user.page.goto(link);
  await user.seesBoard("2 1 3/4 5 0");
  for (const [id, value] of Object.entries(rules)) {
    assert.equal(await user.page.inputValue(`#${id}`), value);
  }
});

pageTest("a link copied at the end of a game is of its puzzle", async (user) => {
  await user.openBoard("1 2/0 3");
  await user.keys("ArrowLeft");
  await user.sees("#board-result", "Solved in 1 move");
  assert.match(await user.copied("Copy link"), /board=1\+2%2F0\+3$/);
});

pageTest("Undo goes back through several shuffles", async (user) => {
  await user.openBoard(HARDEST);
  for (let shuffles = 0; shuffles < 2; shuffles++) {
    const before = user.page.url();
    await user.press("Shuffle");
    await user.page.waitForFunction((address) => location.href !== address, before);
  }
  await user.press("Undo");
  await user.press("Undo");
  await user.seesBoard(HARDEST);
});

pageTest("the cube outlasts more boards than are kept", async (user) => {
  await user.open({ cube: "R U" });
  await user.sees("#cube-state", "Scrambled");
  await user.page.evaluate(async () => {
    const { newStateKey, write } = await import(new URL("storage.js", location.href).href);
    for (let boards = 0; boards < 120; boards++) write(newStateKey(), {});
  });
  await user.press("Sliding puzzle");
  for (let reloads = 0; reloads < 2; reloads++) {
    await user.sees("#board-state", "4 × 4");
    await user.page.reload();
  }
  await user.press("2×2×2 cube");
  await user.sees("#cube-state", "Scrambled");
});
