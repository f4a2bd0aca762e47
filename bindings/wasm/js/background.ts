// The JSON API in Web Workers, so that a page goes on while it searches.
//
// A search never yields to its worker's messages, and memory that threads share needs headers that
// a plain file host does not send. But a busy worker can see that a blob's address was revoked. So
// that stops a search, which then keeps its tables and answers with the best that it has.

import { type CallOptions, TilestarError, textOf } from "./protocol.js";
import type { End, News, Order } from "./worker.js";

export { type CallOptions, TilestarError };

/** A worker that has not stopped by then is ended, with its tables. */
const GRACE_MS = 1000;
const SEARCHES = ["solve", "hint", "grade", "shorten", "estimate", "prepare"];

/** One worker, whose orders take turns. */
class Lane {
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();

  run(route: string, request: object, options: CallOptions): Promise<End> {
    const ended = this.#last.then(() => this.#runNow(route, request, options));
    this.#last = ended.catch(() => {});
    return ended;
  }

  async #runNow(route: string, request: object, { signal, onProgress }: CallOptions): Promise<End> {
    signal?.throwIfAborted();
    this.#worker ??= new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const [worker, listening] = [this.#worker, new AbortController()];
    // Firefox would parse a blob without a type as XML, and log an error at each reading.
    const permit = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
    let timer;
    const end = await new Promise<End>((resolve) => {
      const hear = ({ data: news }: MessageEvent<News>) => {
        if (!("progress" in news)) resolve(news);
        else if (!signal?.aborted) onProgress?.(news.progress);
      };
      const stop = () => {
        URL.revokeObjectURL(permit);
        timer = setTimeout(resolve, GRACE_MS, { away: "it did not stop" });
      };
      worker.addEventListener("message", hear, listening);
      worker.addEventListener("error", ({ message }) => resolve({ away: message }), listening);
      signal?.addEventListener("abort", stop, listening);
      worker.postMessage({ route, request, permit } satisfies Order);
    });
    listening.abort();
    clearTimeout(timer);
    URL.revokeObjectURL(permit);
    if ("away" in end) {
      worker.terminate();
      this.#worker = undefined;
    }
    return end;
  }
}

const [searches, others] = [new Lane(), new Lane()];

/**
 * Answers one request of the JSON API. `route` is its path without `/api/`, such as `cube/solve`.
 * Searches take turns, and the other routes do not wait for them.
 *
 * Once `signal` aborts, a search resolves with the best that it has, or rejects with the reason.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the route decides the type
export async function call<Reply = any>(
  route: string,
  request: object,
  options: CallOptions = {},
): Promise<Reply> {
  const fields = JSON.parse(textOf(request));
  const isSearch = SEARCHES.includes(route) || typeof fields.distance === "number";
  const end = await (isSearch ? searches : others).run(route, fields, options);
  if ("reply" in end) return end.reply as Reply;
  options.signal?.throwIfAborted();
  if ("error" in end) throw new TilestarError(end.error);
  throw new Error("The solver could not be loaded. Check the connection.", { cause: end.away });
}
