// Small screens and large text.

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

const scrollsSideways = () => document.documentElement.scrollWidth > innerWidth;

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
      assert.equal(await user.page.evaluate(scrollsSideways), false);
    }
  }
});

/** Runs in the page. Names each part that sticks out of its card, or whose text sticks out of it. */
const overflowing = () =>
  [...document.querySelectorAll("header *, .card *:not(.scene *, .unseen, option)")]
    .filter((part) => {
      const [own, outer] = [part, part.closest("header, .card")].map((it) =>
        it?.getBoundingClientRect(),
      );
      const isCut = part.matches("button") && part.scrollWidth > part.clientWidth + 1;
      return own?.width && outer && (isCut || own.left < outer.left || own.right > outer.right + 1);
    })
    .map((part) => part.id || part.className || part.textContent);

pageTest("text at twice its size fits", async (user) => {
  await user.openBoard("8 6 7/2 5 4/3 0 1");
  await user.page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  for (const screen of /** @type {const} */ (["board", "cube"])) {
    await user.page.click(`#${screen}-tab`);
    if (screen === "cube") await user.load("R U2", screen);
    await user.press("Solve");
    await user.sees(`#${screen}-result`, "Proved optimal");
    for (const width of [1280, 830, 360]) {
      await user.page.setViewportSize({ width, height: 720 });
      assert.deepEqual(await user.page.evaluate(overflowing), [], `at ${width}`);
      assert.equal(await user.page.evaluate(scrollsSideways), false, `at ${width}`);
    }
  }
});
