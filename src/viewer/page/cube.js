// The cube as 24 colour initials, in the API's order of facelets.
//
// The axes are those of CSS: x to the right, y down and z towards the viewer. Each sticker is a
// point, and a turn rotates the points in one half of the cube.

/**
 * @typedef {number[]} Vector
 * @typedef {{ name: string, normal: Vector, across: Vector, down: Vector }} Face
 */

/** @type {Record<string, string>} */
export const COLOURS = { W: "white", R: "red", G: "green", Y: "yellow", O: "orange", B: "blue" };

/**
 * The way each face looks, and the ways along its rows and down its columns.
 *
 * @type {Record<string, Face>}
 */
export const FACES = {
  U: { name: "Up", normal: [0, -1, 0], across: [1, 0, 0], down: [0, 0, 1] },
  R: { name: "Right", normal: [1, 0, 0], across: [0, 0, -1], down: [0, 1, 0] },
  F: { name: "Front", normal: [0, 0, 1], across: [1, 0, 0], down: [0, 1, 0] },
  D: { name: "Down", normal: [0, 1, 0], across: [1, 0, 0], down: [0, 0, -1] },
  L: { name: "Left", normal: [-1, 0, 0], across: [0, 0, 1], down: [0, 1, 0] },
  B: { name: "Back", normal: [0, 0, -1], across: [-1, 0, 0], down: [0, 1, 0] },
};

export const SOLVED = Object.keys(COLOURS)
  .map((colour) => colour.repeat(4))
  .join("");

export const STICKERS = Object.entries(FACES).flatMap(([face, { normal, across, down }]) =>
  [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ].map(([column, row]) => {
    const corner = normal.map((out, axis) => out + column * across[axis] + row * down[axis]);
    return { face, corner, point: corner.map((at, axis) => at + normal[axis]) };
  }),
);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * @param {Vector} point
 * @param {Vector} axis
 */
function clockwise(point, axis) {
  /** @type {(next: number, last: number) => number} */
  const cross = (next, last) => axis[next] * point[last] - axis[last] * point[next];
  return axis.map(
    (part, index) => part * dot(axis, point) + cross((index + 1) % 3, (index + 2) % 3),
  );
}

/**
 * Clockwise quarters: 1 for R, 2 for R2 and -1 for R'.
 *
 * @param {string} turn
 */
export const quarters = (turn) => ({ 2: 2, "'": -1 })[turn[1]] ?? 1;

/** @param {string} turn */
export const inverse = (turn) => ({ 1: `${turn}'`, 2: turn })[quarters(turn)] ?? turn[0];

/** @param {string} turn */
export function describe(turn) {
  const way = { 1: "clockwise", 2: "a half turn" }[quarters(turn)] ?? "anticlockwise";
  return `${FACES[turn[0]].name} face ${way}`;
}

/**
 * @param {string} cube
 * @param {number} sticker
 * @param {string} colour
 */
export const painted = (cube, sticker, colour) =>
  cube.slice(0, sticker) + colour + cube.slice(sticker + 1);

/**
 * @param {string} corner Its faces, such as `URF`.
 * @returns {number[]} Its stickers, in the same order.
 */
export const stickersOf = (corner) =>
  [...corner].map((letter) =>
    STICKERS.findIndex(
      (it) =>
        it.face === letter && [...corner].every((face) => dot(it.corner, FACES[face].normal) > 0),
    ),
  );

/**
 * @param {string} cube
 * @param {string} turn
 */
export function turned(cube, turn) {
  const { normal } = FACES[turn[0]];
  const after = [...cube];
  STICKERS.forEach(({ point }, sticker) => {
    if (dot(point, normal) < 0) return;
    let target = point;
    for (let done = 0; done < (quarters(turn) + 4) % 4; done++) target = clockwise(target, normal);
    after[STICKERS.findIndex((other) => `${other.point}` === `${target}`)] = cube[sticker];
  });
  return after.join("");
}

/** @param {string} cube */
export const isSolved = (cube) => /^((.)\2{3})+$/.test(cube);

/** @param {{ colours: number[] }} answer */
export const fromAnswer = ({ colours }) =>
  colours.map((index) => Object.keys(COLOURS)[index]).join("");
