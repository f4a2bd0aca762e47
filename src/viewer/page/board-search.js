// One solve or hint at a time, with its progress on show.

import { Newest, call } from "./api.js";
import { byId, showResult } from "./dom.js";

// Quicker searches would only make the figures flicker.
const SHOW_AFTER_MS = 150;
const STAGES = {
  starting: "Getting ready.",
  building: "Building tables. They are built once and kept.",
  waiting: "Waiting for tables that another search is building.",
  choosing: "Choosing the best tables for this board.",
  proving: "Ruling out shorter solutions.",
  improving: "Looking for a shorter solution.",
};
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function duration(seconds) {
  if (seconds < 1) return `${Math.ceil(seconds * 1000)} ms`;
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

function note({ table, seconds_left, smaller_tables }) {
  if (table) return `${Math.round(table.done * 100)}% of ${table.name}`;
  if (seconds_left >= 1) return `About ${duration(seconds_left)} left at this bound.`;
  return smaller_tables ? "Using small tables, to keep within the limits." : "";
}

function showProgress(progress, seconds) {
  const { stage, table, lower_bound, best, expanded } = progress;
  byId("search").hidden = false;
  showResult(byId("board-result"), "Searching…", STAGES[stage] ?? "");
  if (table) byId("search-bar").value = table.done;
  else byId("search-bar").removeAttribute("value");
  byId("search-note").textContent = note(progress);
  byId("search-bound").textContent = lower_bound?.toLocaleString("en") ?? "–";
  byId("search-best").textContent = best?.toLocaleString("en") ?? "–";
  byId("search-expanded").textContent = compact.format(expanded);
  byId("search-time").textContent = duration(seconds);
}

export class Search {
  #newest = new Newest();
  #stop = new AbortController();
  /** "solve" or "hint" while one runs. */
  route = null;

  run(route, fields, onAnswer) {
    const start = performance.now();
    const stop = (this.#stop = new AbortController()).signal;
    this.#setRoute(route);
    const onProgress = (progress) => {
      const waited = performance.now() - start;
      if (waited >= SHOW_AFTER_MS) showProgress(progress, waited / 1000);
    };
    const ending = (report) => (result) => {
      this.#setRoute(null);
      report(result);
    };
    this.#newest.run(
      (signal) => call(route, fields, AbortSignal.any([signal, stop]), onProgress),
      ending(onAnswer),
      ending((message) => showResult(byId("board-result"), "The search failed", message)),
    );
  }

  /** Ends the search, which still answers with the best that it has. */
  cancel() {
    this.#stop.abort();
    byId("board-solve").textContent = "Stopping…";
  }

  abandon() {
    this.#newest.abandon();
    this.#setRoute(null);
  }

  #setRoute(route) {
    this.route = route;
    byId("search").hidden = true;
    byId("hint").disabled = route === "solve";
    byId("board-solve").textContent = route === "solve" ? "Cancel" : "Solve";
  }
}
