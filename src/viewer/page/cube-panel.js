// The cube's screen. Each control changes its state, and `draw` shows it.

import { Newest, call, watchBackEnd } from "./api.js";
import { FACES, SOLVED, describe, fromAnswer, inverse, isSolved, painted, turned } from "./cube.js";
import { faultOf, miscount } from "./cube-fault.js";
import { CubeNet } from "./cube-net.js";
import { readCube } from "./cube-reading.js";
import { CubeView } from "./cube-view.js";
import * as dom from "./dom.js";
import { onKey } from "./keys.js";
import { Player } from "./player.js";
import { LOADING, Screen, linkFields, unopenedLink } from "./screen.js";

/** @import { Fault } from "./cube-fault.js" */
/** @import { Verdict } from "./dom.js" */

/**
 * @typedef {object} Moment
 * @property {string} start The cube before any playback.
 * @property {string} origin Where it came from, in words.
 * @property {string} [text] What it was read from.
 * @property {Fault | null} fault
 * @property {{ turns: string[], metric: string } | null} solution
 * @property {number} position How many turns of the solution have been made.
 * @property {string} [half] The quarter that has been made by hand of the next turn, a half turn.
 * @property {string} metric
 *
 * @typedef {Moment & { earlier: Moment[] }} State
 */

const { button, byId, counted, element, input, select, setText, showBadge } = dom;

const TURN_MS = 200;
const MOST_UNDONE = 500;
/** @type {Record<string, string>} */
const METRICS = { htm: "half-turn", qtm: "quarter-turn" };
const HOLDING = "Check that the net shows your cube held one way, as the note under it says.";

/** @type {Screen<State>} */
const screen = new Screen("cube", { draw, fields, enter, leave: () => player.pause(), abandon });
const [loading, checking, solving] = [new Newest(), new Newest(), new Newest()];
const error = byId("cube-error");
const draft = new dom.Draft(input("cube-text"), byId("cube-load"), error);
const view = new CubeView(byId("scene"));
const net = new CubeNet(byId("painting"), (sticker, colour) =>
  change(painted(cubeOf(screen.state), sticker, colour), { by: "paint" }),
);
const player = new Player(byId("cube-player"), 1, (position, milliseconds) =>
  screen.update((state) => ({ ...state, position, half: "" }), { milliseconds }),
);

/** Why there is no cube. */
let vacancy = LOADING;

/** @param {Moment | null} state */
function cubeOf(state) {
  const made = (state?.solution?.turns ?? []).slice(0, state?.position);
  return made.concat(state?.half || []).reduce(turned, state?.start ?? SOLVED);
}

/**
 * @param {State} state
 * @returns {Record<string, string>}
 */
function fields({ start, metric }) {
  return { cube: start, ...(metric !== "htm" && { metric }) };
}

/**
 * @param {State | null} state
 * @param {number} milliseconds
 */
function draw(state, milliseconds) {
  const cube = cubeOf(state);
  const netTop = byId("net").getBoundingClientRect().top;
  view.show(cube, milliseconds);
  net.show(cube, state?.fault?.suspects ?? []);
  setText(byId("cube-fault"), state?.fault?.reason ?? "");
  dom.showVerdict("cube", state ? verdictOn(state) : vacancy);
  if (!state) showBadge(byId("cube-state"), "No cube");
  else if (state.fault) showBadge(byId("cube-state"), "✕ Impossible", "bad");
  else if (isSolved(cube)) showBadge(byId("cube-state"), "✓ Solved", "good");
  else showBadge(byId("cube-state"), "Scrambled");
  button("cube-undo").disabled = !state?.position && !state?.half && !state?.earlier.length;
  if (state) select("metric").value = state.metric;
  const [turns, position] = [state?.solution?.turns, state?.position ?? 0];
  const next = state?.half || turns?.[position];
  const instruction = next ? `${next}: ${describe(next)}${state?.half ? " again" : ""}` : "Done";
  view.pointOut(next);
  player.draw(
    turns
      ? { source: turns, count: turns.length, position, instruction, label: (at) => turns[at] }
      : null,
  );
  // The verdict above the net grows and shrinks, and must not move it under the brush.
  if (byId("painting").contains(document.activeElement)) {
    scrollBy(0, byId("net").getBoundingClientRect().top - netTop);
  }
}

/**
 * @param {State} state
 * @returns {Verdict}
 */
function verdictOn({ start, origin, fault, solution }) {
  if (fault) return { headline: "Impossible cube", detail: `${fault.reason} ${HOLDING}` };
  if (solution) {
    const detail = `Proved optimal in the ${METRICS[solution.metric]} metric.`;
    return { headline: counted(solution.turns.length, "move"), detail };
  }
  if (isSolved(start)) {
    return { headline: "Solved", detail: "Scramble it, or paint the stickers of your own cube." };
  }
  return {
    headline: "Your move",
    detail: origin || "Turn it yourself, or find a shortest solution.",
  };
}

/** Stops all that is under way for the cube on show. */
function abandon() {
  [loading, checking, solving].forEach((requests) => requests.abandon());
  draft.dismiss();
  setText(error, "");
}

function check() {
  const start = screen.state?.start;
  if (!start) return;
  checking.run(
    (signal) => faultOf(start, signal),
    (fault) => screen.update((state) => ({ ...state, fault })),
    // The back end's absence has its own notice, and the check is made again on its return.
    () => {},
  );
}

/**
 * Shows another cube. Undo brings back the one before, with its solution, and so does Back if this
 * one is new.
 *
 * @param {string} start
 * @param {{ by?: "turn" | "paint", origin?: string, text?: string, metric?: string }} [options] A
 *   cube that came `by` neither is new.
 */
