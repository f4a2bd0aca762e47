// The cube in three dimensions: eight corners of six sides each, placed by CSS transforms.

import { FACES, STICKERS, dot, quarters, turned } from "./cube.js";
import { element, prefersStillness } from "./dom.js";

/** @import { Face, Vector } from "./cube.js" */

const NEAR_SIDE = { pitch: -27, yaw: -36 };
const FAR_SIDE = { pitch: 27, yaw: 144 };
const DEGREES_A_PIXEL = 0.55;
const TURNS = Object.keys(FACES).flatMap((face) => [face, `${face}'`, `${face}2`]);

/**
 * Lays an element parallel to a face, at a point measured in halves of a corner's side.
 *
 * @param {HTMLElement} target
 * @param {Face} face
 * @param {Vector} point
 */
function place(target, { normal, across, down }, point) {
  const shift = point.map((at) => `calc(var(--side) * ${at / 2})`);
  target.style.transform = `translate3d(${shift}) matrix3d(${across},0,${down},0,${normal},0,0,0,0,1)`;
  return target;
}

export class CubeView {
  #cube = element("div", { className: "cube" });
  /** @type {{ corner: HTMLElement, position: Vector }[]} */
  #corners = [];
  /** @type {HTMLElement[]} */
  #stickers = [];
  #arrow = element("div", { className: "arrow", hidden: true }, element("div"));
  #angles = NEAR_SIDE;
  /** @type {Animation[]} */
  #animations = [];
  #shown = "";

  /** @param {HTMLElement} scene */
  constructor(scene) {
    for (const position of [-1, 1].flatMap((x) =>
      [-1, 1].flatMap((y) => [
        [x, y, -1],
        [x, y, 1],
      ]),
    )) {
      this.#addCorner(position);
    }
    for (const [letter, face] of Object.entries(FACES)) {
      const name = element("div", { className: "face-name" }, letter);
      this.#cube.append(
        place(
          name,
          face,
          face.normal.map((out) => out * 2.03),
        ),
      );
    }
    this.#cube.append(this.#arrow);
    scene.append(this.#cube);
    this.#look(NEAR_SIDE);
    this.#followDrags(scene);
  }

  /** @param {boolean} isFar */
  lookAtFarSide(isFar) {
    this.#look(isFar ? FAR_SIDE : NEAR_SIDE);
  }

  /** @param {string | undefined} turn Its face gets an arrow. */
  pointOut(turn) {
    this.#arrow.hidden = !turn;
    if (!turn) return;
    const face = FACES[turn[0]];
    this.#arrow.dataset.quarters = `${quarters(turn)}`;
    place(
      this.#arrow,
      face,
      face.normal.map((out) => out * 2.06),
    );
  }

  /**
   * If `cube` is one turn from the cube before, that layer swings in, a quarter at a time.
   *
   * @param {string} cube
   * @param {number} milliseconds
   */
  show(cube, milliseconds) {
    const before = this.#shown;
    if (cube === before) return;
    this.#shown = cube;
    this.#animations.splice(0).forEach((animation) => animation.cancel());
    this.#stickers.forEach(
      (sticker, index) => (sticker.dataset.colour = sticker.textContent = cube[index]),
    );
    if (milliseconds === 0 || prefersStillness()) return;
    const turn = TURNS.find((turn) => turned(before, turn) === cube);
    if (!turn) return;
    const { normal } = FACES[turn[0]];
    const angles = quarters(turn) === 2 ? [-180, -90, 0] : [-90 * quarters(turn), 0];
    const transform = angles.map((angle) => `rotate3d(${normal}, ${angle}deg)`);
    const duration = milliseconds * (angles.length - 1);
    this.#animations = this.#corners
      .filter(({ position }) => dot(position, normal) > 0)
      .map(({ corner }) => corner.animate({ transform, easing: "ease-in-out" }, duration));
  }

  /** @param {Vector} position */
  #addCorner(position) {
    const corner = element("div", { className: "corner" });
    for (const [letter, face] of Object.entries(FACES)) {
      const side = element("div", { className: "side-of-corner" });
      const index = STICKERS.findIndex(
        (it) => it.face === letter && `${it.corner}` === `${position}`,
      );
      if (index >= 0) side.append((this.#stickers[index] = element("span")));
      corner.append(
        place(
          side,
          face,
          position.map((at, axis) => at + face.normal[axis]),
        ),
      );
    }
    this.#corners.push({ corner, position });
    this.#cube.append(corner);
  }

  /** @param {{ pitch: number, yaw: number }} angles */
  #look(angles) {
    this.#angles = angles;
    this.#cube.style.transform = `rotateX(${angles.pitch}deg) rotateY(${angles.yaw}deg)`;
  }

  /** @param {HTMLElement} scene */
  #followDrags(scene) {
    let grip = { clientX: 0, clientY: 0, ...NEAR_SIDE };
    scene.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      scene.setPointerCapture(pointerId);
      grip = { clientX, clientY, ...this.#angles };
    });
    scene.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!scene.hasPointerCapture(pointerId)) return;
      const pitch = grip.pitch - (clientY - grip.clientY) * DEGREES_A_PIXEL;
      const yaw = grip.yaw + (clientX - grip.clientX) * DEGREES_A_PIXEL;
      this.#look({ pitch: Math.max(-90, Math.min(pitch, 90)), yaw });
    });
  }
}
