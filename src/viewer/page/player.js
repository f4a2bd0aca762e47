// The controls for following a solution, for either puzzle. The position is the screen's state:
// all that is kept here is whether it plays, and how fast.

import { copyOnClick, element, find, setText } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 20, 100, 1000, 10_000, 100_000];
// A solution can have a million moves, so the list shows one page of them.
const MOVES_A_PAGE = 60;
const LONGEST_ANIMATION_MS = 300;
const SHORTEST_ANIMATION_MS = 40;
const COMFORTABLE_SECONDS = 60;

/**
 * @typedef {object} Playback
 * @property {unknown} source What the moves come from. Another one stops the playing.
 * @property {number} count
 * @property {number} position How many moves have been made.
 * @property {(index: number) => string} label
 * @property {string} instruction The next move, in words.
 */

export class Player {
  #root;
  #usualSpeed;
  #onSeek;
  #speed;
  #scrub;
  /** @type {Playback | null} */
  #shown = null;
  #frame = 0;

  /**
   * @param {HTMLElement} root
   * @param {number} usualSpeed In moves a second.
   * @param {(position: number, milliseconds: number) => void} onSeek
   */
  constructor(root, usualSpeed, onSeek) {
    this.#root = root;
    this.#usualSpeed = usualSpeed;
    this.#onSeek = onSeek;
    root.prepend(find(document, "#player", HTMLTemplateElement).content.cloneNode(true));
    this.#speed = find(root, ".speed", HTMLSelectElement);
    this.#scrub = find(root, ".scrub", HTMLInputElement);
    const steps = { rewind: -Infinity, back: -1, forward: 1, finish: Infinity };
    for (const [name, moves] of Object.entries(steps)) {
      this.#part(name).addEventListener("click", () => this.step(moves));
    }
    this.#scrub.addEventListener("input", () => this.#jump(this.#scrub.valueAsNumber));
    this.#part("play").addEventListener("click", () => this.#toggle());
    copyOnClick(this.#part("copy"), async () => {
      const shown = this.#shown;
      return shown && Array.from({ length: shown.count }, (_, at) => shown.label(at)).join(" ");
    });
  }

  /** @param {Playback | null} playback */
  draw(playback) {
    const isNew = playback?.source !== this.#shown?.source;
    this.#shown = playback;
    this.#root.hidden = !playback;
    if (isNew) this.pause();
    if (!playback) return;
    const { count, position, instruction } = playback;
    if (isNew) this.#offerSpeeds(count);
    this.#scrub.max = `${count}`;
    this.#scrub.value = `${position}`;
    setText(this.#part("instruction"), instruction);
    const numbers = [position, count].map((number) => number.toLocaleString("en"));
    setText(this.#part("position"), numbers.join(" / "));
    this.#list(playback);
  }

  /** @param {number} moves */
  step(moves) {
    this.#jump((this.#shown?.position ?? 0) + moves);
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the key was one of the player's.
   */
  press(key) {
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
    const moves = { Home: -Infinity, End: Infinity }[key] ?? steps[key];
    if (!this.#shown || (key !== " " && !moves)) return false;
    if (moves) this.step(moves);
    else this.#toggle();
    return true;
  }

  /**
   * Takes the focus from the control that brought the solution, so that Space now plays it.
   *
   * @param {HTMLElement} control
   */
  takeFocusFrom(control) {
    if (document.activeElement === control) this.#part("play").focus({ preventScroll: true });
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#setFrame(0);
  }

  /** @param {string} name */
  #part(name) {
    return find(this.#root, `.${name}`, HTMLElement);
  }

  /** @param {number} frame */
  #setFrame(frame) {
    this.#frame = frame;
    setText(this.#part("play"), frame ? "Pause" : "Play");
    // A screen reader could not keep up with the playing.
    this.#part("instruction").ariaLive = frame ? "off" : "polite";
  }

  /** @param {number} count */
  #offerSpeeds(count) {
    const speeds = SPEEDS.filter((speed) => speed <= Math.max(20, count));
    const least = Math.max(this.#usualSpeed, count / COMFORTABLE_SECONDS);
    const options = speeds.map(
      (speed) => new Option(`${speed >= 1000 ? `${speed / 1000}k` : speed} / s`, `${speed}`),
    );
    this.#speed.replaceChildren(...options);
    this.#speed.value = `${speeds.find((speed) => speed >= least) ?? speeds.at(-1)}`;
  }

  #toggle() {
    if (this.#frame) return this.pause();
    if (this.#shown?.position === this.#shown?.count) this.#seek(0);
    let [due, before] = [1, 0];
    /** @param {number} now */
    const tick = (now) => {
      // A hidden tab gets no frames, and should not catch up in one leap.
      due += (Math.min(now - (before || now), 250) / 1000) * Number(this.#speed.value);
      before = now;
      this.#seek((this.#shown?.position ?? 0) + Math.floor(due));
      due %= 1;
      const isOver = this.#shown?.position === this.#shown?.count;
      this.#setFrame(isOver ? 0 : requestAnimationFrame(tick));
    };
    this.#setFrame(requestAnimationFrame(tick));
  }

  /** @param {number} position */
  #jump(position) {
    this.pause();
    this.#seek(position);
  }

  /** @param {number} wanted */
  #seek(wanted) {
    if (!this.#shown) return;
    const [from, to] = [this.#shown.position, Math.max(0, Math.min(wanted, this.#shown.count))];
    if (wanted === from) return;
    const time = Math.min(850 / Number(this.#speed.value), LONGEST_ANIMATION_MS);
    this.#onSeek(to, Math.abs(to - from) === 1 && time >= SHORTEST_ANIMATION_MS ? time : 0);
  }

  /** @param {Playback} playback */
  #list({ count, position, label }) {
    const next = Math.min(position, count - 1);
    // The last page is as full as the others, so that what is under it stays in place.
    const start = Math.max(0, Math.min(next - (next % MOVES_A_PAGE), count - MOVES_A_PAGE));
    const indices = Array.from({ length: Math.min(count, MOVES_A_PAGE) }, (_, at) => start + at);
    const items = indices.map((index) => {
      const className = index < position ? "done" : "";
      const ariaCurrent = index === position ? "step" : null;
      const onclick = () => this.#jump(index);
      return element("li", { className, ariaCurrent, onclick }, label(index));
    });
    this.#part("moves").replaceChildren(...items);
  }
}
