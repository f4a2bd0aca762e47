// Draws a board. A canvas keeps 10,000 tiles as quick as 15.

import { STEPS } from "./board.js";
import { prefersStillness } from "./dom.js";

/** @import { Board } from "./board.js" */
/**
 * @typedef {{ isHome: boolean, face: string, edge: string, ink: string }} Paint
 * @typedef {{ x: number, y: number, side: number }} Square
 */

const LARGEST_CELL = 150;
const SMALLEST_NUMBERED_CELL = 15;
const ZOOMED_CELL = 42;
const MOST_CELLS_READ_ALOUD = 100;
// Colours that decide the goal must be told apart at a glance.
const DISTINCT_HUES = [355, 215, 140, 38, 280, 185, 320, 85];
const dark = matchMedia("(prefers-color-scheme: dark)");

export class BoardView {
  #name;
  #tray;
  /** @type {Board | null} */
  #board = null;
  /** @type {string[]} */
  #marks = [];
  #isZoomed = false;
  /** The part of the board that is shown, in cells, and the size of a cell in pixels. */
  #window = { left: 0, top: 0, columns: 0, rows: 0, cell: 0 };
  /** The tiles in motion, each with the cell that it left. */
  #motion = { origins: new Map(), start: 0, milliseconds: 0 };
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas It fills its parent as far as the board's shape allows.
   * @param {string} name For screen readers, if it is not the board itself.
   */
  constructor(canvas, name) {
    this.canvas = canvas;
    this.#name = name;
    this.#tray = canvas.parentElement ?? canvas;
    new ResizeObserver(() => this.#draw()).observe(this.#tray);
    dark.addEventListener("change", () => this.#draw());
  }

  /**
   * @param {{ offsetX: number, offsetY: number }} point On the canvas.
   * @returns {[number, number] | null} The column and the row there.
   */
  placeAt({ offsetX, offsetY }) {
    const { left, top, columns, rows, cell } = this.#window;
    const [column, row] = [Math.floor(offsetX / cell), Math.floor(offsetY / cell)];
    const isInside = column >= 0 && column < columns && row >= 0 && row < rows;
    return isInside ? [left + column, top + row] : null;
  }

  /**
   * @param {Board | null} board
   * @param {object} [options]
   * @param {string[]} [options.marks] Slides to point out.
   * @param {boolean} [options.isZoomed]
   * @param {Map<number, number>} [options.origins] The cell that each sliding tile comes from.
   * @param {number} [options.milliseconds]
   */
  show(board, { marks = [], isZoomed = false, origins = new Map(), milliseconds = 0 } = {}) {
    this.canvas.hidden = !board;
    const isAloud = board && board.tiles.length <= MOST_CELLS_READ_ALOUD;
    const name = this.#name || `${board?.puzzle.size} board`;
    const label = isAloud ? `${name}: ${board.rows().join(", ")}` : name;
    // A drawing in which nothing has moved leaves a slide to finish.
    if (board !== this.#board || origins.size > 0 || label !== this.canvas.ariaLabel) {
      this.#motion = { origins, start: performance.now(), milliseconds };
    }
    this.canvas.ariaLabel = label;
    [this.#board, this.#marks, this.#isZoomed] = [board, marks, isZoomed];
    const { width = 1, height = 1 } = isZoomed || !board ? {} : board.puzzle;
    this.#tray.style.setProperty("--shape", `${Math.min(width / height, 4)}`);
    this.#draw();
  }

  /** @param {Board} board */
  #layOut(board) {
    const { width, height } = board.puzzle;
    const padding = 2 * parseFloat(getComputedStyle(this.#tray).paddingLeft);
    const [across, down] = [this.#tray.clientWidth - padding, this.#tray.clientHeight - padding];
    const fitting = Math.min(across / width, down / height, LARGEST_CELL);
    const cell = this.#isZoomed ? Math.max(fitting, ZOOMED_CELL) : fitting;
    /** @type {(all: number, pixels: number) => number} */
    const count = (all, pixels) =>
      cell === fitting ? all : Math.min(all, Math.floor(pixels / cell));
    const [columns, rows] = [count(width, across), count(height, down)];
    /**
     * The window moves only when the blank reaches its edge, so tiles stay under the pointer.
     *
     * @type {(start: number, shown: number, all: number, blank: number) => number}
     */
    const follow = (start, shown, all, blank) => {
      const isInside = blank > start && blank < start + shown - 1;
      return Math.max(0, Math.min(isInside ? start : blank - (shown >> 1), all - shown));
    };
    const [column, row] = board.place(board.blank);
    const left = follow(this.#window.left, columns, width, column);
    const top = follow(this.#window.top, rows, height, row);
    this.#window = { left, top, columns, rows, cell };
  }

  /** The share of their way that moving tiles have still to go. */
  #behind() {
    const { origins, start, milliseconds } = this.#motion;
    if (origins.size === 0 || milliseconds === 0 || prefersStillness()) return 0;
    return Math.max(0, 1 - (performance.now() - start) / milliseconds) ** 2;
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    const [board, canvas, pen] = [this.#board, this.canvas, this.canvas.getContext("2d")];
    if (!board || !pen || this.#tray.clientWidth === 0) return;
    this.#layOut(board);
    const { left, top, columns, rows, cell } = this.#window;
    canvas.style.width = `${columns * cell}px`;
    canvas.style.height = `${rows * cell}px`;
    canvas.width = Math.round(columns * cell * devicePixelRatio);
    canvas.height = Math.round(rows * cell * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    const digits = String(board.tiles.length - 1).length;
    pen.font = `700 ${cell * Math.min(0.42, 1.08 / digits)}px ${getComputedStyle(canvas).fontFamily}`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";

    const behind = this.#behind();
    if (behind > 0) this.#frame = requestAnimationFrame(() => this.#draw());
    /** @type {(at: number) => Square} */
    const square = (at) => {
      const [column, row] = board.place(at);
      const [fromColumn, fromRow] = board.place(this.#motion.origins.get(board.tiles[at]) ?? at);
      const x = (column - left + (fromColumn - column) * behind) * cell;
      return { x, y: (row - top + (fromRow - row) * behind) * cell, side: cell };
    };
    for (let row = top; row < top + rows; row++) {
      for (let column = left; column < left + columns; column++) {
        const at = row * board.puzzle.width + column;
        if (at !== board.blank) drawTile(pen, square(at), board.tiles[at], paintOf(board, at));
      }
    }
    for (const slide of this.#marks) drawMark(pen, board.cellsOf(slide).map(square), slide[0]);
  }
}

/**
 * The hue tells the colour of a tile's home, or without colours its row.
 *
 * @param {Board} board
 * @param {number} at
 * @returns {Paint}
 */
function paintOf(board, at) {
  const colour = board.colours[board.homes[board.tiles[at]]];
  const hue = board.puzzle.colours
    ? (DISTINCT_HUES[colour] ?? (colour * 137) % 360)
    : Math.round(175 + (140 * colour) / (board.colourCount - 1));
  const isHome = board.isHome(at);
  /** @type {(saturation: number, lightness: number) => string} */
  const shade = (saturation, lightness) => `hsl(${hue} ${saturation}% ${lightness}%)`;
  // Yellow and green hues look lighter, and must be darker to carry white text.
  const strong = hue > 20 && hue < 205 ? 33 : 46;
  if (isHome) return { isHome, face: shade(62, strong), edge: shade(62, strong - 11), ink: "#fff" };
  return dark.matches
    ? { isHome, face: shade(32, 25), edge: shade(32, 17), ink: shade(70, 92) }
    : { isHome, face: shade(75, 85), edge: shade(45, 70), ink: shade(55, 18) };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Square} square
 * @param {number} lift
 */
function outline(pen, { x, y, side }, lift) {
  const gap = side * 0.035;
  pen.beginPath();
  pen.roundRect(x + gap, y + gap, side - 2 * gap, side - 2 * gap - lift, side * 0.13);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Square} square
 * @param {number} tile
 * @param {Paint} paint
 */
function drawTile(pen, square, tile, { isHome, face, edge, ink }) {
  const { x, y, side } = square;
  if (side < SMALLEST_NUMBERED_CELL) {
    pen.fillStyle = isHome ? face : edge;
    pen.fillRect(x, y, side, side);
    return;
  }
  pen.fillStyle = edge;
  outline(pen, square, 0);
  pen.fill();
  pen.fillStyle = face;
  outline(pen, square, side * 0.04);
  pen.fill();
  pen.fillStyle = ink;
  pen.fillText(`${tile}`, x + side / 2, y + side / 2);
  if (isHome) pen.fillRect(x + side * 0.4, y + side * 0.72, side * 0.2, Math.max(1, side * 0.025));
}

/**
 * Outlines the tiles of a slide, with an arrow in the blank that shows the way they go.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {Square[]} squares The one beside the blank is first.
 * @param {string} step
 */
function drawMark(pen, squares, step) {
  const [{ x, y, side }] = squares;
  pen.save();
  pen.strokeStyle = pen.fillStyle = dark.matches ? "#ffc247" : "#c26a00";
  pen.lineWidth = Math.max(2, side * 0.055);
  for (const square of squares) {
    outline(pen, square, 0);
    pen.stroke();
  }
  pen.translate(x + side / 2, y + side / 2);
  pen.rotate(Math.atan2(-STEPS[step][1], -STEPS[step][0]));
  pen.beginPath();
  pen.moveTo(side * 0.54, side * -0.16);
  pen.lineTo(side * 0.75, 0);
  pen.lineTo(side * 0.54, side * 0.16);
  pen.fill();
  pen.restore();
}
