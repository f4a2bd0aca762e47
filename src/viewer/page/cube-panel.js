// The cube's controls.

import { Newest, call } from "./api.js";
import { FACES, SOLVED, fromColours, inverse, isSolved, turned } from "./cube.js";
import { CubeNet } from "./cube-net.js";
import { CubeView } from "./cube-view.js";
import {
  byId,
  copyOnClick,
  counted,
  element,
  onKey,
  setText,
  showBadge,
  showResult,
} from "./dom.js";
import { linkTo, updateLink } from "./link.js";
import { Player } from "./player.js";

const TURN_MS = 220;
const METRICS = { htm: "half-turn", qtm: "quarter-turn" };

let cube = SOLVED;
/** Why no turns solve the cube as it is painted, or "" if some do. */
let fault = "";
/** The cubes before this one. */
const earlier = [];

const result = byId("cube-result");
const [loading, checking, solving] = [new Newest(), new Newest(), new Newest()];
const view = new CubeView(byId("scene"));
const net = new CubeNet(byId("net"), byId("palette"), (sticker, colour) => {
  change(cube.slice(0, sticker) + colour + cube.slice(sticker + 1));
});
const player = new Player(byId("cube-player"), 2, (turns, from, to, milliseconds) => {
  const passed = to > from ? turns.slice(from, to) : turns.slice(to, from).reverse().map(inverse);
  earlier.push(cube);
  cube = passed.reduce(turned, cube);
  show(passed[0], milliseconds);
});

const showError = (message) => setText(byId("cube-error"), message);

function show(turn, milliseconds) {
  view.show(cube, turn, milliseconds);
  net.show(cube);
  showState();
  byId("cube-undo").disabled = earlier.length === 0;
  if (!byId("cube-panel").hidden) updateLink(() => ({ cube }));
}

function showState() {
  if (fault) showBadge(byId("cube-state"), "✕ Impossible", "bad");
  else if (isSolved(cube)) showBadge(byId("cube-state"), "✓ Solved", "good");
  else showBadge(byId("cube-state"), "Scrambled");
}

function showVerdict() {
  showState();
  if (fault) showResult(result, "Impossible cube", "The reason is under the net.");
  else if (isSolved(cube))
    showResult(result, "Solved", "Scramble it, or paint the stickers of your own cube.");
  else showResult(result, "Your move", "Turn it yourself, or find a shortest solution.");
}

function judge(reason) {
  fault = reason;
  showError(reason);
  showVerdict();
}

function replace(next, turn) {
  cube = next;
  loading.abandon();
  solving.abandon();
  player.clear();
  show(turn, TURN_MS);
  showVerdict();
  checking.run(
    (signal) => call("cube/parse", { cube, as: "facelets" }, signal),
    () => judge(""),
    judge,
  );
}

function change(next, turn) {
  if (next !== cube) earlier.push(cube);
  replace(next, turn);
}

const play = (turn) => change(turned(cube, turn), turn);

function load(route, fields) {
  const adopt = ({ colours }) => change(fromColours(colours));
  loading.run((signal) => call(route, fields, signal), adopt, showError);
}

function solve() {
  if (fault || isSolved(cube)) return showVerdict();
  player.clear();
  solving.run(
    (signal) => call("cube/solve", { cube, as: "facelets", metric: byId("metric").value }, signal),
    ({ length, moves, metric }) => {
      showResult(
        result,
        counted(length, "move"),
        `Proved optimal in the ${METRICS[metric]} metric.`,
      );
      player.load(moves.split(" "));
    },
    (message) => showResult(result, "The search failed", message),
  );
}

for (const [letter, { name }] of Object.entries(FACES)) {
  for (const [turn, way] of [
    [letter, "clockwise"],
    [`${letter}'`, "anticlockwise"],
  ]) {
    const title = `${name} face ${way}`;
    byId("turns").append(element("button", { title, onclick: () => play(turn) }, turn));
  }
}
byId("scramble").addEventListener("click", () => load("cube/random", {}));
byId("cube-undo").addEventListener("click", () => replace(earlier.pop()));
byId("cube-reset").addEventListener("click", () => change(SOLVED));
byId("cube-solve").addEventListener("click", solve);
byId("metric").addEventListener("change", () => byId("cube-player").hidden || solve());
byId("cube-form").addEventListener("submit", (event) => {
  event.preventDefault();
  load("cube/parse", { cube: byId("cube-text").value });
});
byId("flip").addEventListener("click", ({ target }) => {
  const isFar = target.getAttribute("aria-pressed") === "false";
  target.setAttribute("aria-pressed", isFar);
  view.lookAtFarSide(isFar);
});
copyOnClick(byId("cube-link"), () => linkTo({ cube }));
onKey(byId("cube-panel"), ({ key, shiftKey }) => {
  const letter = key.toUpperCase();
  if (Object.hasOwn(FACES, letter)) play(shiftKey ? `${letter}'` : letter);
});
showVerdict();

export function enter(link) {
  show();
  if (!link) return;
  const text = link.get("cube");
  // A cube that is only half painted is restored too, though the server would refuse it.
  if (/^[WRGYOB]{24}$/.test(text)) change(text);
  else load("cube/parse", { cube: text });
}

export function leave() {
  player.pause();
}
