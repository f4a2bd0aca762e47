// Clicks, hovering, taps and swipes on the board.

/** @import { BoardView } from "./board-view.js" */
/** @typedef {[number, number]} Place A column and a row. */

const SHORTEST_SWIPE_PIXELS = 16;

/**
 * A mouse picks at the press. A finger picks once it has swiped, or else when it lifts.
 *
 * @param {BoardView} view
 * @param {(place: Place, swipe: string) => void} pick `swipe` is the blank's step that
 *   takes a tile along with the finger, or "".
 * @param {() => boolean} picksOnHover
 */
export function followPointer(view, pick, picksOnHover) {
  /** @type {{ event: PointerEvent, place: Place | null } | null} A finger that has yet to pick. */
  let touch = null;
  let hovered = "";

  /** @type {(place: Place | null, swipe?: string) => void} */
  const pickAt = (place, swipe = "") => {
    [touch, hovered] = [null, `${place}`];
    if (place) pick(place, swipe);
  };

  view.canvas.addEventListener("pointerdown", (event) => {
    const place = view.placeAt(event);
    if (event.pointerType !== "mouse") touch = { event, place };
    else if (event.button === 0) pickAt(place);
  });
  view.canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") {
      const place = view.placeAt(event);
      if (picksOnHover() && hovered !== `${place}`) pickAt(place);
    } else if (touch?.event.pointerId === event.pointerId) {
      const [across, down] = [
        event.clientX - touch.event.clientX,
        event.clientY - touch.event.clientY,
      ];
      if (Math.hypot(across, down) < SHORTEST_SWIPE_PIXELS) return;
      const isLevel = Math.abs(across) > Math.abs(down);
      pickAt(touch.place, isLevel ? (across > 0 ? "L" : "R") : down > 0 ? "U" : "D");
    }
  });
  view.canvas.addEventListener("pointerup", () => touch && pickAt(touch.place));
  view.canvas.addEventListener("pointercancel", () => (touch = null));
}
