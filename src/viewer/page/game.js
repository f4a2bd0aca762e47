// The state of the sliding puzzle's screen, and the ways in which it changes.
//
// The position is always `played`, a path from the puzzle's start. A solution is another such path,
// so leaving it loses nothing, and it is on show whenever `played` lies along it.

import { lengthOf, moveStarts, sharedSteps, wayBetween } from "./paths.js";

/** @import { Grade, Outcome, Puzzle } from "./api.js" */

/**
 * @typedef {object} Line A way to the goal.
 * @property {string} from The path to where it begins.
 * @property {string} moves
 * @property {boolean} optimal
 * @property {number} lowerBound
 * @property {number} seconds
 *
 * @typedef {object} Finish A game that was played to the goal.
 * @property {Line} line
 * @property {number | null} seconds Null if playback had a hand in it.
 * @property {Grade | null} grade
 * @property {Line | null} best
 *
 * @typedef {object} Remark What is said about this one position, such as a hint.
 * @property {string} headline
 * @property {string} [detail]
 * @property {string[]} [slides] Good moves.
 *
 * @typedef {object} Game
 * @property {Puzzle} puzzle
 * @property {string} origin Where the puzzle came from, in words.
 * @property {string} played
 * @property {number | null} startedAt When the first move was made, while the clock runs.
 * @property {Line | null} solution
 * @property {Line | null} plan The last hint's. Following one plan cannot go round in circles.
 * @property {Finish | null} finish
 * @property {"solution" | "game" | "best" | null} watching
 * @property {Remark | null} remark
 * @property {string | null} previous The key of the game before.
 */

/**
 * @param {Puzzle} puzzle
 * @param {string} origin
 * @returns {Game}
 */
export const newGame = (puzzle, origin) => ({
  puzzle,
  origin,
  played: "",
  startedAt: null,
  solution: null,
  plan: null,
  finish: null,
  watching: null,
  remark: null,
  previous: null,
});

/**
 * @param {Game} game
 * @param {Game["watching"]} kind
 */
const lineOf = ({ solution, finish }, kind) =>
  kind && ({ solution, game: finish?.line, best: finish?.best }[kind] ?? null);

/**
 * @param {Game} game
 * @param {Line} line
 */
export const isOn = ({ played }, { from, moves }) =>
  played.startsWith(from) && moves.startsWith(played.slice(from.length));

/**
 * The line that is being followed, if any.
 *
 * @param {Game} game
 */
export function watchedLine(game) {
  const line = lineOf(game, game.watching);
  return line && isOn(game, line) ? line : null;
}

/**
 * The position that a link or other rules are about. Neither playback nor reaching the goal changes
 * the puzzle.
 *
 * @param {Game} game
 */
export function anchorOf(game) {
  const { played, solution, finish } = game;
  const ended = [finish?.line, solution, finish?.best].find(
    (line) => line && line.from + line.moves === played,
  );
  return (watchedLine(game) ?? ended)?.from ?? played;
}

/** @type {WeakMap<Line, number[]>} */
const starts = new WeakMap();

/**
 * The number of steps before each move of a line, and last the number of all.
 *
 * @param {Game} game
 * @param {Line} line
 */
export function startsOf({ puzzle }, line) {
  const known = starts.get(line) ?? moveStarts(line.moves, puzzle.metric);
  starts.set(line, known);
  return known;
}

/**
 * How many whole moves of a line have been made, and the steps that end the next one.
 *
 * @param {Game} game
 * @param {Line} line
 */
export function placeOn(game, line) {
  const [all, steps] = [startsOf(game, line), game.played.length - line.from.length];
  const position = all[steps] === steps ? steps : all.findLastIndex((start) => start <= steps);
  const next = line.moves.slice(steps, all[position + 1]);
  return { position, next, isBetweenMoves: all[position] === steps };
}

/**
 * @param {Game} game
 * @param {Game["watching"]} watching
 * @param {number} position
 * @returns {Game}
 */
export function watch(game, watching, position) {
  const line = lineOf(game, watching);
  if (!line) return game;
  const played = line.from + line.moves.slice(0, startsOf(game, line)[position]);
  return { ...game, watching, played, startedAt: null, remark: null };
}

