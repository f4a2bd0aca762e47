// The tiles of a puzzle, after some path from its start.

import { OPPOSITE, sharedSteps, undoing } from "./paths.js";

/** @import { Puzzle } from "./api.js" */

/** @type {Record<string, [number, number]>} */
export const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
/** @type {Record<string, string>} */
const TILES_GO = { U: "down", D: "up", L: "right", R: "left" };
/** @type {Record<string, (column: number, row: number) => number>} */
const COLOURINGS = {
  rows: (_, row) => row,
  columns: (column) => column,
  fringe: (column, row) => Math.min(column, row),
  checkerboard: (column, row) => (column + row) % 2,
};

export class Board {
  #path = "";

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.tiles = [...puzzle.tiles];
    this.blank = this.tiles.indexOf(0);
    /** @type {number[]} The goal's cell for each tile. */
    this.homes = [];
    puzzle.goal_tiles.forEach((tile, cell) => (this.homes[tile] = cell));
    /** The colour of each cell, from 0 up. Without colours it is the row, for drawing only. */
    this.colours = this.#colourCells();
    this.colourCount = Math.max(...this.colours) + 1;
  }

  #colourCells() {
    const { colours = "rows", tiles } = this.puzzle;
    const letters = [...colours.replaceAll("/", "")];
    const kinds = [...new Set(letters)].filter((letter) => letter !== ".");
    return tiles.map(
      (_, cell) => COLOURINGS[colours]?.(...this.place(cell)) ?? kinds.indexOf(letters[cell]),
    );
  }

  /**
   * @param {number} cell
   * @returns {[number, number]} Its column and row.
   */
  place(cell) {
    return [cell % this.puzzle.width, Math.floor(cell / this.puzzle.width)];
  }

  /**
   * Arranges the tiles as they are after `path`.
   *
   * @param {string} path
   * @returns {Map<number, number>} If that took one slide, the cell that each of its tiles left.
   */
  goTo(path) {
    const shared = sharedSteps(this.#path, path);
    const way = undoing(this.#path.slice(shared)) + path.slice(shared);
    const moving = /^(.)\1{0,99}$/.test(way) ? this.cellsOf(way) : [];
    const origins = new Map(moving.map((cell) => [this.tiles[cell], cell]));
    for (const step of way) this.#slide(step);
    this.#path = path;
    return origins;
  }

  /** @param {string} step */
  #slide(step) {
    const cell = this.blank + STEPS[step][0] + STEPS[step][1] * this.puzzle.width;
    this.tiles[this.blank] = this.tiles[cell];
    this.tiles[cell] = 0;
    this.blank = cell;
  }

  /**
   * The tile that each step of a path moves.
   *
   * @param {string} path From the start.
   */
  tilesMovedBy(path) {
    const board = new Board(this.puzzle);
    return Uint16Array.from(path, (step) => {
      const cell = board.blank;
      board.#slide(step);
      return board.tiles[cell];
    });
  }

  /**
   * The cells whose tiles a slide moves, or none if it would leave the board.
   *
   * @param {string} slide Equal steps.
   */
  cellsOf(slide) {
    const { width, height } = this.puzzle;
    const [column, row] = this.place(this.blank);
    const places = [...slide].map((step, index) => {
      const [across, down] = STEPS[step].map((unit) => unit * (index + 1));
      return [column + across, row + down];
    });
    const isInside = places.every(([x, y]) => x >= 0 && x < width && y >= 0 && y < height);
    return isInside ? places.map(([x, y]) => y * width + x) : [];
  }

  /**
   * The slide that takes the blank straight to a place, or "" if it is not in line.
   *
   * @param {number} column
   * @param {number} row
   */
  slideTo(column, row) {
    const [blankColumn, blankRow] = this.place(this.blank);
    const [across, down] = [column - blankColumn, row - blankRow];
    if (across !== 0 && down !== 0) return "";
    const step = across < 0 ? "L" : across > 0 ? "R" : down < 0 ? "U" : "D";
    return step.repeat(Math.abs(across + down));
  }

  /**
   * Such as "tile 5 left".
   *
   * @param {string} slide
   */
  describe(slide) {
    const tiles = this.cellsOf(slide).map((cell) => this.tiles[cell]);
    const others = tiles.slice(0, -1);
    const first = others.length > 3 ? `${others[0]} to` : `${others.join(", ")} and`;
    return `${others.length > 0 ? `tiles ${first}` : "tile"} ${tiles.at(-1)} ${TILES_GO[slide[0]]}`;
  }

  /**
   * Whether the tile on a cell may stay there.
   *
   * @param {number} cell
   */
  isHome(cell) {
    const home = this.homes[this.tiles[cell]];
    if (!this.puzzle.colours || cell === this.blank) return home === cell;
    return cell !== this.homes[0] && this.colours[home] === this.colours[cell];
  }

  isSolved() {
    return this.tiles.every((_, cell) => this.isHome(cell));
  }

  /** Two cells whose tiles to swap for the other parity: if possible, a pair that both go home. */
  pairToSwap() {
    const cells = [...this.tiles.keys()].filter((cell) => cell !== this.blank);
    /** @param {number} cell */
    const homeOf = (cell) => this.homes[this.tiles[cell]];
    const strays = cells.filter((cell) => homeOf(cell) !== cell && homeOf(cell) !== this.blank);
    const stray = strays.findLast((cell) => homeOf(homeOf(cell)) === cell) ?? strays.at(-1);
    return stray === undefined ? cells.slice(-2) : [homeOf(stray), stray];
  }

  /** @param {(number | string)[]} [cells] */
  rows(cells = this.tiles) {
    const { width, height } = this.puzzle;
    return Array.from({ length: height }, (_, row) =>
      cells.slice(row * width, (row + 1) * width).join(" "),
    );
  }
}

/**
 * @param {string} slide
 * @param {ArrayLike<number>} tiles Those that it moves.
 * @param {string} notation As the API names it.
 */
export function written(slide, tiles, notation) {
  if (notation === "numbers") return Array.from(tiles).join(" ");
  if (notation === "blank") return slide;
  return `${OPPOSITE[slide[0]]}${slide.length > 1 ? slide.length : ""}`;
}

/**
 * The fields that name the puzzle after `path`, in a request or a link.
 *
 * @param {Puzzle} puzzle
 * @param {string} path
 * @returns {Record<string, string>}
 */
export function fieldsAfter(puzzle, path) {
  const { size, goal, metric, colours } = puzzle;
  const board = new Board(puzzle);
  board.goTo(path);
  const rules = { ...(metric && { metric }), ...(colours && { colours }) };
  return { size, goal, ...rules, board: board.rows().join("/") };
}
