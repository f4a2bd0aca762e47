// What a call is like, in the caller's thread and in a worker.

import type { ErrorReply, Progress } from "./replies.js";

export interface CallOptions {
  /** Stops the work. */
  signal?: AbortSignal;
  /** Hears where a search stands, about ten times a second. */
  onProgress?: (progress: Progress) => void;
}

/** A request was bad, or its search failed. An unsolvable board is a reply, not an error. */
export class TilestarError extends Error {
  override name = "TilestarError";

  /** @param body The JSON API's error object. */
  constructor(readonly body: ErrorReply) {
    super(body.error);
  }
}

/** A request as JSON, with typed arrays as lists. */
export function textOf(request: object): string {
  return JSON.stringify(request, (name, value) => {
    // JSON would make null of it, which stands for a default.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new TilestarError({ status: "error", error: `${name}: ${value} is not allowed` });
    }
    return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
  });
}
