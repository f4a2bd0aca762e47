// The server's JSON API.

import * as backend from "./backend.js";

// The server words a remedy in terms of its fields. These are the same in terms of the page.
const REMEDIES = {
  name_blank: "if it is the blank, write 0 in its place",
  give_size: "set Width and Height to its shape, or put each row on a line of its own",
  give_columns: "paste the tiles alone, without other columns",
  give_size_or_columns: "set Width and Height to its shape, or paste the tiles alone",
  raise_memory: "start “tilestar serve” again with a larger --memory",
  raise_disk: "start “tilestar serve” again with a larger --disk",
};

export async function call(route, fields, signal, onProgress) {
  try {
    return await backend.call(route, fields, { signal, onProgress });
  } catch (error) {
    const remedy = REMEDIES[error.body?.remedy];
    throw remedy ? new Error(`${error.body.reason}; ${remedy}`) : error;
  }
}

/** Requests of which only the newest matters. */
export class Newest {
  #controller = new AbortController();

  abandon() {
    this.#controller.abort();
  }

  /** Runs `request(signal)`, and reports how it ended unless it was abandoned. */
  async run(request, onAnswer, onError) {
    this.abandon();
    const { signal } = (this.#controller = new AbortController());
    let answer;
    try {
      answer = await request(signal);
    } catch (error) {
      if (!signal.aborted) onError(error.message);
      return;
    }
    if (!signal.aborted) onAnswer(answer);
  }
}
