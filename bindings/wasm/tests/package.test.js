import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import * as tilestar from "tilestar";

const root = join(import.meta.dirname, "..");
const cwd = mkdtempSync(join(tmpdir(), "tilestar-"));
after(() => rmSync(cwd, { recursive: true }));

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" });

const [packed] = JSON.parse(run("npm", "pack", "--json", root));
writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", packed.filename);

test("the whole package is under 1 MB", () => {
  assert.ok(packed.size < 1e6, `${packed.size} bytes`);
});

test("the manual's first example runs from the installed package", () => {
  const manual = readFileSync(join(root, "../../docs/javascript.md"), "utf8");
  writeFileSync(join(cwd, "example.js"), manual.match(/```js\n(.*?)```/s)?.[1] ?? "");
  assert.match(run(process.execPath, "example.js"), /^31 true/);
});

test("the installed types are those of the replies", () => {
  const board = "8 6 7/2 5 4/3 0 1";
  const replies = {
    Board: tilestar.parse({
      board: `Start: ${board}\nGoal: first`,
      metric: "mtm",
      colours: "rows",
    }),
    Outcome: tilestar.solve({ board: "2 1/3 0" }),
    Hint: tilestar.hint({ board, costs: "sqrt" }),
    Grade: tilestar.grade({ board: "1 2/0 3", moves: "UDR" }),
    Cube: tilestar.cube.random(),
    CubeOutcome: tilestar.cube.solve({ cube: "R" }),
  };
  /** @type {[string, unknown][]} */
  const values = Object.entries(replies);
  const { tiles } = tilestar.random({ size: "5x5", seed: 1 });
  const onProgress = (/** @type {unknown} */ progress) => values.push(["Progress", progress]);
  tilestar.solve({ board: tiles, time_limit: "400ms" }, { onProgress });
  // TypeScript refuses a literal that lacks a field of its type, or has one more.
  const lines = values.map(([type, value]) => `(${JSON.stringify(value)}) satisfies T.${type};`);
  writeFileSync(join(cwd, "replies.ts"), ['import * as T from "tilestar";', ...lines].join("\n"));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "replies.ts"];
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  assert.equal(run(process.execPath, tsc, ...flags), "");
});
