// The three searches about a game. Each resolves with the change that its answer makes, since the
// game may have moved on by then.

import { fieldsAfter } from "./board.js";
import { hintRemark } from "./board-words.js";
import { counted } from "./dom.js";
import { bestWay, isOn, knownWay, withGrade, withSolution } from "./game.js";
import { moveStarts } from "./paths.js";

/** @import { Outcome } from "./api.js" */
/** @import { Searches } from "./board-search.js" */
/** @import { Game } from "./game.js" */
/** @typedef {(game: Game, searches: Searches, timeLimit: string | null) => Promise<(now: Game) => Game>} Study */

// Up to this size a hint is soon proved. Beyond it, a player would not want to wait.
const MOST_CELLS_FOR_EXACT_HINT = 16;
const HINT_TIME = "2s";

/**
 * @param {Game} game
 * @param {Outcome | null} outcome
 * @returns {Game}
 */
function withoutSolution(game, outcome) {
  const bound = outcome?.lower_bound;
  const detail = bound ? `It takes at least ${counted(bound, "move")}.` : "The search was stopped.";
  return { ...game, remark: { headline: "No solution yet", detail } };
}

/** @type {Study} */
export async function findHint(game, searches) {
  const { puzzle, played, solution, plan } = game;
  const isSmall = puzzle.tiles.length <= MOST_CELLS_FOR_EXACT_HINT;
  const isGuided = !isSmall && [solution, plan].some((line) => line && isOn(game, line));
  const fields = { ...fieldsAfter(puzzle, played), time_limit: isSmall ? "none" : HINT_TIME };
  const outcome = isGuided ? null : await searches.run("hint", fields);
  return (now) => {
    if (now.played !== played || (!isGuided && searches.current)) return now;
    const way = bestWay(now, outcome);
    if (!way) return withoutSolution(now, outcome);
    const first = way.moves.slice(0, moveStarts(way.moves, puzzle.metric)[1]);
    const slides = outcome?.optimal && outcome.first_moves?.length ? outcome.first_moves : [first];
    return { ...now, plan: way, remark: hintRemark(now, way, slides) };
  };
}

/** @type {Study} */
export async function findSolution(game, searches, timeLimit) {
  const fields = { ...fieldsAfter(game.puzzle, game.played), time_limit: timeLimit };
  const answer = knownWay(game)?.optimal ? null : await searches.run("solve", fields);
  return (now) => {
    const way = bestWay({ ...now, played: game.played }, answer);
    return way ? withSolution(now, way) : withoutSolution(now, answer);
  };
}

/** @type {Study} */
export async function findGrade({ puzzle, finish }, searches, timeLimit) {
  const fields = { ...fieldsAfter(puzzle, ""), moves: finish?.line.moves, time_limit: timeLimit };
  const grade = await searches.run("grade", fields);
  return (now) => (grade && finish ? withGrade(now, finish.line, grade) : now);
}
