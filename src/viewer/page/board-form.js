// The fields that choose a board and its rules.

import { Board } from "./board.js";
import { BoardView } from "./board-view.js";
import { rulesOf } from "./board-reading.js";
import { Draft, byId, counted, find, input, select, setText } from "./dom.js";
import { remember } from "./storage.js";

/** @import { Puzzle } from "./api.js" */
/** @import { Rules } from "./board-reading.js" */

/** The distances of an easy, a medium and a hard shuffle, on boards of up to so many cells. */
const LEVELS = [
  { cells: 4, easy: 2, medium: 4, hard: 6 },
  { cells: 6, easy: 5, medium: 10, hard: 18 },
  { cells: 10, easy: 8, medium: 16, hard: 26 },
  { cells: Infinity, easy: 10, medium: 24, hard: 40 },
];
/** Multi-tile moves and colours bring all boards nearer, and make a distance harder to prove. */
const LEVELS_UNDER_OTHER_RULES = [
  { cells: 4, easy: 1, medium: 2, hard: 2 },
  { cells: 6, easy: 3, medium: 5, hard: 7 },
  { cells: 10, easy: 4, medium: 8, hard: 11 },
  { cells: 16, easy: 6, medium: 11, hard: 16 },
  { cells: Infinity, easy: 5, medium: 7, hard: 9 },
];
const LEVEL_NAMES = /** @type {const} */ ([
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
]);
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const error = byId("board-error");
export const draft = new Draft(
  find(document, "#board-text", HTMLTextAreaElement),
  byId("board-load"),
  error,
);
const preview = new BoardView(find(document, "#goal-board", HTMLCanvasElement), "Goal");

/** @type {Board | null} The goal of the puzzle that the fields were last filled from. */
let goal = null;

/** How often the user has changed a rule. */
export let ruleEdits = 0;

export const shape = () => ({
  width: input("width").valueAsNumber,
  height: input("height").valueAsNumber,
});

export const size = () => `${input("width").value}x${input("height").value}`;

/** @param {"goal" | "colours"} name */
const chosen = (name) =>
  select(name).value === "custom" ? input(`${name}-text`).value : select(name).value || null;

/**
 * A goal or colours that were written out for the board on show do not outlive its size.
 *
 * @param {string} newSize
 * @returns {Rules}
 */
export function rulesFor(newSize) {
  /** @param {"goal" | "colours"} name */
  const kept = (name) => {
    const isOfOldBoard = select(name).value === "custom" && chosen(name) === goal?.puzzle[name];
    return isOfOldBoard && goal?.puzzle.size !== newSize ? null : chosen(name);
  };
  const metric = select("board-metric").value;
  return { goal: kept("goal") ?? "last", metric, colours: kept("colours") };
}

/** @param {Puzzle} puzzle */
export const hasRulesOf = (puzzle) =>
  JSON.stringify(rulesFor(puzzle.size)) === JSON.stringify(rulesOf(puzzle));

function levels() {
  const { width, height } = shape();
  const isPlain = select("board-metric").value === "stm" && !select("colours").value;
  const all = isPlain ? LEVELS : LEVELS_UNDER_OTHER_RULES;
  return all.find(({ cells }) => width * height <= cells) ?? all[0];
}

/** How far from the goal to shuffle, or null for any board. */
export function distance() {
  const { value } = select("difficulty");
  const level = LEVEL_NAMES.find(([name]) => name === value);
  if (level) return levels()[level[0]];
  return value === "exact" ? input("distance").valueAsNumber : null;
}

/** What is wrong with the numbers that a shuffle needs, or "". */
export function shuffleFault() {
  if (!input("width").validity.valid || !input("height").validity.valid) {
    return "Width and Height are whole numbers from 2 to 100";
  }
  const isBad = select("difficulty").value === "exact" && !input("distance").validity.valid;
  return isBad ? "the number of moves is a whole number from 1 to 9,999" : "";
}

function showChoices() {
  for (const name of ["goal", "colours"]) {
    byId(`${name}-label`).hidden = select(name).value !== "custom";
  }
  byId("distance-label").hidden = select("difficulty").value !== "exact";
  for (const [name, label] of LEVEL_NAMES) {
    const option = find(select("difficulty"), `[value=${name}]`, HTMLOptionElement);
    setText(option, `${label}: ${counted(levels()[name], "move")}`);
  }
}

/** @param {Puzzle} puzzle */
export function fillSize({ width, height }) {
  input("width").value = `${width}`;
  input("height").value = `${height}`;
  showChoices();
}

/** @param {Puzzle} puzzle */
export function fillRules(puzzle) {
  const board = (goal = new Board({ ...puzzle, tiles: puzzle.goal_tiles }));
  // A custom goal or colouring starts from the present one, which also shows how to write it.
  const letters = board.colours.map((colour, cell) =>
    cell === board.blank ? "." : LETTERS[colour % LETTERS.length],
  );
  const examples = {
    goal: board.rows().join("/"),
    colours: board.rows(letters).join("/").replaceAll(" ", ""),
  };
  for (const name of /** @type {const} */ (["goal", "colours"])) {
    const value = puzzle[name] ?? "";
    const isNamed = [...select(name).options].some((option) => option.value === value);
    select(name).value = isNamed ? value : "custom";
    input(`${name}-text`).value = isNamed ? examples[name] : value;
  }
  select("board-metric").value = puzzle.metric ?? "stm";
  preview.show(board);
  showChoices();
}

/** @param {{ rules: () => void, size: () => void, difficulty: () => void }} onChange */
export function listen(onChange) {
  byId("board-form").addEventListener("change", ({ target }) => {
    showChoices();
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    const { id, value } = target;
    if (value === "custom") input(`${id}-text`).focus();
    else if (id === "width" || id === "height") onChange.size();
    else if (id === "difficulty" || id === "distance") onChange.difficulty();
    else {
      ruleEdits++;
      onChange.rules();
    }
  });
}

remember(select("difficulty"));
remember(input("distance"));
showChoices();
