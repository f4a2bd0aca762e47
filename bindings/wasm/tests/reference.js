// A plain breadth-first search, which shares no code with the solver.

/** @type {Record<string, [number, number]>} */
const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
export const LETTERS = Object.keys(STEPS);

/** @param {number} cells */
export const last = (cells) => Array.from({ length: cells }, (_, cell) => (cell + 1) % cells);

/**
 * The board after the blank's moves, or null if one leaves it.
 *
 * @param {number[]} board
 * @param {number} width
 * @param {string} letters
 */
export function play(board, width, letters) {
  const tiles = [...board];
  for (const [down, right] of [...letters].map((letter) => STEPS[letter])) {
    const blank = tiles.indexOf(0);
    const [column, to] = [(blank % width) + right, blank + down * width + right];
    if (column < 0 || column >= width || to < 0 || to >= tiles.length) return null;
    [tiles[blank], tiles[to]] = [tiles[to], 0];
  }
  return tiles;
}

/**
 * The distance of each solvable board, by its tiles with commas between.
 *
 * @param {number[]} goal
 * @param {number} width
 * @param {string[]} moves
 */
export function distances(goal, width, moves = LETTERS) {
  const found = new Map([[String(goal), 0]]);
  for (const [name, distance] of found) {
    const board = name.split(",").map(Number);
    for (const after of moves.map((move) => play(board, width, move))) {
      if (after && !found.has(String(after))) found.set(String(after), distance + 1);
    }
  }
  return found;
}
