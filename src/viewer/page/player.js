// Playback of a solution, for either puzzle.

import { byId, copyOnClick, element } from "./dom.js";

const SPEEDS = [1, 2, 4, 8, 20, 100, 1000, 10_000, 100_000];
// A solution can have a million moves, so the list shows one page of them.
const MOVES_A_PAGE = 60;
const LONGEST_ANIMATION_MS = 450;
const SHORTEST_ANIMATION_MS = 40;
const COMFORTABLE_SECONDS = 60;

export class Player {
  #root;
  #onSeek;
  #usualSpeed;
  #moves = [];
  #position = 0;
  #frame = null;

  /** `onSeek(moves, from, to, milliseconds)` takes the puzzle from one position to another. */
  constructor(root, usualSpeed, onSeek) {
    this.#root = root;
    this.#usualSpeed = usualSpeed;
    this.#onSeek = onSeek;
    root.append(byId("player").content.cloneNode(true));
    const targets = {
      rewind: () => 0,
      back: () => this.#position - 1,
      forward: () => this.#position + 1,
      finish: () => this.#moves.length,
    };
    for (const [name, target] of Object.entries(targets)) {
      this.#part(name).addEventListener("click", () => this.#jump(target()));
    }
    this.#part("scrub").addEventListener("input", ({ target }) => this.#jump(target.valueAsNumber));
    this.#part("play").addEventListener("click", () => (this.#frame ? this.pause() : this.#play()));
    copyOnClick(this.#part("copy"), () => [this.#moves].flat().join(" "));
  }

  /** `moves` is a list of names, or a string with a letter for each move. */
  load(moves) {
    this.pause();
    this.#moves = moves;
    this.#position = 0;
    this.#root.hidden = moves.length === 0;
    const speeds = SPEEDS.filter((speed) => speed <= Math.max(20, moves.length));
    const label = (speed) => `${speed >= 1000 ? `${speed / 1000}k` : speed} / s`;
    const suits = (speed) =>
      speed >= Math.max(this.#usualSpeed, moves.length / COMFORTABLE_SECONDS);
    this.#part("speed").replaceChildren(...speeds.map((speed) => new Option(label(speed), speed)));
    this.#part("speed").value = speeds.find(suits) ?? speeds.at(-1);
    this.#part("scrub").max = moves.length;
    this.#draw();
  }

  clear() {
    this.load([]);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#part("play").textContent = "Play";
  }

  #part(name) {
    return this.#root.querySelector(`.${name}`);
  }

  #play() {
    if (this.#position === this.#moves.length) this.#seek(0);
    this.#part("play").textContent = "Pause";
    let due = 1;
    let before;
    const tick = (now) => {
      // A hidden tab gets no frames, and should not catch up in one leap.
      due += (Math.min(now - (before ?? now), 250) / 1000) * this.#part("speed").value;
      before = now;
      this.#seek(this.#position + Math.floor(due));
      due %= 1;
      if (this.#position === this.#moves.length) this.pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  #jump(position) {
    this.pause();
    this.#seek(position);
  }

  #seek(wanted) {
    const from = this.#position;
    const to = Math.max(0, Math.min(wanted, this.#moves.length));
    if (to === from) return;
    this.#position = to;
    const time = Math.min(850 / this.#part("speed").value, LONGEST_ANIMATION_MS);
    const isAnimated = Math.abs(to - from) === 1 && time >= SHORTEST_ANIMATION_MS;
    this.#onSeek(this.#moves, from, to, isAnimated ? time : 0);
    this.#draw();
  }

  #draw() {
    const [position, { length }] = [this.#position, this.#moves];
    const first = Math.max(0, Math.min(position, length - 1));
    // The last page is as full as the others, so that the controls under it stay in place.
    const start = Math.max(0, Math.min(first - (first % MOVES_A_PAGE), length - MOVES_A_PAGE));
    const items = [...this.#moves.slice(start, start + MOVES_A_PAGE)].map((move, index) => {
      const item = element("li", { className: start + index < position ? "done" : "" }, move);
      if (start + index === position) item.setAttribute("aria-current", "step");
      return item;
    });
    this.#part("moves").replaceChildren(...items);
    this.#part("scrub").value = position;
    this.#part("position").textContent =
      `${position.toLocaleString("en")} / ${length.toLocaleString("en")}`;
  }
}
