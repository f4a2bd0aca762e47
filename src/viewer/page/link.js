// The puzzle in the address, after the #, so that a link or a reload restores it.

// Browsers refuse frequent changes to the history.
const SETTLE_MS = 250;
let timer;

export const readLink = () => new URLSearchParams(location.hash.slice(1));

export const linkTo = (fields) => `${location.origin}/#${new URLSearchParams(fields)}`;

/** `fields` is a function, since writing out a large board at every move would be slow. */
export function updateLink(fields) {
  keepLink();
  timer = setTimeout(() => history.replaceState(null, "", linkTo(fields())), SETTLE_MS);
}

/** Drops an update that is still waiting. */
export function keepLink() {
  clearTimeout(timer);
}
