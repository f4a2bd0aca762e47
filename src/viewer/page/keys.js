// The keys that steer a puzzle.
//
// A control keeps the focus after it has been used. Someone who came to it by keyboard needs its
// keys, but someone who pointed at it is done with it, and means the next key for the puzzle.

const TYPING = "input:not([type=checkbox], [type=range]), textarea";

/** @type {EventTarget | null} The control that has the focus, if the user is done with it. */
let used = null;
let isKeyDown = false;

addEventListener("pointerdown", ({ target }) => {
  const part = target instanceof Element ? target.closest("button, select, input, label") : null;
  used = part instanceof HTMLLabelElement ? part.control : part;
  isKeyDown = false;
});
// The arrow keys change a closed menu at each step, and the user may want to go further.
addEventListener("change", ({ target }) => isKeyDown || (used = target));
addEventListener("focusout", ({ target }) => target === used && (used = null));
addEventListener("keydown", () => (isKeyDown = true), { capture: true });
addEventListener("keyup", () => (isKeyDown = false), { capture: true });

/** @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches(TYPING)) return true;
  if (target === used) return false;
  return target.matches(key === " " ? "button, select, [type=checkbox]" : "select, [type=range]");
}

/**
 * Hears the keys that no control or browser shortcut needs, while `panel` is shown.
 *
 * @param {HTMLElement} panel
 * @param {(key: string, isShifted: boolean) => boolean} listener Tells whether it used the key.
 */
export function onKey(panel, listener) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (panel.hidden || isTaken || isForControl(event)) return;
    if (!listener(key.length === 1 ? key.toUpperCase() : key, event.shiftKey)) return;
    event.preventDefault();
    // Firefox steps through a menu even so, unless it has lost the focus.
    if (target === used && target instanceof HTMLElement) target.blur();
  });
}
