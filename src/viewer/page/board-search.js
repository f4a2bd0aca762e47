// One search at a time, with its progress on show.

import { call } from "./api.js";
import { byId, duration, find, setText } from "./dom.js";

/** @import { Answers, Progress } from "./api.js" */

/**
 * @typedef {object} Search
 * @property {"solve" | "hint" | "grade" | "random"} route
 * @property {AbortController} controller
 * @property {number} start
 * @property {Progress | null} progress The latest, once the search has lasted.
 */

// Quicker searches would only make the figures flicker.
const SHOW_AFTER_MS = 150;
const HEADLINES = {
  solve: "Searching…",
  hint: "Searching…",
  grade: "Grading…",
  random: "Shuffling…",
};
/** @type {Record<string, string>} */
const STAGES = {
  starting: "Getting ready.",
  building: "Building tables, which later searches use too.",
  waiting: "Waiting for tables that another search is building.",
  choosing: "Choosing the best tables for this board.",
  proving: "Ruling out shorter solutions.",
  improving: "Looking for a shorter solution.",
};
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export class Searches {
  #onChange;
  /** @type {Search | null} */
  current = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Takes the place of the search before, which still answers its own caller.
   *
   * @template {Search["route"]} Route
   * @param {Route} route
   * @param {object} fields
   * @returns {Promise<Answers[Route] | null>} Null if it was stopped with nothing to show.
   */
  async run(route, fields) {
    this.current?.controller.abort();
    const controller = new AbortController();
    /** @type {Search} */
    const search = { route, controller, start: performance.now(), progress: null };
    this.current = search;
    this.#onChange();
    try {
      return await call(route, fields, controller.signal, (progress) => {
        if (performance.now() - search.start < SHOW_AFTER_MS) return;
        search.progress = progress;
        this.#onChange();
      });
    } catch (error) {
      if (controller.signal.aborted) return null;
      throw error;
    } finally {
      if (this.current === search) this.current = null;
      this.#onChange();
    }
  }

  /** The search that the user should know of: a solve at once, and any other once it has lasted. */
  get shown() {
    return this.current?.route === "solve" || this.current?.progress ? this.current : null;
  }

  /** Ends the search, which is on show until it answers with the best that it has. */
  cancel() {
    this.current?.controller.abort();
    this.#onChange();
  }

  /** The same, for a search that is no longer about the position on show. */
  dismiss() {
    this.current?.controller.abort();
    this.current = null;
  }
}

/** @param {Search} search */
export const searchVerdict = ({ route, progress }) => ({
  headline: HEADLINES[route],
  detail: STAGES[progress?.stage ?? "starting"] ?? "",
});

/** @param {Progress} progress */
function note({ table, seconds_left, smaller_tables }) {
  if (table) return `${Math.round(table.done * 100)}% of ${table.name}`;
  if (seconds_left && seconds_left >= 1)
    return `About ${duration(seconds_left)} left at this bound.`;
  return smaller_tables ? "Using small tables, to keep within the limits." : "";
}

/** @param {Search | null} search */
export function drawProgress(search) {
  byId("search").hidden = !search?.progress;
  if (!search?.progress) return;
  const { table, lower_bound, best, expanded } = search.progress;
  const bar = find(document, "#search-bar", HTMLProgressElement);
  if (table) bar.value = table.done;
  else bar.removeAttribute("value");
  // The other searches pass through many boards, whose figures would mislead.
  byId("search-figures").hidden = search.route !== "solve";
  setText(byId("search-note"), note(search.progress));
  setText(byId("search-bound"), lower_bound?.toLocaleString("en") ?? "–");
  setText(byId("search-best"), best?.toLocaleString("en") ?? "–");
  setText(byId("search-expanded"), compact.format(expanded));
  setText(byId("search-time"), duration((performance.now() - search.start) / 1000));
}
