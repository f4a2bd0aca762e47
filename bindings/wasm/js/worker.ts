// The far end of background.ts.

import { call, load } from "./engine-call.js";
import { TilestarError } from "./protocol.js";
import type { ErrorReply, Progress } from "./replies.js";

/** `permit` is the address of a blob, which is revoked to stop the work. */
export type Order = { route: string; request: object; permit: string };
export type End = { reply: unknown } | { error: ErrorReply } | { away: string };
export type News = { progress: Progress } | End;

const loaded = load();
const tell = (news: News) => postMessage(news);

function canRead(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

addEventListener("message", async ({ data: { route, request, permit } }: MessageEvent<Order>) => {
  const stop = new AbortController();
  // A page's security policy may forbid reading it at all, which must not stop every search.
  let hasHeld = false;
  const onProgress = (progress: Progress) => {
    if (canRead(permit)) hasHeld = true;
    else if (hasHeld) stop.abort();
    tell({ progress });
  };
  try {
    await loaded;
    tell({ reply: call(route, request, { signal: stop.signal, onProgress }) });
  } catch (error) {
    tell(error instanceof TilestarError ? { error: error.body } : { away: String(error) });
  }
});
