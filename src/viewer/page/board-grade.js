// The grade of a finished game: each move that lost ground, as a button that goes to it.

import { Board } from "./board.js";
import { gradeSummary, movesIn } from "./board-words.js";
import { byId, counted, element, setText } from "./dom.js";
import { startsOf } from "./game.js";

/** @import { Grade } from "./api.js" */
/** @import { Game } from "./game.js" */

const MOST_LISTED = 200;

/** @type {Grade | null | undefined} */
let listed;

/**
 * @param {Game | null} game
 * @param {(position: number) => void} review
 */
export function drawGrade(game, review) {
  const { grade, line } = game?.finish ?? {};
  byId("grade").hidden = !grade;
  if (grade === listed) return;
  listed = grade;
  if (!game || !grade || !line) return;
  const { mistakes, ungraded } = grade;
  const notes = [
    `You took ${movesIn(game, line.moves)}.`,
    gradeSummary(grade),
    mistakes.length > 0 ? `${counted(mistakes.length, "move")} lost ground.` : "",
    mistakes.length > MOST_LISTED ? `The first ${MOST_LISTED} are listed.` : "",
    ungraded > 0 ? `There was no time to grade the first ${counted(ungraded, "move")}.` : "",
  ];
  setText(byId("grade-summary"), notes.filter(Boolean).join(" "));
  const board = new Board(game.puzzle);
  const items = mistakes.slice(0, MOST_LISTED).map(({ move, played, better, lost }) => {
    board.goTo(line.moves.slice(0, startsOf(game, line)[move - 1]));
    const advice = better ? `better ${board.describe(better)}` : "already solved";
    const parts = [`Move ${move}`, `${board.describe(played)}; ${advice}`, `+${lost}`];
    const spans = parts.map((part) => element("span", {}, part));
    return element("li", {}, element("button", { onclick: () => review(move - 1) }, ...spans));
  });
  byId("mistakes").replaceChildren(...items);
}
