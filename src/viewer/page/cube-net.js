// The cube unfolded, with a palette to paint its stickers.

import { COLOURS, FACES } from "./cube.js";
import { element } from "./dom.js";

const PLACES = ["top left", "top right", "bottom left", "bottom right"];

function paint(button, colour, label) {
  button.dataset.colour = button.textContent = colour;
  button.setAttribute("aria-label", label);
}

export class CubeNet {
  #stickers = [];
  #swatches;
  #colour;

  /** `onPaint(sticker, colour)` hears each stroke. */
  constructor(net, palette, onPaint) {
    this.#swatches = Object.entries(COLOURS).map(([colour, name]) => {
      const swatch = element("button", { onclick: () => this.#choose(colour) });
      paint(swatch, colour, name);
      return swatch;
    });
    palette.append(...this.#swatches);
    this.#choose("W");
    for (const [letter, { name }] of Object.entries(FACES)) {
      const face = element("div");
      face.dataset.face = face.style.gridArea = letter;
      for (const place of PLACES) {
        const index = this.#stickers.length;
        const button = element("button", { onclick: () => onPaint(index, this.#colour) });
        this.#stickers.push({ button, place: `${name} face, ${place}` });
        face.append(button);
      }
      net.append(face);
    }
  }

  show(cube) {
    this.#stickers.forEach(({ button, place }, index) => {
      paint(button, cube[index], `${place}: ${COLOURS[cube[index]]}`);
    });
  }

  #choose(colour) {
    this.#colour = colour;
    for (const swatch of this.#swatches) {
      swatch.setAttribute("aria-pressed", swatch.dataset.colour === colour);
    }
  }
}
