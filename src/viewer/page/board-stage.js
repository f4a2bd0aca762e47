// Draws a game's position: the tiles, the figures above them, and the player.

import { Board, written } from "./board.js";
import { BoardView } from "./board-view.js";
import { clockTime, goalAndRules, mistakeAhead } from "./board-words.js";
import { byId, counted, find, input, select, setText, showBadge } from "./dom.js";
import { placeOn, startsOf, watchedLine } from "./game.js";
import { lengthOf } from "./paths.js";

/** @import { Game, Line } from "./game.js" */
/** @import { Playback } from "./player.js" */

const SMALLEST_ZOOMED_SIDE = 13;
const CLOCK_MS = 100;

export const view = new BoardView(find(document, "#board", HTMLCanvasElement), "");

/** @type {Board | undefined} Kept, since a step is far cheaper than a million from the start. */
let drawn;
/** @type {WeakMap<Line, Uint16Array>} */
const movedTiles = new WeakMap();
let clock = 0;

/**
 * @param {Game} game
 * @param {number} milliseconds For the tiles to slide.
 */
export function drawBoard(game, milliseconds) {
  const { puzzle, played, remark } = game;
  if (drawn?.puzzle.size !== puzzle.size) input("zoom").checked = false;
  if (drawn?.puzzle !== puzzle) drawn = new Board(puzzle);
  const origins = drawn.goTo(played);
  const line = watchedLine(game);
  const next = line && (mistakeAhead(game, line)?.better ?? placeOn(game, line).next);
  const marks = remark?.slides ?? (next ? [next] : []);
  view.show(drawn, { marks, isZoomed: input("zoom").checked, origins, milliseconds });

  const badge = byId("board-state");
  if (drawn.isSolved()) showBadge(badge, "✓ Solved", "good");
  else if (!puzzle.solvable) showBadge(badge, "✕ Unsolvable", "bad");
  else showBadge(badge, `${puzzle.width} × ${puzzle.height}`);
  setText(byId("board-rules"), goalAndRules(puzzle));
  byId("zoom-label").hidden = Math.max(puzzle.width, puzzle.height) < SMALLEST_ZOOMED_SIDE;
  setText(byId("played"), `${counted(lengthOf(played, puzzle.metric), "move")} played`);
  drawClock(game);
  return drawn;
}

export function drawNoBoard() {
  view.show(null);
  showBadge(byId("board-state"), "No board");
  setText(byId("board-rules"), "");
  setText(byId("played"), "");
  drawClock(null);
}

/** @param {Game | null} game */
function drawClock(game) {
  clearTimeout(clock);
  const finished = game?.finish?.line.moves === game?.played ? game?.finish?.seconds : null;
  const seconds = game?.startedAt ? (Date.now() - game.startedAt) / 1000 : finished;
  setText(byId("clock"), typeof seconds === "number" ? clockTime(seconds) : "");
  if (game?.startedAt) clock = setTimeout(() => drawClock(game), CLOCK_MS);
}

/**
 * @param {Game} game
 * @param {Line} line
 * @param {Board} board
 * @returns {Playback}
 */
export function playback(game, line, board) {
  const tiles =
    movedTiles.get(line) ?? board.tilesMovedBy(line.from + line.moves).slice(line.from.length);
  movedTiles.set(line, tiles);
  const [starts, notation] = [startsOf(game, line), select("notation").value];
  const { position, next } = placeOn(game, line);
  const verb = game.watching === "game" ? "You slid" : "Slide";
  return {
    source: line,
    count: starts.length - 1,
    position,
    instruction: next ? `${verb} ${board.describe(next)}` : "Done",
    label: (index) => {
      const [from, to] = [starts[index], starts[index + 1]];
      return written(line.moves.slice(from, to), tiles.subarray(from, to), notation);
    },
  };
}
