// The sliding puzzle's screen. Each control changes the game, and `draw` shows it.

import { Newest, call, messageOf } from "./api.js";
import { fieldsAfter } from "./board.js";
import * as form from "./board-form.js";
import { drawGrade } from "./board-grade.js";
import { followPointer } from "./board-pointer.js";
import { readLink, readText, rulesOf, underRules } from "./board-reading.js";
import { Searches, drawProgress, searchVerdict } from "./board-search.js";
import { drawBoard, drawNoBoard, playback, view } from "./board-stage.js";
import { findGrade, findHint, findSolution } from "./board-study.js";
import { unitOf, verdictOn, withOrigin } from "./board-words.js";
import * as dom from "./dom.js";
import * as games from "./game.js";
import { onKey } from "./keys.js";
import { Player } from "./player.js";
import { LOADING, Screen, unopenedLink } from "./screen.js";
import { read, remember } from "./storage.js";

/** @import { Puzzle } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Verdict } from "./dom.js" */
/** @import { Game } from "./game.js" */

const { button, byId, counted, input, select, sentence, setText } = dom;

/**
 * A key pushes a tile, so the blank goes the other way.
 *
 * @type {Record<string, string>}
 */
const PUSHES = {
  ArrowUp: "D",
  ArrowDown: "U",
  ArrowLeft: "R",
  ArrowRight: "L",
  W: "D",
  S: "U",
  A: "R",
  D: "L",
};
const SLIDE_MS = 90;
/** @type {Verdict} */
const WAITING = { headline: "No board yet", detail: "Shuffle, or paste a board." };

/** @type {Screen<Game>} */
const screen = new Screen("board", {
  draw,
  fields: (game) => fieldsAfter(game.puzzle, games.anchorOf(game)),
  enter,
  leave: () => player.pause(),
  abandon,
});
const loading = new Newest();
const searches = new Searches(redraw);
const player = new Player(byId("board-player"), 2, (position, milliseconds) => {
  dismissHint();
  screen.update((game) => games.watch(game, game.watching, position), { milliseconds });
});

/** @type {Board | null} The position on show. */
let board = null;
/** Why there is no game. */
let vacancy = WAITING;

// A stray click must not throw away a long search.
const isLocked = () => searches.current?.route === "solve";

function redraw() {
  draw(screen.state, 0);
}

/**
 * @param {Game | null} game
 * @param {number} milliseconds
 */
function draw(game, milliseconds) {
  const search = searches.shown;
  const line = game && !isLocked() ? games.watchedLine(game) : null;
  board = game && drawBoard(game, milliseconds);
  if (!game) drawNoBoard();
  player.draw(game && board && line && playback(game, line, board));
  const actions = { backToSolution, restart, mend, grade: searches.current ? null : grade };
  const verdict = search ? searchVerdict(search) : game && board && verdictOn(game, board, actions);
  dom.showVerdict("board", game && verdict ? withOrigin(verdict, game) : (verdict ?? vacancy));
  drawProgress(search);
  drawGrade(game, (position) => watch("game", position));
  const stop = search?.controller.signal.aborted ? "Stopping…" : "Cancel";
  setText(byId("board-solve"), search ? stop : "Solve");
  button("hint").disabled = isLocked();
  button("board-undo").disabled =
    isLocked() || !(game?.played || (game?.previous && read(game.previous)));
  byId("board-help").hidden = Boolean(line);
  byId("playback-help").hidden = !line;
}

// Playing.

function dismissHint() {
  if (searches.current?.route === "hint") searches.dismiss();
}

/** @param {(game: Game) => Game} change A move of the user's own. */
function move(change) {
  if (isLocked()) return;
  dismissHint();
  player.pause();
  form.draft.dismiss();
  screen.update(change, { milliseconds: SLIDE_MS });
  coach();
}

function coach() {
  if (input("coach").checked && screen.state && !games.watchedLine(screen.state)) advise();
}

