// From pasted text or a link to a puzzle.

import { Refusal, call } from "./api.js";
import { linkFields } from "./screen.js";

/** @import { Puzzle } from "./api.js" */
/** @typedef {{ goal: string, metric: string, colours: string | null }} Rules */

const SIZE_REMEDIES = ["give_size", "give_size_or_columns"];
const BARE_LIST = /^[[(]? *(\d+|[x_.*])(([ \t,;]+|-)(\d+|[x_.*]))+ *[\])]?$/i;

/**
 * @param {Puzzle} puzzle
 * @returns {Rules}
 */
export const rulesOf = ({ goal, metric = "stm", colours }) => ({
  goal,
  metric,
  colours: colours ?? null,
});

/**
 * @param {{ board: string, size: string }} board
 * @param {Rules} rules
 * @param {AbortSignal} signal
 */
export const underRules = ({ board, size }, rules, signal) =>
  call("parse", { board, size, ...rules }, signal);

/**
 * Whether a list in the text is longer than the board. The reader takes the rest for the other
 * columns of a table, which suits a file, but here they are more likely to be tiles.
 *
 * @param {string} text
 * @param {Puzzle} puzzle
 */
const hasSurplus = (text, { tiles }) =>
  text
    .split(/[\n:=>]|[a-z]{2,}/i)
    .some((list) => (list.match(/\d+|[x_.*]/gi) ?? []).length > tiles.length);

/**
 * A bare list with one number too many or too few is a slip, where the reader would see an id or a
 * length, or an oblong.
 *
 * @param {string} text
 * @param {number} cellsShown
 */
function refuseSlip(text, cellsShown) {
  if (!BARE_LIST.test(text.trim())) return;
  const numbers = (text.match(/\d+|[x_.*]/gi) ?? []).map((item) => Number(item) || 0);
  /** @param {number} cells */
  const isBoard = (cells) => cells === cellsShown || Number.isInteger(Math.sqrt(cells));
  const [count, present] = [numbers.length, new Set(numbers)];
  if (isBoard(count)) return;
  const doubled = numbers.find((number) => !present.delete(number));
  if (isBoard(count - 1) && doubled !== undefined) {
    const remedy = "If one of them is an id or a length, paste the tiles alone";
    throw new Error(`${doubled} appears twice among these ${count} numbers. ${remedy}`);
  }
  const missing = [...Array(count + 1).keys()].filter((tile) => !numbers.includes(tile));
  if (isBoard(count + 1) && missing.length === 1) {
    const remedy = missing[0] === count ? ". If they are an oblong, set Width and Height" : "";
    const name = missing[0] || "the blank, 0,";
    throw new Error(`${name} is missing from these ${count} numbers${remedy}`);
  }
}

/** @param {Puzzle} puzzle */
function refuseCosts({ costs }) {
  if (costs) throw new Error("the page has no tile costs, but the command “tilestar solve” has");
}

/**
 * The size in the form shapes a flat list that has just that many numbers.
 *
 * @param {string} board
 * @param {{ width: number, height: number }} shown
 * @param {AbortSignal} signal
 */
async function shaped(board, { width, height }, signal) {
  const size = `${width}x${height}`;
  try {
    const alone = await call("parse", { board }, signal);
    const mayBeFlat = alone.width === alone.height && alone.tiles.length === width * height;
    if (!mayBeFlat || alone.size === size) return alone;
    return await call("parse", { board, size }, signal).catch((error) => {
      if (error instanceof Refusal) return alone;
      throw error;
    });
  } catch (error) {
    if (!(error instanceof Refusal && SIZE_REMEDIES.includes(error.body.remedy ?? ""))) throw error;
    const sized = await call("parse", { board, size }, signal).catch(() => null);
    if (!sized || hasSurplus(board, sized)) throw error;
    return sized;
  }
}

/**
 * What the text states wins, and the form supplies the rest.
 *
 * @param {string} text
 * @param {{ width: number, height: number }} shown
 * @param {(size: string) => Rules} rulesFor
 * @param {AbortSignal} signal
 */
export async function readText(text, shown, rulesFor, signal) {
  refuseSlip(text, shown.width * shown.height);
  const read = await shaped(text, shown, signal);
  refuseCosts(read);
  const stated = read.stated ?? [];
  const own = Object.entries(rulesOf(read)).filter(([name]) => stated.includes(name));
  const puzzle = await underRules(
    read,
    { ...rulesFor(read.size), ...Object.fromEntries(own) },
    signal,
  );
  const rest = hasSurplus(text, read) ? " Other numbers were taken for an id or a length." : "";
  const goal = stated.includes("goal") ? "its own goal" : "the goal that is set under Board";
  return { puzzle, origin: `Read as ${puzzle.width} × ${puzzle.height}, with ${goal}.${rest}` };
}

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function readLink(link, signal) {
  const fields = linkFields(link, ["board", "size", "goal", "metric", "colours", "colors"]);
  const puzzle = await call("parse", fields, signal);
  refuseCosts(puzzle);
  if (hasSurplus(fields.board, puzzle)) {
    throw new Error(
      `it has more numbers than the ${puzzle.tiles.length} of a ${puzzle.size} board`,
    );
  }
  return { puzzle, origin: "" };
}
