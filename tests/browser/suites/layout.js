// Small screens.

import assert from "node:assert/strict";
import { pageTest } from "../visitor.js";

/**
 * Runs in the page. Names each part that is outside the window, or under something else.
 *
 * @param {string[]} selectors
 */
const outOfView = (selectors) =>
  selectors.filter((selector) => {
    const part = document.querySelector(selector);
    if (!part) return true;
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const middle = (left + right) / 2;
    const edges = [
      document.elementFromPoint(middle, top + 2),
      document.elementFromPoint(middle, bottom - 2),
    ];
    return left < 0 || right > innerWidth || !edges.every((found) => part.contains(found));
  });

pageTest("the puzzle, the verdict and the current move fit small screens", async (user) => {
  for (const [width, height] of [
    [390, 720],
    [320, 568],
    [800, 360],
  ]) {
    await user.page.setViewportSize({ width, height });
    await user.openBoard("1 2/0 3");
    for (const [screen, puzzle, text] of [
      ["board", "#board", "8 6 7/2 5 4/3 0 1"],
      ["cube", "#scene", `R U F2 ${width > height ? "R" : "U"}`],
    ]) {
      await user.page.click(`#${screen}-tab`);
      await user.load(text, /** @type {"board" | "cube"} */ (screen));
      await user.press("Solve");
      await user.sees(`#${screen}-result`, "Proved optimal");
      const parts = [".instruction", ".play"].map((part) => `#${screen}-player ${part}`);
      const hidden = await user.page.evaluate(outOfView, [puzzle, `#${screen}-result`, ...parts]);
      assert.deepEqual(hidden, [], `at ${width}×${height}`);
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  }
});
