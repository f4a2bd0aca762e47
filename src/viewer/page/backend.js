// The back end: `tilestar serve`, over HTTP. No other file of the page touches the network, and
// the static site replaces this one with a solver in a worker.

/**
 * Answers one request of the JSON API.
 *
 * It rejects with an Error whose `body` is the API's error object. An Error without `body` means
 * that the back end is away, and its message tells the user so.
 *
 * Once `signal` aborts, the work stops. A search may still resolve, with the best that it has.
 *
 * @param {string} route The API's path without `/api/`, such as `cube/solve`.
 * @param {object} request
 * @param {{ signal?: AbortSignal, onProgress?: (progress: any) => void }} [options]
 * @returns {Promise<any>}
 */
export async function call(route, request, { signal, onProgress } = {}) {
  signal?.throwIfAborted();
  const answer = await (
    onProgress
      ? stream(route, request, signal, onProgress)
      : post(route, request, signal).then((response) => response.json())
  ).catch((cause) => {
    throw new Error("The server does not answer. Is “tilestar serve” still running?", { cause });
  });
  if (answer.status === "error") throw Object.assign(new Error(answer.error), { body: answer });
  return answer;
}

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
const post = (route, request, signal) =>
  fetch(`api/${route}`, { method: "POST", body: JSON.stringify(request), signal });

/**
 * Stops by the route `cancel`, since closing the connection would lose the answer.
 *
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal | undefined} signal
 * @param {(progress: any) => void} onProgress
 */
async function stream(route, request, signal, onProgress) {
  const job = crypto.randomUUID();
  const cancel = () => post("cancel", { job }).catch(() => {});
  signal?.addEventListener("abort", cancel);
  try {
    for await (const news of lines(await post(route, { ...request, job, stream: true }))) {
      if (news.status !== "working") return news;
      // The first cancel may have reached the server before its search did.
      if (signal?.aborted) cancel();
      else onProgress(news);
    }
    throw new Error("the answer was cut short");
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}

/** @param {Response} response */
async function* lines({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece; (piece = (await reader?.read())?.value) !== undefined;) {
    const whole = (unfinished + piece).split("\n");
    unfinished = whole.pop() ?? "";
    yield* whole.map((line) => JSON.parse(line));
  }
}
