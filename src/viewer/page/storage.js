// Values that outlive a reload of the tab. Without the browser's storage they last until then.

// The number changes with the form of any stored state.
const PREFIX = "tilestar-1/";
const STATES = "state/";
const MOST_STATES = 100;
// Browsers give a tab about five million characters.
const LONGEST_VALUE = 4_000_000;

/** @type {Map<string, unknown>} */
const values = new Map();
/** @type {Set<string>} */
const unsaved = new Set();
/** @type {string[]} */
const pins = [];

/** @param {string} pin Its value is the key of a state, which is kept however old it is. */
export const pinStateAt = (pin) => pins.push(pin);

/** Keys of states sort by age. */
export const newStateKey = () => `${STATES}${Date.now()}${Math.random()}`;

/**
 * @param {string} key
 * @returns {any} Null if there is none.
 */
export function read(key) {
  if (!values.has(key)) {
    try {
      values.set(key, JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null"));
    } catch {
      return null;
    }
  }
  return values.get(key);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function write(key, value) {
  values.set(key, value);
  unsaved.add(key);
}

/** @param {HTMLInputElement | HTMLSelectElement} control A setting that a reload should keep. */
export function remember(control) {
  const field = control.type === "checkbox" ? "checked" : "value";
  Reflect.set(control, field, read(control.id) ?? Reflect.get(control, field));
  control.addEventListener("change", () => write(control.id, Reflect.get(control, field)));
}

/** A solution can take a megabyte, so nothing is written until the tab is left or hidden. */
function save() {
  // An older value must not stand in for one that finds no room.
  unsaved.forEach((key) => sessionStorage.removeItem(PREFIX + key));
  const stored = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX + STATES));
  const pinned = pins.map((pin) => PREFIX + read(pin));
  const oldest = stored.filter((key) => !pinned.includes(key)).sort();
  const dropOldest = () => sessionStorage.removeItem(oldest.shift() ?? "");
  while (oldest.length > MOST_STATES) dropOldest();
  for (const key of [...unsaved].reverse()) {
    const text = JSON.stringify(values.get(key));
    if (text.length > LONGEST_VALUE) continue;
    while (!store(key, text) && oldest.length > 0) dropOldest();
  }
  unsaved.clear();
}

/**
 * @param {string} key
 * @param {string} text
 */
function store(key, text) {
  try {
    sessionStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

addEventListener("pagehide", save);
document.addEventListener("visibilitychange", () => document.hidden && save());
