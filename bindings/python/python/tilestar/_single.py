"""The functions for one board."""

import json
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from tilestar import _boards, _native
from tilestar._boards import Board
from tilestar._moves import Moves, moves_of
from tilestar._results import Grade, Hint, Solution, from_reply
from tilestar._settings import (
    Algorithm,
    Catalogue,
    Costs,
    Metric,
    Notation,
    Order,
    Settings,
    Size,
    Time,
)


def solve(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    costs: Costs | None = None,
    notation: Notation = "blank",
    time_limit: Time | None = None,
    threads: int | None = None,
    catalogue: Catalogue | None = None,
    algorithm: Algorithm | None = None,
) -> Solution:
    """Find a shortest solution, or the best that the time allows: `optimal` tells which.

    An unsolvable board is a result, not an error. `help(tilestar)` explains the keywords.

        >>> solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]]).moves
        'RR'

    Raises:
        ValueError: The board or a keyword is bad.
    """
    settings = Settings(
        goal,
        size,
        metric,
        colours,
        time_limit,
        threads,
        notation,
        order,
        catalogue,
        algorithm,
        costs,
    )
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
    costs: Costs | None = None,
    notation: Notation = "blank",
    time_limit: Time | None = None,
    threads: int | None = None,
    catalogue: Catalogue | None = None,
    algorithm: Algorithm | None = None,
) -> Hint:
    """Solve a board, and find every first move that keeps a solution optimal.

        >>> hint("1 2 3/4 0 5/7 8 6").first_moves
        ('R',)

    Raises:
        ValueError: The board or a keyword is bad.
    """
    settings = Settings(
        goal,
        size,
        metric,
        colours,
        time_limit,
        threads,
        notation,
        order,
        catalogue,
        algorithm,
        costs,
    )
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
    notation: Notation | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
    catalogue: Catalogue | None = None,
    algorithm: Algorithm | None = None,
) -> Grade:
    """Name each move of a solution that lost ground, and a better one.

    Without a `notation`, the moves are in the one that makes them a solution, as slidysim's "L2U".
    `time_limit` is for the whole grading, and is 10 seconds by default on any shape.

        >>> grade("1 2 3/4 5 6/7 0 8", "LRR").mistakes
        (Mistake(move=1, played='L', better='R', lost=2),)

    Raises:
        ValueError: The board or a keyword is bad, or the moves do not solve the board.
    """
    settings = Settings(
        goal, size, metric, colours, time_limit, threads, notation, order, catalogue, algorithm
    )
    reply = _native.answer("grade", _boards.one(board), moves_of(moves, notation), settings)
    return from_reply(Grade, json.loads(reply))


def verify(
    board: Board,
    moves: Moves,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    costs: Costs | None = None,
    notation: Notation = "blank",
) -> bool:
    """Tell whether the moves are legal and end on the goal.

        >>> verify("1 2 3/4 5 6/0 7 8", "RR"), verify("1 2 3/4 5 6/0 7 8", [3, 3, 3])
        (True, False)

    Raises:
        ValueError: The board or a keyword is bad, or the moves cannot be read.
    """
    settings = Settings(goal, size, metric, colours, notation=notation, order=order, costs=costs)
    reply = _native.answer("verify", _boards.one(board), moves_of(moves, notation), settings)
    return bool(json.loads(reply)["solved"])


@overload
def apply(  # type: ignore[overload-overlap]
    board: str, moves: Moves, *, size: Size | None = None, notation: Notation = "blank"
) -> str: ...
@overload
def apply(
    board: Board, moves: Moves, *, size: Size | None = None, notation: Notation = "blank"
) -> NDArray[Any]: ...
def apply(
    board: Board, moves: Moves, *, size: Size | None = None, notation: Notation = "blank"
) -> str | NDArray[Any]:
    """Give the board after the moves: text for text, and else an array of the board's own shape.

        >>> apply("1 2 3/4 5 6/0 7 8", "RU")
        '1 2 3/4 0 6/7 5 8'

    Raises:
        ValueError: The board is bad, or a move cannot be played. The message names it.
    """
    settings = Settings(size=size, notation=notation)
    reply = json.loads(
        _native.answer("apply", _boards.one(board), moves_of(moves, notation), settings)
    )
    if isinstance(board, str):
        return str(reply["board"])
    given = _boards.tiles_of(board)
    return np.array(reply["tiles"], given.dtype).reshape(given.shape)
