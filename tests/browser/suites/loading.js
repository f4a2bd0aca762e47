// Getting the puzzle that was meant.

import assert from "node:assert/strict";
import { isStatic } from "../harness.js";
import { pageTest } from "../visitor.js";

const HARDEST = "8 6 7/2 5 4/3 0 1";

pageTest("each paste's own goal and rules win over those on show", async (user) => {
  await user.openBoard(HARDEST, { metric: "mtm" });
  await user.load("Start: 7 2 4/5 0 6/8 3 1\nGoal: 0 1 2/3 4 5/6 7 8");
  await user.seesBoard("7 2 4/5 0 6/8 3 1");
  assert.equal(await user.page.inputValue("#board-metric"), "mtm");
  for (const goal of ["1 2 3/4 5 6/7 8 0", "last"]) {
    await user.load("goal: first\n1 0 2/3 4 5/6 7 8");
    await user.seesBoard("1 0 2/3 4 5/6 7 8");
    await user.load(`metric: stm\nStart: 4 6 7/3 2 1/5 0 8\nGoal: ${goal}`);
    await user.press("Solve");
    await user.sees("#board-result", "23 movesProved optimal");
  }
});

pageTest("text with no goal takes the one that is set, and says so", async (user) => {
  await user.openBoard("1 0 2/3 4 5/6 7 8", { goal: "0 1 2/3 4 5/6 8 7" });
  await user.load("1 2 0/3 4 5/6 8 7");
  await user.sees("#board-result", "Read as 3 × 3, with the goal that is set");
  await user.press("Solve");
  await user.sees("#board-result", "2 moves");
  await user.load("1 2/0 3");
  await user.seesBoard("1 2/0 3");
  assert.equal(await user.page.inputValue("#goal"), "last");
});

