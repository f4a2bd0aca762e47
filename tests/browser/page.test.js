// The page, used as a person would use it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startBrowser, startServer } from "./harness.js";

let server;
let browser;

before(async () => {
  server = await startServer();
  browser = await startBrowser();
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

/** A test on a fresh page, which also fails on script errors and on requests to other places. */
function pageTest(name, steps) {
  test(name, async () => {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content.Security/i.test(line.text()) && faults.push(line.text()));
    page.on("request", (sent) => sent.url().startsWith(server.address) || faults.push(sent.url()));
    try {
      await page.goto(server.address);
      await shows(page, "#board-state", "4 × 4");
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const showsBoard = (page, rows) => page.locator(`#board[aria-label$=": ${rows}"]`).waitFor();
const stickers = async (page) => (await page.locator("#net button").allTextContents()).join("");

async function paste(page, text) {
  await page.getByLabel("Paste a board").fill(text);
  await press(page, "Load");
}

async function reopen(page) {
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
}

pageTest("a pasted board is solved, stepped, scrubbed and played back", async (page) => {
  await paste(page, "[[8, 6, 7], [2, 5, 4], [3, null, 1]]");
  await showsBoard(page, "8 6 7, 2 5 4, 3 0 1");
  await press(page, "Solve");
  await shows(page, "#board-result", /31 movesProved optimal/);
  await press(page, "Step forward");
  await shows(page, "#board-player .position", "1 / 31");
  await page.getByRole("slider").fill("20");
  await press(page, "To the start");
  await showsBoard(page, "8 6 7, 2 5 4, 3 0 1");
  await page.locator("#board-player .speed").selectOption("20");
  await press(page, "Play");
  await shows(page, "#board-state", "Solved");
  await showsBoard(page, "1 2 3, 4 5 6, 7 8 0");
});

pageTest("a board is played by key and mouse, with hints", async (page) => {
  await paste(page, "1 2 3\n0 5 6\n4 7 8");
  await showsBoard(page, "1 2 3, 0 5 6, 4 7 8");
  await page.getByLabel("Hint after every move").check();
  await shows(page, "#board-result", "3 moves leftSlide tile 4 up.");
  await page.keyboard.press("ArrowUp");
  await shows(page, "#board-result", "2 moves left");
  const { width, height } = await page.locator("#board").boundingBox();
  await page.locator("#board").click({ position: { x: width * 0.85, y: height * 0.85 } });
  await shows(page, "#board-state", "Solved");
  await press(page, "Undo");
  await showsBoard(page, "1 2 3, 4 5 6, 7 0 8");
});

pageTest("the link restores an oblong board and its goal", async (page) => {
  await paste(page, "2 1 3/4 5 0");
  await shows(page, "#board-result", "does reach “Snail”");
  await page.locator("#goal").selectOption("snail");
  await page.waitForURL(/goal=snail/);
  await reopen(page);
  await showsBoard(page, "2 1 3, 4 5 0");
  assert.equal(await page.locator("#goal").inputValue(), "snail");
});

pageTest("cancelling a large board leaves its best solution", async (page) => {
  for (const [side, shown] of [
    ["Width", "12 × 4"],
    ["Height", "12 × 12"],
  ]) {
    await page.getByLabel(side).fill("12");
    await page.getByLabel(side).blur();
    await shows(page, "#board-state", shown);
  }
  await page.getByLabel("Time limit").selectOption("none");
  await press(page, "Solve");
  await shows(page, "#search-best", /\d/);
  await press(page, "Cancel");
  await shows(page, "#board-result", "Not proved optimal");
  await press(page, "To the end");
  await shows(page, "#board-state", "Solved");
});

pageTest("markup stays text", async (page) => {
  await page.goto(`${server.address}#board=1+2/3+0&goal=${encodeURIComponent("<i>")}`);
  await shows(page, "#board-error", "<i>");
  await paste(page, "1 2 3/4 <b> 6/7 8 0");
  await shows(page, "#board-error", "<b>");
  assert.equal(await page.locator("i, b").count(), 0);
});

pageTest("the twelve turns agree with the solver's", async (page) => {
  await press(page, "2×2×2 cube");
  const turns = ["U", "R", "F", "D", "L", "B", "U'", "R'", "F'", "D'", "L'", "B'"];
  for (const turn of turns) await press(page, turn);
  const answer = await page.request.post(`${server.address}api/cube/parse`, {
    data: { cube: turns.join(" ") },
  });
  const expected = (await answer.json()).colours.map((colour) => "WRGYOB"[colour]).join("");
  assert.equal(await stickers(page), expected);
  await page.waitForURL(new RegExp(expected));
  await reopen(page);
  await shows(page, "#cube-state", "Scrambled");
  assert.equal(await stickers(page), expected);
});

pageTest("a cube is typed, turned by key, solved in both metrics and played back", async (page) => {
  await press(page, "2×2×2 cube");
  await page.getByLabel("Or type a scramble").fill("R U2");
  await press(page, "Load");
  await shows(page, "#cube-state", "Scrambled");
  await page.keyboard.press("Shift+F");
  await press(page, "Solve");
  await shows(page, "#cube-result", "3 moves");
  await page.getByLabel("One move is").selectOption("qtm");
  await shows(page, "#cube-result", "4 moves");
  await press(page, "Play");
  await shows(page, "#cube-state", "Solved");
  assert.equal(await stickers(page), "WWWWRRRRGGGGYYYYOOOOBBBB");
});

pageTest("a painted cube is told why it is impossible", async (page) => {
  await press(page, "2×2×2 cube");
  await press(page, "green");
  await press(page, "Up face, bottom right: white");
  await shows(page, "#cube-error", "count");
  await press(page, "white");
  await press(page, "Right face, top left: red");
  await press(page, "red");
  await press(page, "Front face, top right: green");
  await shows(page, "#cube-error", "twisted");
  await press(page, "Scramble");
  await shows(page, "#cube-state", "Scrambled");
  assert.equal(await page.locator("#cube-error").textContent(), "");
});

pageTest("both puzzles fit a phone's width", async (page) => {
  await page.setViewportSize({ width: 375, height: 700 });
  for (const tab of ["2×2×2 cube", "Sliding puzzle"]) {
    await press(page, tab);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  }
});
