// Small helpers for the document. Text only ever enters it as text.

import { messageOf } from "./api.js";

/**
 * @typedef {{ label: string, run: () => void }} Offer A button under a verdict.
 * @typedef {{ headline: string, detail: string, offers?: Offer[] }} Verdict
 */

/**
 * @template {HTMLElement} Kind
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(root, selector, kind) {
  const found = root.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} at ${selector}`);
}

/** @param {string} id */
export const byId = (id) => find(document, `#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(document, `#${id}`, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(document, `#${id}`, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(document, `#${id}`, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves unchanged text alone, so that screen readers do not repeat it.
 *
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {HTMLElement} badge
 * @param {string} text
 * @param {"good" | "bad" | ""} [tone]
 */
export function showBadge(badge, text, tone = "") {
  setText(badge, text);
  badge.dataset.tone = tone;
}

/**
 * @param {string} screen
 * @param {Verdict} verdict
 */
export function showVerdict(screen, { headline, detail, offers = [] }) {
  const [title, words] = byId(`${screen}-result`).children;
  setText(title, headline);
  setText(words, detail);
  // Buttons that stay keep their focus.
  const row = byId(`${screen}-offers`);
  while (row.children.length > offers.length) row.lastElementChild?.remove();
  offers.forEach(({ label, run }, index) => {
    const offer = row.querySelectorAll("button")[index] ?? row.appendChild(element("button"));
    setText(offer, label);
    offer.onclick = run;
  });
}

/**
 * On a phone the field that is at fault may be far from the button that was pressed.
 *
 * @param {HTMLElement} box
 * @param {unknown} error Or its message.
 */
export function showError(box, error) {
  setText(box, messageOf(error));
  box.scrollIntoView({ block: "nearest" });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${Math.ceil(seconds * 1000)} ms`;
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {HTMLElement} control
 * @param {() => Promise<string | null>} text Null if there is nothing to copy.
 */
export function copyOnClick(control, text) {
  const label = control.textContent;
  control.addEventListener("click", async () => {
    const copied = await text();
    if (copied === null) return;
    try {
      await navigator.clipboard.writeText(copied);
      control.textContent = "Copied";
    } catch {
      control.textContent = "Could not copy";
    }
    setTimeout(() => (control.textContent = label), 1500);
  });
}

/** A text field, and whether what it holds has yet to be loaded. */
export class Draft {
  #field;
  #load;
  #isEdited = false;

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {HTMLElement} load The button that loads it, which stands out while the text waits.
   * @param {HTMLElement} error
   */
  constructor(field, load, error) {
    this.#field = field;
    this.#load = load;
    field.addEventListener("input", () => {
      this.#mark(true);
      setText(error, "");
    });
  }

  get text() {
    return this.#field.value.trim() ? this.#field.value : "";
  }

  set text(text) {
    this.#field.value = text;
  }

  get isWaiting() {
    return this.#isEdited && this.text !== "";
  }

  /** The text has been loaded, or the user has moved on from it. */
  dismiss() {
    this.#mark(false);
  }

  /** @param {boolean} isEdited */
  #mark(isEdited) {
    this.#isEdited = isEdited;
    this.#load.classList.toggle("primary", this.isWaiting);
  }
}
