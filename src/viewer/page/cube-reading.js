// From typed text to a cube.

import { Refusal, call } from "./api.js";
import { COLOURS, FACES, fromAnswer } from "./cube.js";

/**
 * Stickers in the usual letters, even if they make no cube: the net can then show what is wrong.
 *
 * @param {string} letters
 */
function asPainted(letters) {
  const colours = Object.keys(COLOURS);
  if (/^[WRGYOB]{24}$/.test(letters)) return letters;
  if (!/^[URFDLB]{24}$/.test(letters)) return null;
  return [...letters].map((face) => colours[Object.keys(FACES).indexOf(face)]).join("");
}

/**
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<{ cube: string, origin: string, text: string }>}
 */
export async function readCube(text, signal) {
  const origin = "Read as 24 stickers.";
  try {
    const answer = await call("cube/parse", { cube: text, as: "facelets" }, signal);
    return { cube: fromAnswer(answer), origin, text };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Face letters with a slip in them are also a scramble, but nobody runs one together.
    // An i is the mark of an anticlockwise turn.
    const letters = text.replaceAll(/[\s,;/|]/g, "").toUpperCase();
    if (/^[A-Z]{20,28}$/.test(letters) && /[A-HJ-Z]{2}/i.test(text)) {
      const cube = asPainted(letters);
      if (cube) return { cube, origin, text };
      throw error;
    }
  }
  const as = /^[URFDLB\s,]+$/.test(text) ? "scramble" : null;
  const answer = await call("cube/parse", { cube: text, as }, signal);
  return {
    text,
    cube: fromAnswer(answer),
    origin: "Read as a scramble, from white up and green in front.",
  };
}
