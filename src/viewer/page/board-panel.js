// The sliding puzzle's controls.

import { Newest, call } from "./api.js";
import { Board, OPPOSITE } from "./board.js";
import { Search, duration } from "./board-search.js";
import { BoardView } from "./board-view.js";
import { byId, copyOnClick, counted, onKey, setText, showBadge, showResult } from "./dom.js";
import { linkTo, updateLink } from "./link.js";
import { Player } from "./player.js";

// An arrow key pushes a tile, so the blank goes the other way.
const KEYS = { ArrowUp: "D", ArrowDown: "U", ArrowLeft: "R", ArrowRight: "L" };
const GOAL_NAMES = { last: "Blank last", first: "Blank first", snail: "Snail" };
const SLIDE_MS = 130;
const SMALLEST_ZOOMED_SIDE = 13;
// Up to this size a hint is proved at once. Beyond it, a player would not want to wait.
const MOST_CELLS_FOR_EXACT_HINT = 16;
const HINT_TIME = "2s";

let board;
let played = [];
/** What is left of the last unproved hint. Following one plan cannot go round in circles. */
let plan = "";
/** The headline and detail of the solution in the player, which a hint may cover for a while. */
let summary;

const result = byId("board-result");
const loading = new Newest();
const search = new Search();
const view = new BoardView(byId("board"), (column, row) => play(board.movesTo(column, row)));
const player = new Player(byId("board-player"), 4, (moves, from, to, milliseconds) => {
  const passed = [...moves.slice(Math.min(from, to), Math.max(from, to))];
  search.abandon();
  showResult(result, ...summary);
  plan = "";
  if (to > from) passed.forEach((move) => played.push(move));
  else played.length -= passed.length;
  slide(to > from ? passed : passed.reverse().map((move) => OPPOSITE[move]), milliseconds);
});

function slide(moves, milliseconds) {
  const origins = new Map();
  for (const move of moves) {
    if (milliseconds > 0) origins.set(board.tiles[board.target(move)], board.target(move));
    board.slide(move);
  }
  view.show(board, origins, milliseconds);
  showState();
}

function showState() {
  if (board.isSolved()) showBadge(byId("board-state"), "✓ Solved", "good");
  else if (!board.solvable) showBadge(byId("board-state"), "✕ Unsolvable", "bad");
  else showBadge(byId("board-state"), `${board.width} × ${board.height}`);
  byId("played").textContent = `${counted(played.length, "move")} played`;
  byId("board-undo").disabled = played.length === 0;
  if (!byId("board-panel").hidden) updateLink(() => board.fields());
}

/** Drops what was known about the position before. */
function startAfresh() {
  search.abandon();
  player.clear();
  if (!board.solvable) {
    const goals = board.reaches.map((goal) => `“${GOAL_NAMES[goal]}”`).join(" or ");
    showResult(
      result,
      "Unsolvable",
      `No moves reach this goal. ${goals ? `The board does reach ${goals}.` : "Swap any two tiles to repair it."}`,
    );
  } else if (board.isSolved()) {
    showResult(result, "Solved", "Shuffle for another board.");
  } else {
    showResult(result, "Your move", "Play it yourself, take a hint, or solve it.");
    if (byId("coach").checked) hint();
  }
}

// A stray click must not throw away a long search.
const isLocked = () => !board || search.route === "solve";

function play(moves) {
  if (isLocked() || !moves || board.target(moves[0]) === null) return;
  byId("last-move").textContent = `Slid ${board.describe(moves[0])}`;
  plan = plan.startsWith(moves) ? plan.slice(moves.length) : "";
  played.push(...moves);
  slide(moves, SLIDE_MS);
  startAfresh();
}

function undo() {
  if (isLocked()) return;
  plan = "";
  slide(OPPOSITE[played.pop()], SLIDE_MS);
  startAfresh();
}

function showHint(headline, moves) {
  view.showHints(moves);
  showResult(
    result,
    headline,
    `Slide tile ${moves.map((move) => board.describe(move)).join(", or tile ")}.`,
  );
}

const showStopped = ({ lower_bound }) =>
  showResult(result, "No solution yet", `It takes at least ${counted(lower_bound, "move")}.`);

function hint() {
  if (isLocked()) return;
  if (!board.solvable || board.isSolved()) return startAfresh();
  player.pause();
  const showPlan = () => showHint(`At most ${counted(plan.length, "move")} left`, [plan[0]]);
  if (plan) return showPlan();
  const time_limit = board.tiles.length > MOST_CELLS_FOR_EXACT_HINT ? HINT_TIME : "none";
  search.run("hint", { ...board.fields(), time_limit }, (answer) => {
    if (answer.status !== "solved") return showStopped(answer);
    if (answer.optimal)
      return showHint(`${counted(answer.length, "move")} left`, answer.first_moves);
    plan = answer.moves;
    showPlan();
  });
}

