// Starts the program that TILESTAR names, and the Chromium on PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const QUIET_NETWORK = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export async function startServer() {
  if (!process.env.TILESTAR) throw new Error("set TILESTAR to the path of the tilestar program");
  const tables = mkdtempSync(join(tmpdir(), "tilestar-"));
  const flags = ["serve", "--port", "0", "--quiet", "--threads", "1", "--pdb-dir", tables];
  const server = spawn(process.env.TILESTAR, flags, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  const [address] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    ended.then(([code]) => Promise.reject(new Error(`the server ended with code ${code}`))),
  ]);
  const stop = async () => {
    server.kill();
    await ended;
    rmSync(tables, { recursive: true });
  };
  return { address, stop };
}

export function startBrowser() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...QUIET_NETWORK] });
}
