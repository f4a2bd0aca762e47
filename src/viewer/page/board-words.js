// What the page says about a game.

import { counted, duration } from "./dom.js";
import { placeOn, watchedLine } from "./game.js";
import { lengthOf } from "./paths.js";

/** @import { Grade, Puzzle } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Verdict } from "./dom.js" */
/** @import { Finish, Game, Line, Remark } from "./game.js" */

/** @type {Record<string, string>} */
const GOAL_NAMES = { last: "Blank last", first: "Blank first", snail: "Snail" };

const PARITY =
  "Half of all arrangements have the wrong parity for a goal, and no slide changes that. " +
  "Swapping any two tiles mends it. If you copied this board, look for such a slip.";

const MOST_CELLS_SPELT_OUT = 16;

/** @param {Puzzle} puzzle */
export const unitOf = ({ metric }) => (metric === "mtm" ? "multi-tile move" : "move");

/**
 * @param {Game} game
 * @param {string} path
 */
export const movesIn = ({ puzzle }, path) => counted(lengthOf(path, puzzle.metric), unitOf(puzzle));

/** @param {Puzzle} puzzle */
export function goalAndRules({ goal, metric, colours, tiles }) {
  /** @param {string} grid */
  const spelt = (grid) =>
    grid.includes("/") && tiles.length > MOST_CELLS_SPELT_OUT ? "Custom" : grid;
  return [
    `Goal: ${GOAL_NAMES[goal] ?? spelt(goal)}`,
    ...(colours ? [`Colours: ${spelt(colours)}`] : []),
    metric === "mtm" ? "Multi-tile moves" : "Single-tile moves",
  ].join(" · ");
}

/**
 * Adds where the puzzle came from, for as long as a verdict is about its start.
 *
 * @param {Verdict} verdict
 * @param {Game} game
 */
export function withOrigin(verdict, game) {
  const isOfStart = (watchedLine(game)?.from ?? game.played) === "";
  return isOfStart ? { ...verdict, detail: `${verdict.detail} ${game.origin}`.trim() } : verdict;
}

/** @param {number} seconds */
export const clockTime = (seconds) =>
  seconds < 60
    ? `${seconds.toFixed(2)} s`
    : `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/** @param {Line} line */
function proof({ optimal, lowerBound, seconds }) {
  if (optimal) return `Proved optimal${seconds ? ` in ${duration(seconds)}` : ""}.`;
  const bound = `: the shortest has at least ${counted(lowerBound, "move")}`;
  return `Not proved optimal${lowerBound ? bound : ""}.`;
}

/**
 * The mistake that the next move of the user's own game makes, if that game is on show.
 *
 * @param {Game} game
 * @param {Line} line
 */
export function mistakeAhead(game, line) {
  const { position, isBetweenMoves } = placeOn(game, line);
  if (game.watching !== "game" || !isBetweenMoves) return undefined;
  return game.finish?.grade?.mistakes.find(({ move }) => move === position + 1);
}

/**
 * @param {Game} game
 * @param {Line} line
 * @param {Board} board
 * @returns {Verdict}
 */
function lineVerdict(game, line, board) {
  const headline = movesIn(game, line.moves);
  if (game.watching !== "game") return { headline, detail: proof(line) };
  const mistake = mistakeAhead(game, line);
  if (!mistake) return { headline: `Your game: ${headline}`, detail: "Step through it again." };
  const better = mistake.better ? `Better: ${board.describe(mistake.better)}.` : "It was solved.";
  return { headline: `Move ${mistake.move} loses ${mistake.lost}`, detail: better };
}

/**
 * @param {Game} game
 * @param {Line} way
 * @param {string[]} slides
 * @returns {Remark}
 */
export const hintRemark = (game, way, slides) => ({
  headline: `${way.optimal ? "" : "At most "}${movesIn(game, way.moves)} left`,
  slides,
});

/**
 * @param {Remark} remark
 * @param {Board} board
 * @returns {Verdict}
 */
const remarkVerdict = ({ headline, detail, slides = [] }, board) => ({
  headline,
  detail: detail ?? `Slide ${slides.map((slide) => board.describe(slide)).join(", or ")}.`,
});

/** @param {Grade} grade */
export function gradeSummary({ length, optimal_length: best, optimal, lower_bound }) {
  if (optimal && best === length) return "Perfect: no solution is shorter.";
  if (optimal) return `The shortest has ${best} (${Math.floor((100 * best) / length)}% efficient).`;
  const found = best < length ? `It can be done in ${best}` : "Nothing shorter was found";
  return `${found}, and takes at least ${lower_bound}.`;
}

/**
 * @param {Game} game
 * @param {Finish} finish
 * @returns {Verdict}
 */
function finishVerdict(game, { line, seconds, grade }) {
  const rate = seconds && (lengthOf(line.moves, game.puzzle.metric) / seconds).toFixed(1);
  const pace = seconds ? `${clockTime(seconds)}, ${rate} moves a second. ` : "";
  return {
    headline: `Solved in ${movesIn(game, line.moves)}`,
    detail: pace + (grade ? gradeSummary(grade) : ""),
  };
}

/**
 * @typedef {object} Actions What a verdict may offer.
 * @property {() => void} backToSolution
 * @property {() => void} restart
 * @property {(() => void) | null} grade
 * @property {(board: string, goal: string) => void} mend
 */

/**
 * @param {Board} board
 * @param {Actions["mend"]} mend
 * @returns {Verdict}
 */
function unsolvableVerdict(board, mend) {
  const [{ puzzle, tiles }, [one, other]] = [board, board.pairToSwap()];
  const swapped = board.rows(tiles.with(one, tiles[other]).with(other, tiles[one])).join("/");
  const swap = {
    label: `Swap ${tiles[one]} and ${tiles[other]}`,
    run: () => mend(swapped, puzzle.goal),
  };
  const goals = puzzle.reaches.map((goal) => ({
    label: `Use the goal “${GOAL_NAMES[goal]}”`,
    run: () => mend(board.rows().join("/"), goal),
  }));
  return { headline: "Unsolvable", detail: PARITY, offers: [swap, ...goals] };
}

/**
 * @param {Game} game
 * @param {Board} board Its position.
 * @param {Actions} actions
 * @returns {Verdict}
 */
export function verdictOn(game, board, { backToSolution, restart, grade, mend }) {
  const { puzzle, played, solution, finish, remark } = game;
  const line = watchedLine(game);
  const offers = solution && !line ? [{ label: "Back to the solution", run: backToSolution }] : [];
  const isFinished = finish?.line.moves === played && !line;
  if (isFinished) offers.push({ label: "Try again", run: restart });
  if (isFinished && !finish.grade && grade) offers.push({ label: "Grade it", run: grade });
  if (remark) return { ...remarkVerdict(remark, board), offers };
  if (line) return lineVerdict(game, line, board);
  if (!puzzle.solvable) return unsolvableVerdict(board, mend);
  if (isFinished) return { ...finishVerdict(game, finish), offers };
  if (board.isSolved()) return { headline: "Solved", detail: "Shuffle for another board.", offers };
  const isNew = game.previous && !played;
  const detail = isNew
    ? "Undo brings back the board before."
    : "Play it, take a hint, or solve it.";
  return { headline: "Your move", detail, offers };
}
