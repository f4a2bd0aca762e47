// The one way into the WebAssembly module.

import init, { __wbg_reset_state, answer } from "./engine.js";
import { type CallOptions, TilestarError, textOf } from "./protocol.js";

/** Comes before any call. Bundlers refuse a top-level await in a worker, so there is none here. */
export async function load(): Promise<void> {
  const url = new URL("./engine_bg.wasm", import.meta.url);
  // Node cannot fetch a file, and a bundler must not see an import of its modules.
  const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs");
  await init({ module_or_path: files ? files.readFileSync(url) : url });
}

let isBusy = false;

/** Answers one request of the JSON API. `route` is its path without `/api/`, such as `cube/solve`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the route decides the type
export function call<Reply = any>(
  route: string,
  request: object,
  options: CallOptions = {},
): Reply {
  const { signal, onProgress } = options;
  if (isBusy) throw new Error("Tilestar cannot be called from its own onProgress");
  signal?.throwIfAborted();
  const text = textOf(request);
  // An exception must not pass through the module, so it ends the search and is thrown after it.
  const thrown: unknown[] = [];
  let crash: string | undefined;
  const watcher = {
    progressed(progress: string): boolean {
      if (thrown.length > 0 || signal?.aborted) return true;
      try {
        onProgress?.(JSON.parse(progress));
      } catch (error) {
        thrown.push(error);
      }
      return thrown.length > 0 || signal?.aborted === true;
    },
    crashed: (message: string) => (crash = message),
  };
  let reply;
  isBusy = true;
  try {
    reply = JSON.parse(answer(route, text, watcher));
  } catch (cause) {
    // The instance's memory is in no known state, so a new one takes its place.
    __wbg_reset_state();
    reply = { status: "error", error: `the solver failed: ${crash ?? cause}` };
  } finally {
    isBusy = false;
  }
  if (thrown.length > 0) throw thrown[0];
  if (reply.status === "error") throw new TilestarError(reply);
  return reply;
}
