// The cube.

import assert from "node:assert/strict";
import { isStatic, startServer } from "../harness.js";
import { pageTest } from "../visitor.js";

const SOLVED = "WWWWRRRRGGGGYYYYOOOOBBBB";
const NET = "#net button";

/** @param {import("../visitor.js").Visitor} user */
const suspects = (user) =>
  user.page.$$eval("#net .suspect", (all) => all.map(({ ariaLabel }) => ariaLabel));

pageTest("the twelve turns agree with the solver's", async (user) => {
  const turns = ["U", "R", "F", "D", "L", "B", "U'", "R'", "F'", "D'", "L'", "B'"];
  await user.open({ cube: turns.join(" ") });
  await user.sees("#cube-result", "Read as a scramble");
  const expected = await user.text(NET);
  await user.press("Reset");
  assert.equal(await user.text(NET), SOLVED);
  for (const turn of turns) await user.press(turn);
  assert.equal(await user.text(NET), expected);
});

pageTest("another metric solves the scramble again, wherever the playback is", async (user) => {
  await user.open({ cube: SOLVED });
  await user.load("R U2", "cube");
  await user.sees("#cube-state", "Scrambled");
  await user.keys("Shift+F");
  const scrambled = await user.text(NET);
  await user.press("Solve");
  await user.sees("#cube-result", "3 moves");
  await user.sees("#cube-player .instruction", "F: Front face clockwise");
  await user.press("To the end");
  await user.sees("#cube-state", "Solved");
  await user.choose("metric", "qtm");
  await user.sees("#cube-result", "4 movesProved optimal in the quarter-turn");
  await user.sees("#cube-state", "Scrambled");
  assert.equal(await user.text(NET), scrambled);

  await user.press("Step forward");
  await user.keys("ArrowRight", "d");
  await user.sees("#cube-result", "Your move");
  await user.press("Undo");
  await user.sees("#cube-player .position", "2 / 4");
  await user.press("Undo");
  await user.sees("#cube-player .position", "1 / 4");
  await user.page.selectOption("#cube-player .speed", "20");
  await user.press("Play");
  await user.sees("#cube-state", "Solved");
});

pageTest("stickers with a slip are no scramble, and the slip is marked", async (user) => {
  await user.open({ cube: SOLVED });
  await user.load("UFUFRRRRFDFDDBDBLLLLUBUU", "cube");
  await user.sees("#cube-result", "Too few blue (3), and too many white (5)");
  await user.page.locator("#net .suspect").first().waitFor();
  assert.deepEqual(await suspects(user), ["Back face, bottom right: white"]);
  await user.load("UFUFRRRRFDFDDBDBLLLLUBU", "cube");
  await user.sees("#cube-error", "not 23");
  await user.sees("#cube-fault", "Too few blue");

  const painted = await user.text(NET);
  await user.load("", "cube");
  await user.press("Solve");
  assert.equal(await user.text(NET), painted);
  await user.page.fill("#cube-text", "UFUF RRRR FDFD DBDB LLLL UBUB");
  await user.press("Solve");
  await user.sees("#cube-result", /^1 move/);
});

pageTest("an impossible corner is marked and named by its colours", async (user) => {
  await user.open({ cube: SOLVED });
  await user.press("green");
  await user.page.locator("#net").scrollIntoViewIfNeeded();
  const netTop = async () => (await user.page.locator("#net").boundingBox())?.y ?? NaN;
  const before = await netTop();
  // In Firefox, pressing a button by its name first scrolls it to the middle.
  const { x = 0, y = 0 } = (await user.button("Right face, top left: red").boundingBox()) ?? {};
  await user.page.mouse.click(x + 10, y + 10);
  await user.sees("#cube-result", "Too few red");
  const after = await netTop();
  assert.ok(Math.abs(after - before) < 2, `the net has moved from ${before} to ${after}`);
  await user.press("red");
  await user.press("Front face, top right: green");
  await user.sees("#cube-result", /white, green and red at up-right-front, is mirrored.*held/);
  assert.deepEqual(await suspects(user), [
    "Up face, bottom right: white",
    "Right face, top left: green",
    "Front face, top right: red",
  ]);
  for (const [cube, way] of [
    ["WWWWRRRRGGGGYYOYOOBOBBBY", "anticlockwise"],
    ["WWWWRRRRGGGGYYBYOOYOBBBO", "clockwise"],
  ]) {
    await user.open({ cube });
    await user.sees("#cube-result", `Twist any one ${way}`);
    assert.match(`${await suspects(user)}`, /Down face, bottom left/);
  }
  await user.press("Scramble");
  await user.sees("#cube-state", "Scrambled");
  assert.deepEqual(await suspects(user), []);
});

