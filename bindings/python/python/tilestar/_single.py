"""The functions for one board."""

import json

from tilestar import _boards, _native
from tilestar._boards import Board
from tilestar._results import Grade, Hint, Solution, from_reply
from tilestar._settings import Metric, Moves, Notation, Order, Settings, Size, Time, moves_of


def solve(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    notation: Notation = "blank",
    time_limit: Time | None = None,
    threads: int | None = None,
) -> Solution:
    """Find a shortest solution, or the best that the time allows: `optimal` tells which.

    An unsolvable board is a result, not an error. `help(tilestar)` explains the keywords.

        >>> solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]]).moves
        'RR'

    Raises:
        ValueError: The board or a keyword is bad.
    """
    settings = Settings(goal, size, metric, colours, time_limit, threads, notation, order=order)
    reply = _native.answer("solve", _boards.one(board), "", settings)
    return from_reply(Solution, json.loads(reply))


def hint(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    notation: Notation = "blank",
    time_limit: Time | None = None,
    threads: int | None = None,
) -> Hint:
    """Solve a board, and find every first move that keeps a solution optimal.

        >>> hint("1 2 3/4 0 5/7 8 6").first_moves
        ('R',)

    Raises:
        ValueError: The board or a keyword is bad.
    """
    settings = Settings(goal, size, metric, colours, time_limit, threads, notation, order=order)
    reply = _native.answer("hint", _boards.one(board), "", settings)
    return from_reply(Hint, json.loads(reply))


def grade(
    board: Board,
    moves: Moves,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    notation: Notation = "blank",
    time_limit: Time | None = None,
    threads: int | None = None,
) -> Grade:
    """Name each move of a solution that lost ground, and a better one.

    `time_limit` is for the whole grading, and is 10 seconds by default on any shape.

        >>> grade("1 2 3/4 5 6/7 0 8", "LRR").mistakes
        (Mistake(move=1, played='L', better='R', lost=2),)

    Raises:
        ValueError: The board or a keyword is bad, or the moves do not solve the board.
    """
    settings = Settings(goal, size, metric, colours, time_limit, threads, notation, order=order)
    reply = _native.answer("grade", _boards.one(board), moves_of(moves), settings)
    return from_reply(Grade, json.loads(reply))
