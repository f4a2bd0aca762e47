// Playing a board, following a solution, other rules, and the grade.

import assert from "node:assert/strict";
import { pageTest } from "../visitor.js";

const HARDEST = "8 6 7/2 5 4/3 0 1";
const NEAR = "1 2 3/0 5 6/4 7 8";
const POSITION = "#board-player .position";

pageTest("a board is shuffled, pasted, solved, scrubbed and played back", async (user) => {
  await user.page.goto(user.address);
  await user.sees("#board-state", "4 × 4");
  await user.load("[[8, 6, 7], [2, 5, 4], [3, null, 1]]");
  await user.press("Solve");
  await user.sees("#board-result", "31 movesProved optimal");
  await user.press("Step forward");
  await user.sees(POSITION, "1 / 31");
  await user.page.getByRole("slider").fill("20");
  await user.sees(POSITION, "20 / 31");
  await user.press("To the start");
  await user.seesBoard(HARDEST);
  await user.page.selectOption("#board-player .speed", "20");
  await user.press("Play");
  await user.seesBoard("1 2 3/4 5 6/7 8 0");
  assert.ok(await user.page.isHidden("#grade"));
});

pageTest("a board is played by key, click and hover, with hints", async (user) => {
  await user.openBoard(NEAR);
  await user.page.getByLabel("Hint after every move").check();
  await user.sees("#board-result", "3 moves leftSlide tile 4 up.");
  await user.keys("ArrowUp");
  await user.sees("#board-result", "2 moves left");
  await user.pick(0.85, 0.85);
  await user.sees("#board-state", "Solved");
  await user.press("Undo");
  await user.seesBoard("1 2 3/4 5 6/7 0 8");
  await user.keys("d");
  await user.seesBoard("1 2 3/4 5 6/0 7 8");
  await user.page.getByLabel("Slide on hover").check();
  await user.page.hover("#board", { position: { x: 10, y: 10 } });
  await user.seesBoard("0 2 3/1 5 6/4 7 8");
});

pageTest("in playback keys and Undo step, and leaving the solution keeps it", async (user) => {
  await user.openBoard(NEAR);
  await user.press("Solve");
  await user.sees(POSITION, "0 / 3");
  await user.keys("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowDown");
  await user.sees(POSITION, "2 / 3");
  await user.press("Undo");
  await user.sees(POSITION, "1 / 3");
  await user.pick(0.15, 0.15);
  await user.seesBoard("0 2 3/1 5 6/4 7 8");
  await user.press("Back to the solution");
  await user.sees(POSITION, "1 / 3");
  await user.keys("Escape", "ArrowLeft");
  await user.seesBoard("1 2 3/4 5 6/7 0 8");
  await user.press("Solve");
  await user.sees(POSITION, "2 / 3");
});

pageTest("each move is said in words, marked, and written in the notation chosen", async (user) => {
  await user.openBoard(NEAR);
  const marked = () =>
    user.page.$eval("#board", (/** @type {HTMLCanvasElement} */ canvas) => {
      const [x, y] = [canvas.width / 6, canvas.height * (2 / 3 + 0.012)];
      return `${canvas.getContext("2d")?.getImageData(x, y, 1, 1).data}` === "194,106,0,255";
    });
  assert.equal(await marked(), false);
  await user.press("Solve");
  await user.sees("#board-player .instruction", "Slide tile 4 up");
  assert.equal(await marked(), true);
  for (const [notation, moves] of Object.entries({ tile: "ULL", blank: "DRR", numbers: "478" })) {
    await user.choose("notation", notation);
    assert.equal(await user.text("#board-player .moves li"), moves);
  }
  assert.equal(await user.copied("Copy"), "4 7 8");
});

pageTest("the multi-tile metric counts, steps and hints by whole slides", async (user) => {
  await user.openBoard(HARDEST);
  await user.press("Solve");
  await user.press("To the end");
  await user.choose("board-metric", "mtm");
  await user.sees("#board-result", "20 multi-tile movesProved optimal");
  await user.seesBoard(HARDEST);
  await user.load(NEAR);
  await user.press("Solve");
  await user.sees(POSITION, "0 / 2");
  assert.equal(await user.text("#board-player .moves li"), "UL2");
  await user.press("Step forward");
  await user.press("Hint");
  await user.sees("#board-result", "1 multi-tile move leftSlide tiles 7 and 8 left.");
  await user.press("Step forward");
  await user.sees("#played", "2 moves");
  await user.sees("#board-state", "Solved");
});

