// Why stickers make no cube, in terms of colours and places, and which of them to look at.

import { Refusal, call } from "./api.js";
import { COLOURS, FACES, isSolved, painted, stickersOf } from "./cube.js";
import { sentence } from "./dom.js";

/** @typedef {{ reason: string, suspects: number[] }} Fault */

// Each is named clockwise.
const CORNERS = ["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DRB", "DBL"];
/** @type {Record<string, string>} */
const FLAWS = {
  repeated_colour: "has one colour twice",
  opposite_colours: "has colours of opposite faces",
  mirrored: "is mirrored: two of its stickers are swapped",
};
const list = new Intl.ListFormat("en-GB");

/** @type {(cube: string, colour: string) => number[]} */
const placesOf = (cube, colour) =>
  [...cube].flatMap((it, sticker) => (it === colour ? sticker : []));

/** @param {string} cube */
const counts = (cube) => ({
  short: Object.keys(COLOURS).filter((colour) => placesOf(cube, colour).length < 4),
  over: Object.keys(COLOURS).filter((colour) => placesOf(cube, colour).length > 4),
});

/**
 * @param {string} cube
 * @returns {Fault | null}
 */
export function miscount(cube) {
  const { short, over } = counts(cube);
  if (short.length === 0) return null;
  /** @param {string[]} colours */
  const told = (colours) =>
    list.format(colours.map((colour) => `${COLOURS[colour]} (${placesOf(cube, colour).length})`));
  const reason = `Too few ${told(short)}, and too many ${told(over)}: each colour's count must be 4.`;
  return { reason, suspects: [] };
}

/**
 * @param {string} cube
 * @param {AbortSignal} signal
 * @returns {Promise<Refusal | null>}
 */
async function refusalOf(cube, signal) {
  try {
    await call("cube/parse", { cube, as: "facelets" }, signal);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/**
 * If one sticker is misread, it is the one whose repainting makes a cube.
 *
 * @param {string} cube
 * @param {AbortSignal} signal
 */
async function misread(cube, signal) {
  const { short, over } = counts(cube);
  const places = placesOf(cube, over[0]);
  if (over.length > 1 || places.length > 5) return [];
  const refusals = await Promise.all(
    places.map((sticker) => refusalOf(painted(cube, sticker, short[0]), signal)),
  );
  const mending = places.filter((_, index) => !refusals[index]);
  return mending.length > 0 ? mending : places;
}

/**
 * Twisting any corner mends a twist. The likeliest is one that would leave the cube solved.
 *
 * @param {string} cube
 * @param {boolean} isClockwise
 */
function twistedCorner(cube, isClockwise) {
  /** @param {string} corner */
  const untwisted = (corner) =>
    stickersOf(corner).reduce(
      (mended, sticker, at, all) =>
        painted(mended, sticker, cube[all[(at + (isClockwise ? 1 : 2)) % 3]]),
      cube,
    );
  return CORNERS.find((corner) => isSolved(untwisted(corner))) ?? CORNERS[0];
}

/**
 * Rejects if the back end is away, which says nothing about the cube.
 *
 * @param {string} cube
 * @param {AbortSignal} signal
 * @returns {Promise<Fault | null>}
 */
export async function faultOf(cube, signal) {
  const counted = miscount(cube);
  if (counted) return { ...counted, suspects: await misread(cube, signal) };
  const refusal = await refusalOf(cube, signal);
  if (!refusal) return null;
  const { flaw = "", corners = [] } = refusal.body;
  if (flaw.startsWith("twisted")) {
    const isClockwise = flaw === "twisted_clockwise";
    const way = isClockwise ? "anticlockwise" : "clockwise";
    const reason = `A corner is twisted in its place. Twist any one ${way}, such as the one marked.`;
    return { reason, suspects: stickersOf(twistedCorner(cube, isClockwise)) };
  }
  const suspects = corners.flatMap(stickersOf);
  const colours = list.format(suspects.slice(0, 3).map((sticker) => COLOURS[cube[sticker]]));
  const places = corners.map((corner) => [...corner].map((face) => FACES[face].name).join("-"));
  const where = list.format(places).toLowerCase();
  if (flaw === "repeated_corner") {
    return { reason: `The marked corners, at ${where}, are both ${colours}.`, suspects };
  }
  const reason = FLAWS[flaw] && `The marked corner, ${colours} at ${where}, ${FLAWS[flaw]}.`;
  return { reason: reason ?? sentence(refusal.message), suspects };
}
