// The JSON API in Web Workers, so that a page goes on while it searches.
//
// A search never yields to its worker's messages, and memory that threads share needs headers that
// a plain file host does not send. So to stop a search is to end its worker.

import { type CallOptions, TilestarError, textOf } from "./protocol.js";
import type { News, Order } from "./worker.js";

export { type CallOptions, TilestarError };

const USE_TABLES = ["solve", "hint", "grade", "random", "prepare"];

/** One worker is kept for its tables, and one for the other routes, which then never take that one. */
const idle = new Map<"tables" | "other", Worker>();

/**
 * Answers one request of the JSON API. `route` is its path without `/api/`, such as `cube/solve`.
 * Calls run side by side. Once `signal` aborts, it rejects with the signal's reason.
 */
export async function call<Reply>(
  route: string,
  request: object,
  { signal, onProgress }: CallOptions = {},
): Promise<Reply> {
  signal?.throwIfAborted();
  const order: Order = { route, request: JSON.parse(textOf(request)) };
  const kind = USE_TABLES.includes(route) ? "tables" : "other";
  const worker =
    idle.get(kind) ?? new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  idle.delete(kind);
  const release = () => {
    // Of two, the one that ends later has worked longer, and is the likelier to have tables.
    idle.get(kind)?.terminate();
    idle.set(kind, worker);
  };
  const listening = new AbortController();
  try {
    const reply = await new Promise((resolve, reject) => {
      const away = (cause: unknown) =>
        reject(new Error("The solver could not be loaded. Reload the page.", { cause }));
      const hear = ({ data: news }: MessageEvent<News>) => {
        if ("reply" in news) return resolve(news.reply);
        if ("error" in news) return reject(new TilestarError(news.error));
        if ("away" in news) return away(news.away);
        onProgress?.(news.progress);
      };
      worker.addEventListener("message", hear, listening);
      worker.addEventListener("error", away, listening);
      signal?.addEventListener("abort", () => reject(signal.reason), listening);
      worker.postMessage(order);
    });
    release();
    return reply as Reply;
  } catch (error) {
    if (error instanceof TilestarError) release();
    else worker.terminate();
    throw error;
  } finally {
    listening.abort();
  }
}
