// The far end of background.ts.

import { TilestarError } from "./protocol.js";
import type { ErrorReply, Progress } from "./replies.js";

export type Order = { route: string; request: object };
export type News = { progress: Progress } | { reply: unknown } | { error: ErrorReply } | { away: string };

// A static import would hold the listener up while the module loads, and lose the first order.
const engine = import("./engine-call.js");
const tell = (news: News) => postMessage(news);

addEventListener("message", async ({ data: { route, request } }: MessageEvent<Order>) => {
  try {
    const { call } = await engine;
    tell({ reply: call(route, request, { onProgress: (progress) => tell({ progress }) }) });
  } catch (error) {
    tell(error instanceof TilestarError ? { error: error.body } : { away: String(error) });
  }
});
