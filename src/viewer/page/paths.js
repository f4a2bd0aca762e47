// Paths on a sliding board. As in the API, a path has a letter for each step of the blank. A move is
// one step, or in the multi-tile metric a run of equal ones.

/** @type {Record<string, string>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/** @param {string} path */
export const undoing = (path) =>
  [...path]
    .reverse()
    .map((step) => OPPOSITE[step])
    .join("");

/**
 * How many steps two paths begin with alike.
 *
 * @param {string} one
 * @param {string} other
 */
export function sharedSteps(one, other) {
  if (one.startsWith(other) || other.startsWith(one)) return Math.min(one.length, other.length);
  let shared = 0;
  while (one[shared] === other[shared]) shared++;
  return shared;
}

/**
 * A way from the end of one path to the end of another, in which no step undoes the last.
 *
 * @param {string} from
 * @param {string} to
 */
export function wayBetween(from, to) {
  const shared = sharedSteps(from, to);
  /** @type {string[]} */
  const way = [];
  for (const step of undoing(from.slice(shared)) + to.slice(shared)) {
    if (way.at(-1) === OPPOSITE[step]) way.pop();
    else way.push(step);
  }
  return way.join("");
}

/**
 * The number of steps before each move, and last the number of all.
 *
 * @param {string} path
 * @param {string | undefined} metric
 */
export function moveStarts(path, metric) {
  const starts = [];
  for (let at = 0; at <= path.length; at++) {
    if (metric !== "mtm" || at === 0 || path[at] !== path[at - 1]) starts.push(at);
  }
  return starts;
}

/**
 * @param {string} path
 * @param {string | undefined} metric
 */
export const lengthOf = (path, metric) =>
  metric === "mtm" ? moveStarts(path, metric).length - 1 : path.length;
