// Draws a board. A canvas keeps 10,000 tiles as quick as 15.

import { STEPS } from "./board.js";
import { prefersStillness } from "./dom.js";

const TALLEST = 460;
const LARGEST_CELL = 150;
const SMALLEST_NUMBERED_CELL = 17;
const ZOOMED_CELL = 42;
const MOST_CELLS_READ_ALOUD = 100;
const dark = matchMedia("(prefers-color-scheme: dark)");

export class BoardView {
  #canvas;
  #board;
  #hints = [];
  #isZoomed = false;
  /** The part of the board that is shown, in cells, and the size of a cell in pixels. */
  #window = { left: 0, top: 0, columns: 0, rows: 0, cell: 0 };
  /** The tiles in motion, each with the cell that it left. */
  #origins = new Map();
  #frame;

  /** `onPick(column, row)` hears clicks and taps. */
  constructor(canvas, onPick) {
    this.#canvas = canvas;
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const { left, top, columns, rows, cell } = this.#window;
      const [column, row] = [Math.floor(offsetX / cell), Math.floor(offsetY / cell)];
      if (column >= 0 && column < columns && row >= 0 && row < rows)
        onPick(left + column, top + row);
    });
    addEventListener("resize", () => this.#draw());
    dark.addEventListener("change", () => this.#draw());
  }

  zoom(isZoomed) {
    this.#isZoomed = isZoomed;
    this.#draw();
  }

  showHints(moves) {
    this.#hints = moves;
    if (this.#origins.size === 0) this.#draw();
  }

  /** Shows `board`, with the tiles in `origins` sliding from where they were. */
  show(board, origins = new Map(), milliseconds = 0) {
    this.#board = board;
    this.#hints = [];
    const tiles = board.tiles.length <= MOST_CELLS_READ_ALOUD ? `: ${board.rows().join(", ")}` : "";
    this.#canvas.setAttribute("aria-label", `${board.size} board${tiles}`);
    cancelAnimationFrame(this.#frame);
    this.#origins = origins;
    const start = performance.now();
    const tick = () => {
      const isOver = prefersStillness() || performance.now() - start >= milliseconds;
      if (isOver) this.#origins = new Map();
      else this.#frame = requestAnimationFrame(tick);
      this.#draw(isOver ? 0 : (1 - (performance.now() - start) / milliseconds) ** 2);
    };
    tick();
  }

  #layOut() {
    const { width, height } = this.#board;
    const tray = this.#canvas.parentElement;
    const room = Math.max(
      tray.clientWidth - 2 * parseFloat(getComputedStyle(tray).paddingLeft),
      100,
    );
    const fitting = Math.min(room / width, TALLEST / height, LARGEST_CELL);
    const cell = this.#isZoomed ? Math.max(fitting, ZOOMED_CELL) : fitting;
    const count = (all, pixels) =>
      cell === fitting ? all : Math.min(all, Math.floor(pixels / cell));
    const [columns, rows] = [count(width, room), count(height, TALLEST)];
    // The window moves only when the blank reaches its edge, so tiles stay under the pointer.
    const follow = (start, shown, all, blank) => {
      const isInside = blank > start && blank < start + shown - 1;
      return Math.max(0, Math.min(isInside ? start : blank - (shown >> 1), all - shown));
    };
    const [column, row] = this.#board.place(this.#board.blank);
    const left = follow(this.#window.left, columns, width, column);
    const top = follow(this.#window.top, rows, height, row);
    this.#window = { left, top, columns, rows, cell };
  }

  /** `behind` is the share of their way that moving tiles have still to go. */
  #draw(behind = 0) {
    const [board, canvas] = [this.#board, this.#canvas];
    if (!board) return;
    this.#layOut();
    const { left, top, columns, rows, cell } = this.#window;
    canvas.style.width = `${columns * cell}px`;
    canvas.style.height = `${rows * cell}px`;
    canvas.width = Math.round(columns * cell * devicePixelRatio);
    canvas.height = Math.round(rows * cell * devicePixelRatio);
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const digits = String(board.tiles.length - 1).length;
    pen.font = `700 ${cell * Math.min(0.4, 1.08 / digits)}px ${getComputedStyle(canvas).fontFamily}`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const hinted = new Map(this.#hints.map((move) => [board.target(move), move]));
    for (let row = top; row < top + rows; row++) {
      for (let column = left; column < left + columns; column++) {
        const at = row * board.width + column;
        const tile = board.tiles[at];
        if (tile === 0) continue;
        const [fromColumn, fromRow] = board.place(this.#origins.get(tile) ?? at);
        const x = (column - left + (fromColumn - column) * behind) * cell;
        const y = (row - top + (fromRow - row) * behind) * cell;
        drawTile(pen, x, y, cell, tile, this.#colours(tile, at));
        if (hinted.has(at)) drawHint(pen, x, y, cell, hinted.get(at));
      }
    }
  }

  /** The hue tells the row in which a tile belongs. */
  #colours(tile, at) {
    const { homes, height } = this.#board;
    const hue = Math.round(175 + (140 * this.#board.place(homes[tile])[1]) / (height - 1));
    const isHome = homes[tile] === at;
    const shade = (saturation, lightness) => `hsl(${hue} ${saturation}% ${lightness}%)`;
    // Green hues look lighter, and must be darker to carry white text.
    const strong = hue < 205 ? 31 : 46;
    if (isHome)
      return { isHome, face: shade(58, strong), edge: shade(58, strong - 11), ink: "#fff" };
    return dark.matches
      ? { isHome, face: shade(28, 25), edge: shade(28, 17), ink: shade(70, 92) }
      : { isHome, face: shade(75, 87), edge: shade(45, 72), ink: shade(55, 18) };
  }
}

function roundedSquare(pen, x, y, cell, lift) {
  const gap = cell * 0.035;
  pen.beginPath();
  pen.roundRect(x + gap, y + gap, cell - 2 * gap, cell - 2 * gap - lift, cell * 0.13);
}

function drawTile(pen, x, y, cell, tile, { isHome, face, edge, ink }) {
  if (cell < SMALLEST_NUMBERED_CELL) {
    pen.fillStyle = isHome ? face : edge;
    pen.fillRect(x, y, cell, cell);
    return;
  }
  for (const [colour, lift] of [
    [edge, 0],
    [face, cell * 0.04],
  ]) {
    pen.fillStyle = colour;
    roundedSquare(pen, x, y, cell, lift);
    pen.fill();
  }
  pen.fillStyle = ink;
  pen.fillText(tile, x + cell / 2, y + cell / 2);
  if (isHome) pen.fillRect(x + cell * 0.4, y + cell * 0.72, cell * 0.2, Math.max(1, cell * 0.025));
}

/** An outline, and an arrow in the blank that shows the way the tile goes. */
function drawHint(pen, x, y, cell, move) {
  pen.save();
  pen.strokeStyle = pen.fillStyle = dark.matches ? "#ffc247" : "#c26a00";
  pen.lineWidth = Math.max(2, cell * 0.045);
  roundedSquare(pen, x, y, cell, 0);
  pen.stroke();
  pen.translate(x + cell / 2, y + cell / 2);
  pen.rotate(Math.atan2(-STEPS[move][1], -STEPS[move][0]));
  pen.beginPath();
  pen.moveTo(cell * 0.54, cell * -0.14);
  pen.lineTo(cell * 0.72, 0);
  pen.lineTo(cell * 0.54, cell * 0.14);
  pen.fill();
  pen.restore();
}
