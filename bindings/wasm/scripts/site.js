// Builds site/: the server's page, with the package in place of the server.

import { cpSync, rmSync, writeFileSync } from "node:fs";

/** @param {string} path */
const at = (path) => new URL(`../${path}`, import.meta.url);

rmSync(at("site"), { recursive: true, force: true });
cpSync(at("../../src/viewer/page"), at("site"), { recursive: true });
cpSync(at("dist"), at("site/solver"), { recursive: true, filter: (it) => !it.endsWith(".d.ts") });
writeFileSync(at("site/backend.js"), 'export { call } from "./solver/site-backend.js";\n');
console.log("The page is in bindings/wasm/site.");
