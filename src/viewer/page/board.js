// A sliding board. As in the API, a move is the direction in which the blank goes.

export const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };
const TILE_GOES = { U: "down", D: "up", L: "right", R: "left" };

export class Board {
  /** Takes an answer of the routes `parse` and `random`. */
  constructor({ width, height, size, tiles, goal, goal_tiles, solvable, reaches }) {
    Object.assign(this, { width, height, size, tiles, goal, solvable, reaches });
    this.blank = tiles.indexOf(0);
    this.homes = [];
    goal_tiles.forEach((tile, cell) => (this.homes[tile] = cell));
  }

  place(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** The cell that `move` takes the blank to, or null at the edge. */
  target(move) {
    const [column, row] = this.place(this.blank).map((at, axis) => at + STEPS[move][axis]);
    const isInside = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return isInside ? row * this.width + column : null;
  }

  /** Plays a legal move. */
  slide(move) {
    const cell = this.blank + STEPS[move][0] + STEPS[move][1] * this.width;
    this.tiles[this.blank] = this.tiles[cell];
    this.tiles[cell] = 0;
    this.blank = cell;
  }

  /** The moves that take the blank straight to a place; none if it is not in line. */
  movesTo(column, row) {
    const [blankColumn, blankRow] = this.place(this.blank);
    const [across, down] = [column - blankColumn, row - blankRow];
    if (across !== 0 && down !== 0) return "";
    return (across < 0 ? "L" : across > 0 ? "R" : down < 0 ? "U" : "D").repeat(
      Math.abs(across + down),
    );
  }

  describe(move) {
    return `${this.tiles[this.target(move)]} ${TILE_GOES[move]}`;
  }

  isSolved() {
    return this.tiles.every((tile, cell) => this.homes[tile] === cell);
  }

  rows() {
    const row = (_, index) => this.tiles.slice(index * this.width, (index + 1) * this.width);
    return Array.from({ length: this.height }, row).map((tiles) => tiles.join(" "));
  }

  /** The fields that name this puzzle, in a request or a link. */
  fields() {
    return { size: this.size, goal: this.goal, board: this.rows().join("/") };
  }
}
