// The cube unfolded, with a palette to paint its stickers by pointer or by key.

import { COLOURS, FACES, STICKERS } from "./cube.js";
import { element, find } from "./dom.js";

const PLACES = ["top left", "top right", "bottom left", "bottom right"];
/** @type {Record<string, number[]>} Where each face lies in the net, in the order of reading. */
const LAYOUT = { U: [1, 0], L: [0, 1], F: [1, 1], R: [2, 1], B: [3, 1], D: [1, 2] };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const SPOTS = STICKERS.map(({ face }, sticker) => [
  2 * LAYOUT[face][0] + (sticker % 2),
  2 * LAYOUT[face][1] + ((sticker >> 1) % 2),
]);
const READING_ORDER = Object.keys(LAYOUT).flatMap((face) =>
  [...STICKERS.keys()].filter((sticker) => STICKERS[sticker].face === face),
);

/**
 * @param {HTMLElement} button
 * @param {string} colour
 * @param {string} label
 */
function paint(button, colour, label) {
  button.dataset.colour = button.textContent = colour;
  button.ariaLabel = label;
}

export class CubeNet {
  #onPaint;
  #stickers;
  #swatches;
  #colour = "W";

  /**
   * @param {HTMLElement} root
   * @param {(sticker: number, colour: string) => void} onPaint
   */
  constructor(root, onPaint) {
    this.#onPaint = onPaint;
    this.#swatches = Object.entries(COLOURS).map(([colour, name]) => {
      const swatch = element("button", { onclick: () => this.#choose(colour) });
      paint(swatch, colour, name);
      return swatch;
    });
    find(root, ".palette", HTMLElement).append(...this.#swatches);
    this.#choose("W");
    // The net is one stop for Tab: the sticker that had the focus last.
    this.#stickers = STICKERS.map((_, sticker) =>
      element("button", {
        tabIndex: sticker === 0 ? 0 : -1,
        onclick: () => onPaint(sticker, this.#colour),
        onfocus: () => this.#stickers.forEach((it, at) => (it.tabIndex = at === sticker ? 0 : -1)),
      }),
    );
    Object.keys(FACES).forEach((letter, index) => {
      const face = element("div", {}, ...this.#stickers.slice(4 * index, 4 * index + 4));
      face.dataset.face = face.style.gridArea = letter;
      find(root, ".net", HTMLElement).append(face);
    });
    root.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {string} cube
   * @param {number[]} suspects
   */
  show(cube, suspects) {
    this.#stickers.forEach((button, sticker) => {
      const place = `${FACES[STICKERS[sticker].face].name} face, ${PLACES[sticker % 4]}`;
      paint(button, cube[sticker], `${place}: ${COLOURS[cube[sticker]]}`);
      button.classList.toggle("suspect", suspects.includes(sticker));
      button.title = suspects.includes(sticker) ? "Check this sticker" : "";
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const letter = key.toUpperCase();
    const sticker = this.#stickers.findIndex((button) => button === target);
    // No letter turns a face from here: R and B are colours too.
    if (ARROWS[key] || /^[A-Z]$/.test(letter)) event.preventDefault();
    if (COLOURS[letter]) this.#choose(letter);
    if (sticker < 0) return;
    if (COLOURS[letter]) {
      this.#onPaint(sticker, letter);
      this.#stickers[READING_ORDER[READING_ORDER.indexOf(sticker) + 1]]?.focus();
    } else if (key === "Backspace") {
      this.#stickers[READING_ORDER[READING_ORDER.indexOf(sticker) - 1]]?.focus();
    } else if (ARROWS[key]) {
      const spot = SPOTS[sticker].map((at, axis) => at + ARROWS[key][axis]);
      this.#stickers[SPOTS.findIndex((other) => `${other}` === `${spot}`)]?.focus();
    }
  }

  /** @param {string} colour */
  #choose(colour) {
    this.#colour = colour;
    for (const swatch of this.#swatches) swatch.ariaPressed = `${swatch.dataset.colour === colour}`;
  }
}