function solve() {
  if (search.route === "solve") return search.cancel();
  if (!board) return;
  if (!board.solvable || board.isSolved()) return startAfresh();
  player.clear();
  view.showHints([]);
  showResult(result, "Searching…", "Getting ready.");
  search.run(
    "solve",
    { ...board.fields(), time_limit: byId("time-limit").value || null },
    (answer) => {
      if (answer.status !== "solved") return showStopped(answer);
      const proof = answer.optimal
        ? `Proved optimal in ${duration(answer.seconds)}.`
        : `Not proved optimal: the shortest has at least ${counted(answer.lower_bound, "move")}.`;
      summary = [counted(answer.length, "move"), `${proof} Letters move the blank.`];
      showResult(result, ...summary);
      player.load(answer.moves);
    },
  );
}

function adopt(answer) {
  const isResized = board?.size !== answer.size;
  board = new Board(answer);
  played = [];
  plan = "";
  byId("width").value = board.width;
  byId("height").value = board.height;
  const isNamed = board.goal in GOAL_NAMES;
  byId("goal").value = isNamed ? board.goal : "custom";
  byId("goal-label").hidden = isNamed;
  byId("goal-text").value = isNamed ? "" : board.goal;
  byId("zoom-label").hidden = Math.max(board.width, board.height) < SMALLEST_ZOOMED_SIDE;
  if (isResized) byId("zoom").checked = false;
  view.show(board);
  view.zoom(byId("zoom").checked);
  showState();
  startAfresh();
}

function load(request) {
  setText(byId("board-error"), "");
  return loading.run(request, adopt, (message) => setText(byId("board-error"), message));
}

const chosenSize = () => `${byId("width").value}x${byId("height").value}`;
const chosenGoal = () => byId(byId("goal").value === "custom" ? "goal-text" : "goal").value;

function shuffle(goal) {
  return load((signal) => call("random", { size: chosenSize(), goal }, signal));
}

function loadText() {
  // The usual goal is left unsaid, so that one written in the text wins.
  const fields = {
    board: byId("board-text").value,
    goal: chosenGoal() === "last" ? null : chosenGoal(),
  };
  // A flat list that is not square can only be read with the size in the form.
  const withSize = (signal, error) =>
    call("parse", { ...fields, size: chosenSize() }, signal).catch(() => Promise.reject(error));
  load((signal) => call("parse", fields, signal).catch((error) => withSize(signal, error)));
}

function changeGoal() {
  const isCustom = byId("goal").value === "custom";
  byId("goal-label").hidden = !isCustom;
  if (!board) return;
  if (isCustom && !byId("goal-text").value) return byId("goal-text").focus();
  load((signal) => call("parse", { ...board.fields(), goal: chosenGoal() }, signal));
}

// A custom goal cannot outlive its size.
const resize = () => shuffle(byId("goal").value === "custom" ? "last" : chosenGoal());

byId("shuffle").addEventListener("click", () => shuffle(chosenGoal() || board?.goal));
byId("board-undo").addEventListener("click", undo);
byId("hint").addEventListener("click", hint);
byId("board-solve").addEventListener("click", solve);
byId("board-load").addEventListener("click", loadText);
byId("width").addEventListener("change", resize);
byId("height").addEventListener("change", resize);
byId("goal").addEventListener("change", changeGoal);
byId("goal-text").addEventListener("change", changeGoal);
byId("zoom").addEventListener("change", ({ target }) => view.zoom(target.checked));
byId("coach").addEventListener("change", ({ target }) => target.checked && hint());
copyOnClick(byId("board-link"), () => linkTo(board.fields()));
onKey(byId("board-panel"), (event) => {
  if (!Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  play(KEYS[event.key]);
});

export async function enter(link) {
  if (link) {
    const fields = { board: link.get("board"), size: link.get("size"), goal: link.get("goal") };
    await load((signal) => call("parse", fields, signal));
    // After a broken link, its error stays on show beside a board to play.
    if (!board)
      loading.run(
        (signal) => call("random", { size: chosenSize() }, signal),
        adopt,
        () => {},
      );
  } else if (board) {
    view.show(board);
    showState();
  } else {
    shuffle("last");
  }
}

export function leave() {
  player.pause();
}
