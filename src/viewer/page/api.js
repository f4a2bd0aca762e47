// The JSON API in the page's own words, and whether its back end is there.

import * as backend from "./backend.js";

/**
 * @typedef {object} Puzzle A board with its goal and rules, as `parse` and `random` answer.
 * @property {string} size
 * @property {number} width
 * @property {number} height
 * @property {string} board
 * @property {number[]} tiles
 * @property {string} goal
 * @property {number[]} goal_tiles
 * @property {boolean} solvable
 * @property {string[]} reaches
 * @property {string} [metric]
 * @property {string} [colours]
 * @property {string} [costs]
 * @property {string[]} [stated]
 *
 * @typedef {object} Outcome
 * @property {string | null} moves
 * @property {boolean} optimal
 * @property {number | null} lower_bound
 * @property {number} seconds
 * @property {string[]} [first_moves]
 *
 * @typedef {object} Grade
 * @property {number} length
 * @property {number} optimal_length
 * @property {boolean} optimal
 * @property {number} lower_bound
 * @property {string} best_moves
 * @property {{ move: number, played: string, better: string, lost: number }[]} mistakes
 * @property {number} ungraded
 *
 * @typedef {object} Progress
 * @property {string} stage
 * @property {number | null} lower_bound
 * @property {number | null} best
 * @property {number} expanded
 * @property {number | null} seconds_left
 * @property {{ name: string, done: number } | null} table
 * @property {boolean} smaller_tables
 *
 * @typedef {{ error: string, reason?: string, remedy?: string, flaw?: string, corners?: string[] }} ErrorBody
 *
 * @typedef {{
 *   parse: Puzzle, random: Puzzle, solve: Outcome, hint: Outcome, grade: Grade,
 *   "cube/parse": { colours: number[] }, "cube/random": { colours: number[] },
 *   "cube/solve": { moves: string, metric: string },
 * }} Answers
 */

/**
 * The API words a remedy in terms of its fields. These are the same in terms of the page.
 *
 * @type {Record<string, string>}
 */
const REMEDIES = {
  name_blank: "if it is the blank, write 0 in its place",
  give_size: "set Width and Height to its shape, or put each row on a line of its own",
  give_columns: "paste the tiles alone, without other columns",
  give_size_or_columns: "set Width and Height to its shape, or paste the tiles alone",
  give_goal: "once it is out, you can choose the goal under Goal",
  give_order: "put a line such as order: columns above the tiles",
  raise_memory: "try a smaller board, or start the solver with more memory",
  raise_disk: "try a smaller board, or start the solver with more room for tables",
};
/**
 * An error that one field is to blame for begins with its name. These are the page's names for them.
 *
 * @type {Record<string, string>}
 */
const CONTROLS = {
  size: "Width and Height",
  distance: "Difficulty",
  goal: "Goal",
  colours: "Colours",
  metric: "Metric",
  time_limit: "Time limit",
};
const RETRY_MS = 1500;

/** The back end is there, and says no. */
export class Refusal extends Error {
  /** @param {ErrorBody} body */
  constructor(body) {
    const remedy = REMEDIES[body.remedy ?? ""];
    const reason = (body.reason ?? body.error)
      .replace(/^([a-z_]+): /, (_, field) => (CONTROLS[field] ? `under ${CONTROLS[field]}, ` : ""))
      .replace(/\bline 1: /, "");
    super(remedy ? `${reason}; ${remedy}` : reason);
    this.body = body;
  }
}

/** The back end does not answer, which says nothing about the request. */
export class Absence extends Error {}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Why the back end does not answer, or "" while it does. */
let absence = "";
/** @type {((absence: string) => void)[]} */
const watchers = [];

/** @param {(absence: string) => void} watcher Hears why the back end went, and "" on its return. */
export const watchBackEnd = (watcher) => watchers.push(watcher);

/** @param {string} reason */
function noteAbsence(reason) {
  if (reason === absence) return;
  const isNew = !absence;
  absence = reason;
  watchers.forEach((watcher) => watcher(reason));
  if (isNew) knock();
}

async function knock() {
  while (absence) {
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
    await call("cube/parse", { cube: "U" }).catch(() => {});
  }
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answers[Route]>}
 */
export async function call(route, fields, signal, onProgress) {
  try {
    const answer = await backend.call(route, fields, { signal, onProgress });
    noteAbsence("");
    return answer;
  } catch (error) {
    const { body } = /** @type {{ body?: ErrorBody }} */ (error);
    if (!signal?.aborted) noteAbsence(body ? "" : messageOf(error));
    throw body ? new Refusal(body) : new Absence(messageOf(error), { cause: error });
  }
}

/** Requests of which only the newest matters. */
export class Newest {
  #controller = new AbortController();
  /** Resolves once the newest request has been dealt with. */
  settled = Promise.resolve(true);

  abandon() {
    this.#controller.abort();
  }

  /**
   * Runs a request, and reports how it ended unless it was abandoned.
   *
   * @template Answer
   * @param {(signal: AbortSignal) => Promise<Answer>} request
   * @param {(answer: Answer) => void} onAnswer
   * @param {(error: unknown) => void} onError
   * @returns {Promise<boolean>} Whether its answer was used.
   */
  run(request, onAnswer, onError) {
    this.abandon();
    const { signal } = (this.#controller = new AbortController());
    this.settled = request(signal).then(
      (answer) => {
        if (signal.aborted) return false;
        onAnswer(answer);
        return true;
      },
      (error) => {
        if (!signal.aborted) onError(error);
        return false;
      },
    );
    return this.settled;
  }
}