function change(start, { by, origin = "", text = "", metric = select("metric").value } = {}) {
  const { state } = screen;
  abandon();
  // No turn mends a cube, though it moves the stickers that were marked.
  const fault = by === "turn" && state?.fault ? { ...state.fault, suspects: [] } : miscount(start);
  const moment = { start, origin, text, fault, solution: null, position: 0, metric };
  if (!state) screen.begin({ ...moment, earlier: [] });
  else if (start !== cubeOf(state) || (!by && (state.solution || text !== state.text))) {
    const { earlier, ...before } = state;
    const next = { ...moment, earlier: [...earlier.slice(1 - MOST_UNDONE), before] };
    const isUntouched = earlier.length === 0 && before.start === SOLVED;
    if (by || isUntouched) screen.update(() => next, { milliseconds: by === "turn" ? TURN_MS : 0 });
    else screen.begin(next);
  }
  check();
}

/** @param {string} turn */
function play(turn) {
  const { state } = screen;
  const next = state?.solution?.turns[state.position];
  if (turn === (state?.half || next)) player.step(1);
  else if (next === `${turn[0]}2`) makeHalf(state?.half ? "" : turn);
  else change(turned(cubeOf(state), turn), { by: "turn" });
}

/** @param {string} half */
function makeHalf(half) {
  player.pause();
  screen.update((state) => ({ ...state, half }), { milliseconds: TURN_MS });
}

function undo() {
  const { earlier = [], position, half } = screen.state ?? {};
  const before = earlier.at(-1);
  if (half) return play(inverse(half));
  if (position) return player.step(-1);
  if (!before) return;
  abandon();
  screen.update(() => ({ ...before, earlier: earlier.slice(0, -1) }), { milliseconds: TURN_MS });
  check();
}

/** @param {unknown} fault */
const showError = (fault) => dom.showError(error, fault);

/** @param {(signal: AbortSignal) => Promise<{ cube: string, origin?: string, text?: string }>} request */
const load = (request) =>
  loading.run(request, ({ cube, ...options }) => change(cube, options), showError);

const loadText = () => load((signal) => readCube(draft.text, signal));

/** Loads any text that waits, and tells whether the cube on show is now the one meant. */
async function applyText() {
  await loading.settled;
  return draft.isWaiting ? loadText() : screen.state !== null;
}

function solve() {
  const { state } = screen;
  if (!state || state.fault || isSolved(state.start)) return;
  if (state.solution?.metric === state.metric) return solving.abandon();
  const fields = { cube: state.start, as: "facelets", metric: state.metric };
  solving.run(
    (signal) => call("cube/solve", fields, signal),
    ({ moves, metric }) => {
      const solution = { turns: moves.split(" "), metric };
      screen.update((now) => ({ ...now, solution, position: 0, half: "" }));
      player.takeFocusFrom(byId("cube-solve"));
      scrollTo(0, 0);
    },
    // A fault of the cube or the back end's absence is the likely cause, and each has its place.
    (fault) => checking.settled.then(() => screen.state?.fault || showError(fault)),
  );
}

/** @param {URLSearchParams} link */
function enter(link) {
  if (screen.state && !draft.isWaiting) draft.text = screen.state.text ?? "";
  if (screen.state) return check();
  vacancy = LOADING;
  if (link.size === 0) return change(SOLVED);
  loading.run(
    async (signal) => {
      const { cube, metric = "htm" } = linkFields(link, ["cube", "metric"]);
      if (!Object.hasOwn(METRICS, metric)) throw new Error("the metric is htm or qtm");
      // The page's own links keep their colours, which the back end may assign otherwise.
      const read = /^[WRGYOB]{24}$/.test(cube) ? { cube } : await readCube(cube, signal);
      return { ...read, metric };
    },
    ({ cube, ...options }) => change(cube, options),
    (fault) => {
      vacancy = unopenedLink(fault);
      draft.text = link.get("cube") ?? "";
      draw(null, 0);
    },
  );
}

for (const turn of Object.keys(FACES).flatMap((face) => [face, `${face}'`])) {
  byId("turns").append(
    element("button", { title: describe(turn), onclick: () => play(turn) }, turn),
  );
}
byId("scramble").addEventListener("click", () => {
  draft.dismiss();
  load(async (signal) => ({ cube: fromAnswer(await call("cube/random", {}, signal)) }));
});
byId("cube-undo").addEventListener("click", undo);
byId("cube-reset").addEventListener("click", () => change(SOLVED));
byId("cube-solve").addEventListener("click", async () => (await applyText()) && solve());
byId("metric").addEventListener("change", () => {
  const { value: metric } = select("metric");
  screen.update((state) => ({ ...state, metric, position: 0, half: "" }));
  if (screen.state?.solution) solve();
  else solving.abandon();
});
byId("cube-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (draft.text && (await loadText())) input("cube-text").blur();
});
byId("flip").addEventListener("click", () => {
  const isFar = byId("flip").ariaPressed === "false";
  byId("flip").ariaPressed = `${isFar}`;
  view.lookAtFarSide(isFar);
});
dom.copyOnClick(byId("cube-link"), async () => ((await applyText()) ? screen.link() : null));
onKey(byId("cube-panel"), (key, isShifted) => {
  if (player.press(key)) return true;
  if (key === "Z") undo();
  if (FACES[key]) play(isShifted ? `${key}'` : key);
  return key === "Z" || key in FACES;
});
watchBackEnd((absence) => {
  if (absence) return;
  setText(error, "");
  check();
});
