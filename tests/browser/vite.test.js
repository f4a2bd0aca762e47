// The npm package in a Vite project, set up as docs/javascript.md says.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { startBrowser } from "./harness.js";

const checkout = join(import.meta.dirname, "../..");
const manual = readFileSync(join(checkout, "docs/javascript.md"), "utf8");
const [, install, config] = manual.match(/## Installing.*?```sh\n(.*?)```.*?```js\n(.*?)```/s);
const PROJECT = {
  "package.json": '{ "type": "module" }',
  "vite.config.js": config,
  "index.html": '<!doctype html><body><script type="module" src="main.js"></script>',
  "main.js": `
    import { solve } from "tilestar";
    import { call } from "tilestar/background";
    const request = { board: "8 6 7/2 5 4/3 0 1" };
    call("solve", request).then((it) => document.body.append(solve(request).length, " ", it.length));
  `,
};

const root = realpathSync(mkdtempSync(join(tmpdir(), "tilestar-")));
const browser = await startBrowser();
after(() => browser.close().then(() => rmSync(root, { recursive: true })));
Object.entries(PROJECT).forEach(([name, text]) => writeFileSync(join(root, name), text));
const env = { ...process.env, CHECKOUT: checkout, npm_config_offline: "true" };
execSync(install, { cwd: root, env, stdio: "pipe" });

async function assertSolves(server) {
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal((await page.locator("body", { hasText: /\d/ }).textContent()).trim(), "31 31");
  } finally {
    await server.close();
  }
}

for (const version of ["vite7", "vite8"]) {
  const local = { host: "127.0.0.1", port: 0 };
  const settings = { root, logLevel: "error", server: local, preview: local };

  test(`${version} serves the package and its worker in development`, async () => {
    const { createServer } = await import(version);
    await assertSolves(await (await createServer(settings)).listen());
  });

  test(`${version} builds the package and its worker`, async () => {
    const { build, preview } = await import(version);
    await build(settings);
    await assertSolves(await preview(settings));
  });
}
