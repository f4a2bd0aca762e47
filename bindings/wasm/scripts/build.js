// Builds the package in dist/: the module, the code that loads it, and the functions over that.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const cwd = join(import.meta.dirname, "..");

/** @type {(program: string, line: string, ...paths: string[]) => string} */
const run = (program, line, ...paths) =>
  execFileSync(program, [...line.split(" "), ...paths], {
    cwd,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });

const built = JSON.parse(run("cargo", "metadata --no-deps --format-version 1")).target_directory;
run("cargo", `build --locked --profile module --target ${TARGET}`);
rmSync(join(cwd, "dist"), { recursive: true, force: true });
const module = join(built, TARGET, "module", "tilestar_wasm.wasm");
run("cargo", "run --locked --profile glue --package tilestar-wasm-glue", module, "dist");
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { cwd, stdio: "inherit" });