/**
 * @param {Game} game
 * @param {string} slide
 * @param {boolean} solves Whether it reaches the goal.
 * @param {number} now In milliseconds.
 * @returns {Game}
 */
export function afterSlide(game, slide, solves, now) {
  const played = game.played + slide;
  const startedAt = game.played === "" ? now : game.startedAt;
  const next = { ...game, played, startedAt, remark: null };
  if (watchedLine(next)) return { ...next, startedAt: null };
  if (!solves) return next;
  const seconds = startedAt === null ? null : (now - startedAt) / 1000;
  const line = { from: "", moves: played, optimal: false, lowerBound: 0, seconds: 0 };
  const finish = { line, seconds, grade: null, best: null };
  return { ...next, finish, startedAt: null, watching: null };
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function afterUndo(game) {
  const played = game.played.slice(0, moveStarts(game.played, game.puzzle.metric).at(-2));
  return { ...game, played, startedAt: played ? game.startedAt : null, remark: null };
}

/**
 * The shortest way to the goal that is already known, as a line from here.
 *
 * @param {Game} game
 * @returns {Line | undefined}
 */
export function knownWay(game) {
  const { played, solution, plan, finish } = game;
  const lines = [solution, plan, finish?.best].flatMap((line) => line ?? []);
  const ways = lines.map((line) => {
    const moves = wayBetween(played, line.from + line.moves);
    const optimal = line.optimal && isOn(game, line) && placeOn(game, line).isBetweenMoves;
    const lowerBound = line.from === played ? line.lowerBound : 0;
    return { ...line, from: played, moves, optimal, lowerBound };
  });
  const length = measure(game);
  return ways.sort((a, b) => length(a) - length(b) || Number(b.optimal) - Number(a.optimal))[0];
}

/** @param {Game} game */
const measure = (game) => (/** @type {Line} */ line) => lengthOf(line.moves, game.puzzle.metric);

/**
 * What a search from here found, unless a shorter way was known.
 *
 * @param {Game} game
 * @param {Outcome | null} outcome
 * @returns {Line | undefined}
 */
export function bestWay(game, outcome) {
  const [known, length] = [knownWay(game), measure(game)];
  if (!outcome) return known;
  const { moves, optimal, seconds } = outcome;
  const lowerBound = Math.max(outcome.lower_bound ?? 0, known?.lowerBound ?? 0);
  const found = moves === null ? known : { from: game.played, moves, optimal, lowerBound, seconds };
  if (!found || found.optimal) return found;
  const best = known && length(known) <= length(found) ? known : found;
  return { ...best, lowerBound, optimal: best.optimal || length(best) === lowerBound };
}

/**
 * @param {Game} game
 * @param {Line} line The game that was graded.
 * @param {Grade} grade
 * @returns {Game}
 */
export function withGrade(game, line, grade) {
  if (game.finish?.line !== line) return game;
  const { best_moves: moves, optimal, lower_bound: lowerBound } = grade;
  const best = { from: "", moves, optimal, lowerBound, seconds: 0 };
  return { ...game, finish: { ...game.finish, grade, best }, remark: null };
}

/**
 * A solution that is no better than the rest of the one on show leaves that one whole.
 *
 * @param {Game} game
 * @param {Line} way
 * @returns {Game}
 */
export function withSolution(game, way) {
  const { solution: old } = game;
  const isSame =
    old && old.from + old.moves === way.from + way.moves && old.optimal === way.optimal;
  const solution = isSame && old.from.length < way.from.length ? old : way;
  return { ...game, solution, watching: "solution", startedAt: null, remark: null };
}

/**
 * How many moves of a line were made before it was left.
 *
 * @param {Game} game
 * @param {Line | null} line
 */
export function lastPositionOn(game, line) {
  if (!line) return 0;
  const shared = Math.max(sharedSteps(game.played, line.from + line.moves), line.from.length);
  return placeOn({ ...game, played: (line.from + line.moves).slice(0, shared) }, line).position;
}
