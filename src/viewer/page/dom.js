// Small helpers for the document. Text only ever enters it as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, so that screen readers do not repeat it. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function showBadge(badge, text, tone = "") {
  setText(badge, text);
  badge.dataset.tone = tone;
}

export function showResult(box, headline, detail) {
  setText(box.firstElementChild, headline);
  setText(box.lastElementChild, detail);
}

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Hears the keys that no field or browser shortcut needs, while `panel` is shown. */
export function onKey(panel, listener) {
  addEventListener("keydown", (event) => {
    const isTaken = event.target.matches("input:not([type=checkbox]), select, textarea");
    if (panel.hidden || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    listener(event);
  });
}

export function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Could not copy";
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
}
