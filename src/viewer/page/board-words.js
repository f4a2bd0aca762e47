// What the page says about a game.

import { counted, duration } from "./dom.js";
import { placeOn } from "./game.js";
import { lengthOf } from "./paths.js";

/** @import { Grade } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Verdict } from "./dom.js" */
/** @import { Finish, Game, Line, Remark } from "./game.js" */

/** @type {Record<string, string>} */
export const GOAL_NAMES = { last: "Blank last", first: "Blank first", snail: "Snail" };

export const PARITY =
  "Half of all arrangements have the wrong parity for a goal, and no slide changes that. " +
  "Swapping any two tiles mends it. If you copied this board, look for such a slip.";

/**
 * @param {Game} game
 * @param {string} path
 */
export const movesIn = ({ puzzle: { metric } }, path) =>
  counted(lengthOf(path, metric), metric === "mtm" ? "multi-tile move" : "move");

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
export function lineVerdict(game, line, board) {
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
export const remarkVerdict = ({ headline, detail, slides = [] }, board) => ({
  headline,
  detail: detail ?? `Slide ${slides.map((slide) => board.describe(slide)).join(", or ")}.`,
});

/** @param {Grade} grade */
export function gradeSummary({ length, optimal_length: best, optimal, lower_bound }) {
  if (optimal && best === length) return "Perfect: no solution is shorter.";
  if (optimal) return `The shortest has ${best}: ${Math.floor((100 * best) / length)}% efficient.`;
  const found = best < length ? `It can be done in ${best}` : "Nothing shorter was found";
  return `${found}, and takes at least ${lower_bound}.`;
}

/**
 * @param {Game} game
 * @param {Finish} finish
 * @returns {Verdict}
 */
export function finishVerdict(game, { line, seconds, grade }) {
  const rate = seconds && (lengthOf(line.moves, game.puzzle.metric) / seconds).toFixed(1);
  const pace = seconds ? `${clockTime(seconds)}, ${rate} moves a second. ` : "";
  return {
    headline: `Solved in ${movesIn(game, line.moves)}`,
    detail: pace + (grade ? gradeSummary(grade) : ""),
  };
}
