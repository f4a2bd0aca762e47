// Switches between the two puzzles, and opens the one that the address names.

import * as board from "./board-panel.js";
import * as cube from "./cube-panel.js";
import { byId } from "./dom.js";
import { keepLink, readLink } from "./link.js";

const PANELS = { board, cube };

function show(shown) {
  for (const [name, panel] of Object.entries(PANELS)) {
    byId(`${name}-panel`).hidden = name !== shown;
    byId(`${name}-tab`).setAttribute("aria-pressed", name === shown);
    if (name !== shown) panel.leave();
  }
}

function followLink() {
  keepLink();
  const link = readLink();
  const name = link.has("cube") ? "cube" : "board";
  show(name);
  PANELS[name].enter(link.has(name) ? link : null);
}

for (const [name, panel] of Object.entries(PANELS)) {
  byId(`${name}-tab`).addEventListener("click", () => {
    show(name);
    panel.enter(null);
  });
}
addEventListener("hashchange", followLink);
followLink();