/** @param {string} slide */
function play(slide) {
  const game = screen.state;
  if (!game || !board || isLocked() || board.cellsOf(slide).length === 0) return;
  setText(byId("last-move"), `Slid ${board.describe(slide)}`);
  board.goTo(game.played + slide);
  const next = games.afterSlide(game, slide, board.isSolved(), Date.now());
  board.goTo(game.played);
  move(() => next);
  if (next.finish !== game.finish) grade();
}

function undo() {
  const game = screen.state;
  if (!game || isLocked()) return;
  const line = games.watchedLine(game);
  if (line && game.played !== line.from) player.step(-1);
  else if (game.played) move(games.afterUndo);
  else if (game.previous && read(game.previous)) {
    abandon();
    screen.reopen(game.previous);
    fillForm();
  }
}

function restart() {
  move((game) => ({ ...game, played: "", watching: null, startedAt: null, remark: null }));
}

/**
 * @param {Game["watching"]} kind
 * @param {number} position
 */
function watch(kind, position) {
  if (isLocked()) return;
  dismissHint();
  screen.update((game) => games.watch(game, kind, position));
  scrollTo(0, 0);
}

/** To the move at which the solution was left. */
function backToSolution() {
  if (screen.state) watch("solution", games.lastPositionOn(screen.state, screen.state.solution));
}

function takeOver() {
  move((game) => ({ ...game, watching: null, remark: null }));
  byId("board").focus({ preventScroll: true });
}

// Searching.

/**
 * Runs a search about the game on show. Its result goes to that game, even if another is shown by
 * then.
 *
 * @param {import("./board-study.js").Study} find
 */
async function study(find) {
  const { key, state: game } = screen;
  if (!game) return;
  try {
    screen.update(await find(game, searches, select("time-limit").value || null), { key });
  } catch (error) {
    const remark = { headline: "The search failed", detail: sentence(messageOf(error)) };
    screen.update((now) => (now.played === game.played ? { ...now, remark } : now), { key });
  }
}

const needsSolving = () => screen.state?.puzzle.solvable && !board?.isSolved() && !isLocked();

function advise() {
  if (needsSolving()) study(findHint);
}

async function solve() {
  scrollTo(0, 0);
  if (!needsSolving()) return;
  await study(findSolution);
  player.takeFocusFrom(byId("board-solve"));
}

function grade() {
  study(findGrade);
}

// Getting another puzzle.

/** Stops all that is under way for the game on show. A search leaves it the best that it has. */
function abandon() {
  loading.abandon();
  searches.dismiss();
  form.draft.dismiss();
  setText(form.error, "");
}

/** @param {unknown} error */
function showFault(error) {
  dom.showError(form.error, error);
  vacancy = WAITING;
  redraw();
}

function fillForm() {
  if (!screen.state) return;
  form.fillSize(screen.state.puzzle);
  form.fillRules(screen.state.puzzle);
}

/**
 * @param {(signal: AbortSignal) => Promise<{ puzzle: Puzzle, origin: string, played?: string }>} request
 * @param {{ keepsSize?: boolean, onError?: (error: unknown) => void }} [options]
 */
function load(request, { keepsSize, onError = showFault } = {}) {
  setText(form.error, "");
  if (searches.current?.route === "random") searches.dismiss();
  const edits = form.ruleEdits;
  return loading.run(
    request,
    ({ puzzle, origin, played = "" }) => {
      searches.dismiss();
      if (!keepsSize) form.fillSize(puzzle);
      // A rule that was chosen meanwhile is about to be applied.
      if (form.ruleEdits === edits) form.fillRules(puzzle);
      screen.begin({ ...games.newGame(puzzle, origin), played, previous: screen.key });
      coach();
    },
    onError,
  );
}

/**
 * @param {string} board
 * @param {string} goal
 */
function mend(board, goal) {
  const puzzle = screen.state?.puzzle;
  if (!puzzle) return;
  const rules = { ...rulesOf(puzzle), goal };
  load(async (signal) => ({
    puzzle: await underRules({ ...puzzle, board }, rules, signal),
    origin: "",
  }));
}