pageTest("a whole cube is painted with one key a sticker", async (user) => {
  await user.open({ cube: SOLVED });
  await user.button("Up face, top left: white").focus();
  await user.keys(..."wgwgoooogygyrrrrwbwbybyb");
  assert.equal(await user.text(NET), "WGWGRRRRGYGYYBYBOOOOWBWB");
  await user.sees("#cube-state", "Scrambled");
  await user.keys("ArrowUp", "ArrowUp", "ArrowRight", "f");
  assert.equal(
    await user.page.getAttribute(":focus", "aria-label"),
    "Right face, bottom left: red",
  );
  assert.equal(await user.text(NET), "WGWGRRRRGYGYYBYBOOOOWBWB");
});

pageTest(
  "a server that is away is not blamed on the cube",
  async (user) => {
    let server = await startServer();
    try {
      user.address = server.address;
      await user.page.goto(server.link);
      await user.page.waitForURL((address) => !address.href.includes("token"));
      await user.open({ cube: "R" });
      await user.sees("#cube-state", "Scrambled");
      await server.stop();
      await user.press("U");
      await user.sees("#away", "The server does not answer");
      await user.sees("#cube-state", "Scrambled");
      server = await startServer(new URL(server.address).port);
      await user.page.locator("#away").waitFor({ state: "hidden" });
      await user.press("Solve");
      await user.sees("#cube-result", "2 moves");
    } finally {
      await server.stop();
    }
  },
  { skip: isStatic },
);

pageTest(
  "Reset at the end of a solution leaves a cube to turn, and Back the one before",
  async (user) => {
    await user.page.setViewportSize({ width: 390, height: 720 });
    await user.open({ cube: "R U" });
    await user.press("Solve");
    await user.press("To the end");
    await user.press("Reset");
    await user.press("F");
    await user.sees("#cube-state", "Scrambled");
    await user.page.goBack();
    await user.sees("#cube-player .position", "2 / 2");
  },
);

pageTest(
  "a scramble in small letters is told why not, and a good one outlives a reload",
  async (user) => {
    await user.open({ cube: SOLVED });
    await user.load("r u r' u'", "cube");
    await user.sees("#cube-error", "write faces in capitals");
    await user.load("R U R' U'", "cube");
    await user.sees("#cube-state", "Scrambled");
    await user.page.reload();
    await user.sees("#cube-state", "Scrambled");
    assert.equal(await user.page.inputValue("#cube-text"), "R U R' U'");
  },
);

pageTest("a half turn is followed by hand as two quarter turns, either way round", async (user) => {
  await user.open({ cube: "U R2" });
  await user.press("Solve");
  await user.sees("#cube-player .instruction", "R2: Right face a half turn");
  for (const [turn, way, quarters] of [
    ["R", "clockwise", "1"],
    ["R'", "anticlockwise", "-1"],
  ]) {
    await user.press("To the start");
    await user.press(turn);
    await user.sees("#cube-player .instruction", `Right face ${way} again`);
    assert.equal(await user.page.getAttribute(".arrow:not([hidden])", "data-quarters"), quarters);
    await user.press(turn);
    await user.sees("#cube-player .position", "1 / 2");
  }
  await user.press("U'");
  await user.sees("#cube-state", "Solved");
  assert.ok(await user.page.isHidden(".arrow"));
});
