// Each screen's one state, and the browser's history of them.
//
// An entry of the history names a screen and the key of a state. Moves and solutions change that
// state in place, and another puzzle gets a new key and a new entry. So Back finds each puzzle as
// it was left. The address holds only the puzzle, for sharing: it is read when an entry has no state.

import { Absence, messageOf, watchBackEnd } from "./api.js";
import { byId, sentence } from "./dom.js";
import { newStateKey, pinStateAt, read, write } from "./storage.js";

// Browsers refuse frequent changes to the history.
const SETTLE_MS = 250;

/**
 * @template State
 * @typedef {object} Panel
 * @property {(state: State | null, milliseconds: number) => void} draw
 * @property {(state: State) => Record<string, string>} fields Those of its link.
 * @property {(link: URLSearchParams) => void} enter Without a state, it should begin one.
 * @property {() => void} leave
 * @property {() => void} abandon The history has put another state in the place of this one.
 */

/** @type {Screen<any>[]} */
const screens = [];
/** @type {Screen<any> | undefined} */
let shown;
let addressTimer = 0;

/** @template State */
export class Screen {
  /**
   * @param {string} name
   * @param {Panel<State>} panel
   */
  constructor(name, panel) {
    this.name = name;
    this.panel = panel;
    screens.push(this);
    pinStateAt(name);
    byId(`${name}-tab`).addEventListener("click", () => {
      if (shown === this) return;
      shown?.record();
      history.pushState({ screen: name }, "", location.pathname + location.search);
      show(this, new URLSearchParams());
    });
  }

  /** @returns {string | null} */
  get key() {
    return read(this.name);
  }

  /** @returns {State | null} */
  get state() {
    return this.key ? read(this.key) : null;
  }

  /**
   * Changes a state in place. A search that ends late passes the key that it began under.
   *
   * @param {(state: State) => State} change
   * @param {{ key?: string | null, milliseconds?: number }} [options]
   */
  update(change, { key = this.key, milliseconds = 0 } = {}) {
    if (!key || !read(key)) return;
    write(key, change(read(key)));
    if (key !== this.key) return;
    this.panel.draw(this.state, milliseconds);
    if (shown !== this) return;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => this.record(), SETTLE_MS);
  }

  /**
   * Shows another puzzle, in an entry of its own.
   *
   * @param {State} state
   */
  begin(state) {
    const key = newStateKey();
    write(key, state);
    this.reopen(key);
  }

  /** @param {string} key */
  reopen(key) {
    if (shown === this && this.state) {
      this.record();
      history.pushState(null, "");
    }
    write(this.name, key);
    this.record();
    this.panel.draw(this.state, 0);
  }

  link() {
    const address = new URL(location.href);
    address.hash = this.state ? `${new URLSearchParams(this.panel.fields(this.state))}` : "";
    return address.href;
  }

  /** Brings the entry up to date. One without a state keeps its address, which may need mending. */
  record() {
    if (shown !== this) return;
    clearTimeout(addressTimer);
    if (this.state) history.replaceState({ screen: this.name, key: this.key }, "", this.link());
  }
}

/**
 * @param {Screen<any>} screen
 * @param {URLSearchParams} link
 */
function show(screen, link) {
  shown?.panel.leave();
  shown = screen;
  for (const { name } of screens) {
    byId(`${name}-panel`).hidden = name !== screen.name;
    byId(`${name}-tab`).ariaPressed = `${name === screen.name}`;
  }
  screen.record();
  screen.panel.enter(link);
  screen.panel.draw(screen.state, 0);
}

/** Shows what the history's entry stands for, or else its address. */
export function followHistory() {
  clearTimeout(addressTimer);
  const link = new URLSearchParams(location.hash.slice(1));
  const name = history.state?.screen ?? (link.has("cube") ? "cube" : "board");
  const screen = screens.find((it) => it.name === name) ?? screens[0];
  const isKept = history.state?.key && read(history.state.key);
  const key = isKept ? history.state.key : link.size > 0 ? null : screen.key;
  if (key !== screen.key) screen.panel.abandon();
  write(screen.name, key);
  show(screen, link);
}

// A link that could not be read for want of the back end opens on its return.
watchBackEnd((absence) => absence || shown?.state || followHistory());

/**
 * A misspelt or repeated name would otherwise open another puzzle than the one meant.
 *
 * @param {URLSearchParams} link
 * @param {string[]} names The first is required.
 */
export function linkFields(link, names) {
  for (const name of link.keys()) {
    if (!names.includes(name)) throw new Error(`“${name}” is not one of ${names.join(", ")}`);
    if (link.getAll(name).length > 1) throw new Error(`“${name}” is given twice`);
  }
  if (!link.get(names[0])) throw new Error(`it has no “${names[0]}”`);
  return Object.fromEntries(link);
}

export const LOADING = { headline: "Loading…", detail: "The solver is on its way." };

/** @param {unknown} error Why a link has not opened. */
export const unopenedLink = (error) =>
  error instanceof Absence
    ? { headline: "The solver is away", detail: "The link will open as soon as it is back." }
    : {
        headline: "This link has a fault",
        detail: `${sentence(messageOf(error))} Correct it in the address bar, or start afresh.`,
      };
