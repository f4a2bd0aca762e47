// Searches that do not end by themselves.

import assert from "node:assert/strict";
import { pageTest } from "../visitor.js";

const SIDE = 7;

/** @param {import("../visitor.js").Visitor} user */
async function search(user) {
  await user.openBoard("1 2/0 3");
  await user.resize(SIDE, SIDE);
  await user.choose("time-limit", "none");
  await user.press("Solve");
  await user.sees("#search-best", /\d/);
  return user.number("#search-best");
}

pageTest(
  "a double click on Cancel keeps the best solution, and hints build on it",
  async (user) => {
    const best = await search(user);
    await user.press("Cancel");
    await user.sees("#board-result", "Not proved optimal");
    await user.button("Solve").dispatchEvent("click", { detail: 2 });
    const length = await user.number("#board-result");
    assert.ok(length <= best, `${length} is at most ${best}`);

    await user.press("Step forward");
    await user.press("Hint");
    await user.sees("#board-result", `At most ${length - 1} moves left`);

    await user.press("To the start");
    await user.press("Solve");
    await user.press("Cancel");
    await user.sees("#board-result", "Not proved optimal");
    assert.ok((await user.number("#board-result")) <= length);
    await user.keys("Space");
    await user.press("Pause");
    await user.press("To the end");
    await user.sees("#board-state", "Solved");
  },
);

pageTest("after Shuffle in a search, Undo and Back lead to its best solution", async (user) => {
  const best = await search(user);
  const before = await user.page.getAttribute("#board", "aria-label");
  await user.keys("ArrowLeft", "ArrowRight");
  await user.sees("#played", "0 moves");
  await user.press("Shuffle");
  await user.sees("#board-result", "Undo brings back");
  await user.page.goBack();
  await user.sees("#board-result", "Not proved optimal");
  await user.page.goForward();
  await user.sees("#board-result", "Your move");
  await user.press("Undo");
  await user.sees("#board-result", "Not proved optimal");
  assert.ok((await user.number("#board-result")) <= best);
  assert.equal(await user.page.getAttribute("#board", "aria-label"), before);
});
