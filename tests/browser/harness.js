// Starts a browser from PATH, and a back end: the static folder that TILESTAR_SITE names, or else
// the program that TILESTAR names. The browser is Chromium, unless TILESTAR_BROWSER is "firefox".

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

/** @typedef {{ address: string, link: string, stop: () => Promise<void> }} Host */

const { TILESTAR, TILESTAR_BROWSER, TILESTAR_SITE, PATH = "" } = process.env;
const QUIET_NETWORK = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const FIREFOX = {
  "dom.events.testing.asyncClipboard": true,
  // A machine with no mouse would hide the controls for one.
  "ui.primaryPointerCapabilities": 6,
};
// One for all servers, so that a page outlasts a restart.
const TOKEN = randomUUID();
// Not the root, so that an absolute address in the page fails.
const SITE_PATH = "/some/folder/";
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const isFirefox = TILESTAR_BROWSER === "firefox";
export const isStatic = Boolean(TILESTAR_SITE);

export const startHost = () => (TILESTAR_SITE ? serveFolder(TILESTAR_SITE) : startServer());

/**
 * @param {string} folder
 * @returns {Promise<Host>}
 */
async function serveFolder(folder) {
  if (!existsSync(join(folder, "index.html"))) throw new Error(`${folder} has no index.html`);
  const server = createServer(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const file = join(folder, pathname.slice(SITE_PATH.length) || "index.html");
    const body = pathname.startsWith(SITE_PATH) && (await readFile(file).catch(() => null));
    const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => {
    server.closeAllConnections();
    await once(server.close(), "close");
  };
  const address = `http://127.0.0.1:${port}${SITE_PATH}`;
  return { address, link: address, stop };
}

/** @returns {Promise<Host>} */
export async function startServer(port = "0") {
  if (!TILESTAR) throw new Error("set TILESTAR to the program, or TILESTAR_SITE to a static site");
  const tables = mkdtempSync(join(tmpdir(), "tilestar-"));
  const flags = ["serve", "--port", port, "--quiet", "--threads", "1", "--pdb-dir", tables];
  const env = { ...process.env, TILESTAR_TOKEN: TOKEN };
  const server = spawn(TILESTAR, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  const [link] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    ended.then(([code]) => Promise.reject(new Error(`the server ended with code ${code}`))),
  ]);
  const stop = async () => {
    server.kill();
    await ended;
    rmSync(tables, { recursive: true, force: true });
  };
  return { address: new URL("/", link).href, link, stop };
}

export function startBrowser() {
  const names = isFirefox ? ["firefox", "firefox-esr"] : ["chromium"];
  const candidates = PATH.split(delimiter).flatMap((folder) => names.map((it) => join(folder, it)));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error(`${names[0]} is not on PATH`);
  // This channel drives an ordinary Firefox, where the default needs Playwright's own build.
  return isFirefox
    ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: FIREFOX })
    : chromium.launch({ executablePath, args: ["--disable-gpu", ...QUIET_NETWORK] });
}
