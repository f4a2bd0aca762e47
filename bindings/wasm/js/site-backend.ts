// The static page's back end, which stands in for the server's backend.js.

import { type CallOptions, call as callWorker } from "./background.js";

interface Fields {
  size?: string;
  goal?: string;
  metric?: string;
  colours?: string;
  time_limit?: string | null;
}

const prepared = new Set<string>();

// The worker and its module are fetched while the rest of the page still loads.
callWorker("cube/parse", { cube: "U" }).catch(() => {});

/** No tables are stored here, so a first search would spend its time limit on building them. */
export async function call(route: string, fields: Fields, options: CallOptions): Promise<unknown> {
  const { size, goal, metric, colours, time_limit } = fields;
  const tables = `${size} ${goal}`;
  if (time_limit && time_limit !== "none" && !metric && !colours && !prepared.has(tables)) {
    await callWorker("prepare", { size, goal }, options);
    prepared.add(tables);
  }
  return callWorker(route, fields, options);
}
