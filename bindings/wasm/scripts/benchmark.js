// Measures the built package: its set-up, random 4×4 boards, and 5×5 under a time limit. Given the
// native program, it solves the same boards on one thread, with the same tables.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @import { Outcome } from "tilestar" */

/** As in src/lib.rs. It decides which tables are used. */
const MEMORY = "128000000";
const [program, count = "200"] = process.argv.slice(2);

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {number[]} values */
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
/** @param {Outcome[]} outcomes */
const totals = (outcomes) => ({
  seconds: sum(outcomes.map((it) => it.seconds)),
  expanded: sum(outcomes.map((it) => it.expanded)),
  lengths: outcomes.map((it) => it.optimal && it.length).join(),
});

const start = performance.now();
const { prepare, random, solve } = await import("tilestar");
prepare({ size: "4x4" });
console.log(`set-up for 4x4: ${(performance.now() - start).toFixed(0)} ms`);

/** @type {(size: string, length: number) => string[]} */
const draw = (size, length) => Array.from({ length }, (_, seed) => random({ size, seed }).board);

/** @type {(board: string, time_limit?: string) => Outcome & { wall: number }} */
function timed(board, time_limit) {
  const start = performance.now();
  return { ...solve({ board, time_limit }), wall: performance.now() - start };
}

const boards = draw("4x4", Number(count));
const outcomes = boards.map((board) => timed(board));
const walls = outcomes.map((it) => it.wall);
const [middle, slowest] = [median(walls), Math.max(...walls)].map((it) => it.toFixed(1));
console.log(`${count} random 4x4: median ${middle} ms, slowest ${slowest} ms`);

if (program) {
  const folder = mkdtempSync(join(tmpdir(), "tilestar-"));
  const flags = `solve --quiet --format json --threads 1 --memory ${MEMORY} --pdb-dir`.split(" ");
  const run = () =>
    execFileSync(program, [...flags, folder], { input: boards.join("\n"), maxBuffer: Infinity });
  // The first run builds the tables.
  run();
  const native = totals(JSON.parse(`[${String(run()).trim().split("\n")}]`));
  rmSync(folder, { recursive: true });
  const own = totals(outcomes);
  if (own.lengths !== native.lengths) throw new Error("the lengths differ");
  // A batch orders its work a little differently, so the counts of expansions differ.
  const [ours, theirs] = [own, native].map((it) => ((1e9 * it.seconds) / it.expanded).toFixed(0));
  console.log(`an expansion: ${ours} ns, and ${theirs} ns natively`);
  console.log(
    `search time over that of one native thread: ${(own.seconds / native.seconds).toFixed(2)}`,
  );
}

for (const limit of ["100ms", "1s"]) {
  const solved = draw("5x5", 10).map((board) => timed(board, limit));
  const mean = sum(solved.map((it) => Number(it.length))) / solved.length;
  const slowest = Math.max(...solved.map((it) => it.wall)).toFixed(0);
  console.log(`10 random 5x5 in ${limit}: mean length ${mean}, slowest ${slowest} ms`);
}