pageTest(
  "no tile is dropped to fit the size on show, which shapes a list that fits",
  async (user) => {
    await user.openBoard(HARDEST);
    for (const text of ["1 2 3 4 5 6 7 8 0 9 10 11", "4-6-7-3-2-1-5-0-8-8"]) {
      await user.load(text);
      await user.sees("#board-error", /\w/);
      await user.seesBoard(HARDEST);
    }
    await user.load("4 6 7 3 2 1 5 0 8 23");
    await user.sees("#board-result", "Other numbers were taken for an id or a length");
    await user.page.fill("#board-text", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15");
    await user.enter("width", "8");
    await user.enter("height", "2");
    await user.press("Load");
    await user.seesBoard("1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15");
    await user.load("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
    await user.sees("#board-state", "4 × 4");
  },
);

pageTest("an unsolvable board is told why, and offered its remedies", async (user) => {
  await user.openBoard("1 2 3/4 5 6/8 7 0");
  await user.sees("#board-result", /parity.*Swapping any two tiles/);
  await user.press("Swap 8 and 7");
  await user.sees("#board-state", "Solved");
  await user.page.goBack();
  await user.press("Use the goal “Snail”");
  await user.sees("#board-result", "Your move");
  assert.equal(await user.page.inputValue("#goal"), "snail");
});

pageTest("remedies speak of the page's own controls", async (user) => {
  await user.openBoard(HARDEST);
  for (const [text, remedy] of [
    ["1 2 3/4 q 6/7 8 5", "write 0 in its place"],
    ["1 7 2 4 5 0 6 8 3 1", "paste the tiles alone"],
    [`Snail puzzles\n${HARDEST}`, "choose the goal under Goal"],
    ["4 1 2 5 0 3", "set Width and Height"],
  ]) {
    await user.load(text);
    await user.sees("#board-error", remedy);
    assert.doesNotMatch(await user.text("#board-error"), /--|field/);
  }
  await user.enter("height", "2");
  await user.press("Load");
  await user.seesBoard("4 1 2/5 0 3");
});

pageTest("Solve, Hint and Copy link use text that was not loaded", async (user) => {
  await user.openBoard(HARDEST);
  await user.page.fill("#board-text", "1 2 3/4 5 6/0 7 8");
  await user.press("Solve");
  await user.sees("#board-result", "2 moves");
  await user.page.fill("#board-text", "1 2/0 3");
  await user.press("Hint");
  await user.sees("#board-result", "1 move left");
  await user.page.fill("#board-text", "0 1/3 2");
  assert.equal(
    await user.copied("Copy link"),
    `${user.address}#size=2x2&goal=last&board=0+1%2F3+2`,
  );
});

pageTest("Solve stops at text or a goal that cannot be read", async (user) => {
  await user.openBoard(HARDEST);
  for (const id of ["board-text", "goal-text"]) {
    if (id === "goal-text") await user.choose("goal", "custom");
    await user.enter(id, "1 2 3/4 <b> 6/7 8 0");
    await user.press("Solve");
    await user.sees("#board-error", "<b>");
    await user.sees("#board-result", "Your move");
    await user.page.fill(`#${id}`, "");
  }
  assert.equal(await user.page.locator("b").count(), 0);
});

pageTest("a link with a typo is left to correct", async (user) => {
  /** @type {[Record<string, string>, string][]} */
  const links = [
    [{ board: "1 2 3/4 5 5/7 8 0" }, "tile 5 appears twice"],
    [{ board: HARDEST, gaol: "first" }, "gaol"],
    [{ board: "1 2/3 0", goal: "<i>" }, "<i>"],
    [{ board: "1 2 3 4 5 6 7 8 0 9 10 11", size: "3x3" }, "more numbers"],
  ];
  for (const [fields, fault] of links) {
    await user.open(fields);
    await user.sees("#board-result", fault);
    await user.sees("#board-state", "No board");
    assert.equal(new URL(user.page.url()).hash, `#${new URLSearchParams(fields)}`);
  }
  await user.page.reload();
  await user.sees("#board-result", "This link has a fault");
  await user.openBoard(HARDEST);
  await user.open({ cube: "R U Q" });
  await user.sees("#cube-result", /This link has a fault.*Q/);
  await user.open({ cube: "R U" });
  await user.sees("#cube-state", "Scrambled");
});

pageTest("a shuffle has the difficulty that was chosen", async (user) => {
  await user.openBoard(HARDEST);
  await user.choose("difficulty", "medium");
  await user.sees("#board-result", "Exactly 16 moves");
  await user.press("Solve");
  await user.sees("#board-result", "16 movesProved optimal");
  await user.choose("difficulty", "exact");
  await user.enter("distance", "32");
  await user.sees("#board-error", "31");
  await user.enter("distance", "5");
  await user.press("Solve");
  await user.sees("#board-result", /^5 movesProved optimal/);
});

pageTest(
  "a paste that is solved at once still says how it was read, and for which goal",
  async (user) => {
    await user.openBoard("1 0 2/3 4 5/6 7 8", { goal: "first", metric: "mtm", colours: "rows" });
    await user.sees("#board-rules", "Goal: Blank first · Colours: rows · Multi-tile moves");
    await user.openBoard("1 0 2/3 4 5/6 7 8", { goal: "first" });
    await user.page.fill("#board-text", HARDEST);
    await user.press("Solve");
    await user.sees("#board-result", /^27 moves.*Read as 3 × 3, with the goal that is set/);
    await user.sees("#board-rules", "Goal: Blank first · Single-tile moves");
  },
);

pageTest(
  "a list with a number too many or too few is told which, and costs are refused",
  async (user) => {
    await user.openBoard(HARDEST);
    for (const [text, fault] of [
      ["4 6 7 3 2 1 5 0 8 8", "8 appears twice"],
      ["[1,2,3,4,5,5,6,7,8,9,10,11,12,13,14,15,0]", "5 appears twice"],
      ["4 6 7 3 2 1 0 8", "5 is missing"],
      ["4 6 7 3 2 1 5 8", "the blank, 0, is missing"],
      ["costs: heavy\n1 2/0 3", "no tile costs"],
    ]) {
      await user.load(text);
      await user.sees("#board-error", fault);
      await user.seesBoard(HARDEST);
    }
  },
);

pageTest("an error names the page's control, and not the API's field", async (user) => {
  await user.openBoard(HARDEST);
  for (const [name, text, control] of [
    ["goal", "1 1 2/3 4 5/6 7 0", "Goal"],
    ["colours", "AB/?", "Colours"],
  ]) {
    await user.choose(name, "custom");
    await user.enter(`${name}-text`, text);
    await user.sees("#board-error", new RegExp(`^under ${control}, `));
    await user.choose(name, name === "goal" ? "last" : "");
  }
});

pageTest("a difficulty counts moves under the rules that are set", async (user) => {
  /** @type {[Record<string, string>, string][]} */
  const cases = [
    [{ metric: "mtm" }, "11 multi-tile moves"],
    [{ colours: "checkerboard" }, "11 moves"],
  ];
  for (const [rules, moves] of cases) {
    await user.openBoard(HARDEST, rules);
    await user.choose("difficulty", "hard");
    await user.sees("#board-result", `Exactly ${moves} from the goal`);
    await user.press("Solve");
    await user.sees("#board-result", new RegExp(`^${moves}Proved optimal`));
  }
});

pageTest(
  "a good link opens once the back end is back",
  async (user) => {
    await user.openBoard("1 2/0 3");
    await user.page.route("**/api/**", (route) => route.abort());
    await user.open({ board: HARDEST });
    await user.sees("#board-result", "The solver is away");
    await user.page.unrouteAll();
    await user.seesBoard(HARDEST);
  },
  { skip: isStatic },
);