pageTest("the page and the solver agree on when colours are solved", async (user) => {
  await user.openBoard("2 1 3/4 5 6/0 7 8");
  await user.sees("#board-state", "Unsolvable");
  await user.choose("colours", "rows");
  await user.press("Solve");
  await user.sees("#board-result", /^2 movesProved/);
  for (const colours of ["columns", "fringe", "checkerboard", "AAB/AAB/CC."]) {
    await user.openBoard(HARDEST, { colours });
    await user.press("Solve");
    await user.press("To the end");
    await user.sees("#board-state", "Solved");
    await user.press("Step back");
    await user.sees("#board-state", "3 × 3");
  }
  await user.resize(4, 2);
  assert.equal(await user.page.inputValue("#colours"), "");
});

pageTest("a finished game is timed and graded, and its mistakes can be looked at", async (user) => {
  await user.openBoard(NEAR);
  await user.keys("ArrowUp", "ArrowLeft", "ArrowDown", "ArrowUp", "ArrowLeft");
  await user.sees("#board-result", /Solved in 5 moves.* moves a second. The shortest has 3 \(60%/);
  await user.page.reload();
  await user.page.getByRole("button", { name: /Move 3.*tile 5 down; better tile 8 left/ }).click();
  await user.seesBoard("1 2 3/4 5 6/7 0 8");
  await user.sees("#board-result", "Move 3 loses 2Better: tile 8 left.");
  await user.press("Watch the best");
  await user.sees(POSITION, "0 / 3");
  await user.keys("Escape", "w", "a", "a");
  await user.sees("#board-result", /Solved in 3 moves.*Perfect/);
  await user.press("Try again");
  await user.seesBoard(NEAR);
});

pageTest(
  "Space plays a solution, whether the pointer or the keyboard asked for it",
  async (user) => {
    for (const solve of [() => user.press("Solve"), () => user.button("Solve").press("Enter")]) {
      await user.openBoard(NEAR);
      await solve();
      await user.sees(POSITION, "0 / 3");
      await user.keys("Space");
      await user.sees("#board-state", "Solved");
    }
  },
);

pageTest(
  "keys play after a menu has been used, but step through one that has the focus",
  async (user) => {
    await user.openBoard(NEAR);
    await user.page.focus("#time-limit");
    await user.keys("ArrowDown", "ArrowDown");
    assert.equal(await user.page.inputValue("#time-limit"), "10s");
    await user.choose("time-limit", "1s");
    await user.keys("ArrowDown");
    await user.seesBoard("0 2 3/1 5 6/4 7 8");
    await user.page.focus("#goal");
    await user.choose("goal", "last");
    await user.keys("w", "s", "w");
    await user.seesBoard(NEAR);
    const values = ["time-limit", "goal"].map((id) => user.page.inputValue(`#${id}`));
    assert.deepEqual(await Promise.all(values), ["1s", "last"]);
  },
);

pageTest("a tap slides its tile, and a swipe from anywhere slides tiles its way", async (user) => {
  await user.openBoard(NEAR);
  const { x = 0, y = 0, width = 0 } = (await user.page.locator("#board").boundingBox()) ?? {};
  for (const [column, row, across, down, after] of /** @type {const} */ ([
    [2, 0, 0, -40, "1 2 3/4 5 6/0 7 8"],
    [2, 2, -40, 5, "1 2 3/4 5 6/7 8 0"],
    [2, 1, 40, 0, "1 2 3/4 5 6/7 0 8"],
    [1, 0, 3, 3, "1 0 3/4 2 6/7 5 8"],
  ])) {
    for (const [type, share] of Object.entries({ pointerdown: 0, pointermove: 1, pointerup: 1 })) {
      const clientX = x + ((column + 0.5) * width) / 3 + share * across;
      const clientY = y + ((row + 0.5) * width) / 3 + share * down;
      await user.page.dispatchEvent("#board", type, { pointerType: "touch", clientX, clientY });
    }
    await user.seesBoard(after);
  }
});