function shuffle() {
  const [size, distance, fault] = [form.size(), form.distance(), form.shuffleFault()];
  if (fault) return showFault(fault);
  const rules = form.rulesFor(size);
  // The user may be typing the other side by the time that the board comes.
  load(
    async (signal) => {
      const fields = { size, ...rules, distance };
      const drawn = await (distance
        ? searches.run("random", fields)
        : call("random", fields, signal));
      if (!drawn) throw new Error("the shuffle was stopped");
      const origin = distance ? `Exactly ${counted(distance, unitOf(drawn))} from the goal.` : "";
      return { puzzle: drawn, origin };
    },
    { keepsSize: true },
  );
}

async function loadText() {
  const { text } = form.draft;
  const isLoaded = await load((signal) => readText(text, form.shape(), form.rulesFor, signal));
  if (isLoaded && text === form.draft.text) form.draft.dismiss();
  return isLoaded;
}

/** Makes the game what the form says, and tells whether it now is. */
async function applyForm() {
  await loading.settled;
  const game = screen.state;
  if (form.draft.isWaiting) return loadText();
  if (!game || form.hasRulesOf(game.puzzle)) return game !== null;
  const rules = form.rulesFor(game.puzzle.size);
  return load(async (signal) => {
    const puzzle = await underRules(game.puzzle, rules, signal);
    return { puzzle, origin: "", played: games.anchorOf(game) };
  });
}

async function changeRules() {
  const wasSolved = isLocked() || (screen.state && games.watchedLine(screen.state));
  const isAboutThisBoard = !form.draft.isWaiting;
  setText(form.error, "");
  if ((await applyForm()) && wasSolved && isAboutThisBoard) solve();
}

/** @param {URLSearchParams} link */
function enter(link) {
  if (screen.state) return fillForm();
  vacancy = LOADING;
  if (link.size === 0) return shuffle();
  load((signal) => readLink(link, signal), {
    onError: (error) => {
      vacancy = unopenedLink(error);
      form.draft.text = link.get("board") ?? "";
      redraw();
    },
  });
}

// The controls.

function shuffleAfresh() {
  form.draft.dismiss();
  shuffle();
}

async function hint() {
  player.pause();
  if (await applyForm()) advise();
}

followPointer(
  view,
  (place, swipe) => {
    const slide = board?.slideTo(...place) ?? "";
    play(swipe && !slide.startsWith(swipe) ? swipe : slide);
  },
  // On its way to the controls, the pointer should not undo a finish or leave a solution.
  () =>
    input("hover").checked &&
    !board?.isSolved() &&
    !(screen.state && games.watchedLine(screen.state)),
);
form.listen({
  rules: changeRules,
  // With text waiting, the size is meant for that text.
  size: () => form.draft.isWaiting || shuffle(),
  difficulty: shuffleAfresh,
});
byId("shuffle").addEventListener("click", shuffleAfresh);
byId("board-undo").addEventListener("click", undo);
byId("hint").addEventListener("click", hint);
byId("board-solve").addEventListener("click", async ({ detail: clicks }) => {
  // The button changes its meaning between the two halves of a double click.
  if (clicks > 1) return;
  if (searches.shown) searches.cancel();
  else if (await applyForm()) solve();
});
byId("board-load").addEventListener("click", async () => {
  if (!form.draft.text || !(await loadText())) return;
  byId("board").focus({ preventScroll: true });
  scrollTo(0, 0);
});
byId("take-over").addEventListener("click", takeOver);
byId("watch-game").addEventListener("click", () => watch("game", 0));
byId("watch-best").addEventListener("click", () => watch("best", 0));
byId("zoom").addEventListener("change", redraw);
byId("notation").addEventListener("change", redraw);
byId("coach").addEventListener("change", coach);
dom.copyOnClick(byId("board-link"), async () => ((await applyForm()) ? screen.link() : null));
[select("notation"), select("time-limit"), input("coach"), input("hover")].forEach(remember);
onKey(byId("board-panel"), (key) => {
  if (player.press(key)) return true;
  const command = PUSHES[key] ? () => play(PUSHES[key]) : COMMANDS[key];
  command?.();
  return Boolean(command);
});

/** @type {Record<string, () => void>} */
const COMMANDS = { N: shuffleAfresh, Z: undo, H: hint, Escape: takeOver };
