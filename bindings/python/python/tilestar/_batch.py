"""The functions that take or give arrays of many boards."""

import sys
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tilestar import _boards, _native
from tilestar._boards import Board, Boards
from tilestar._settings import Metric, Order, Settings, Size, Time, integer, seed_of

_LONGEST_WALK = 10_000_000


def distances(
    boards: Boards,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
    unproved: int | None = None,
) -> NDArray[np.int64]:
    """Give each board's proved optimal length, or -1 if it is unsolvable.

    `boards` is an integer array of the shape (n, cells) or (n, height, width), or a list of boards.
    `unproved`, a number below -1, stands in for a length that there was no time to prove.
    `help(tilestar)` explains the other keywords.

        >>> distances([[1, 2, 0, 3], [2, 1, 3, 0]])
        array([ 1, -1])

    Raises:
        RowError: A board is bad. It is a ValueError, and comes before any search.
        UnprovedError: Time ran out on a board, and `unproved` is not given.
    """
    settings = Settings(goal, size, metric, colours, time_limit, threads, order=order)
    if unproved is not None:
        unproved = integer("unproved", unproved, -(2**63), -2)
    lengths = _native.distances(_boards.many(boards), settings, unproved)
    return np.frombuffer(lengths, np.int64).copy()


def best_moves(
    boards: Boards,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Tell which of the blank's moves U, D, L and R begin an optimal solution, in the shape (n, 4).

    A solved or unsolvable board has none. In "mtm" a direction counts if a slide of any length
    does. `boards` is as for `distances`.

        >>> best_moves([[1, 2, 0, 3]])
        array([[False, False, False,  True]])

    Raises:
        RowError: A board is bad. It is a ValueError, and comes before any search.
        UnprovedError: Time ran out on a board.
    """
    settings = Settings(goal, size, metric, colours, time_limit, threads, order=order)
    moves = _native.best_moves(_boards.many(boards), settings)
    return np.frombuffer(moves, np.bool_).reshape(-1, 4).copy()


def heuristic(
    boards: Boards,
    name: Literal["pdb", "walking", "linear_conflict", "manhattan", "hamming"] = "pdb",
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Give a lower bound on each board's length in single-tile moves, with no search.

    Only "pdb" and "walking" need tables. "pdb" serves up to 64 cells, and gives -1 for an
    unsolvable board. "walking" serves sides of up to 5.
    `boards` is as for `distances`.

        >>> heuristic(["8 6 7/2 5 4/3 0 1"], "manhattan")
        array([21])

    Raises:
        RowError: A board is bad, or too large for the tables. It is a ValueError.
    """
    settings = Settings(goal, size, threads=threads, order=order)
    values = _native.heuristic(_boards.many(boards), name, settings)
    return np.frombuffer(values, np.int64).copy()


def random(
    size: Size,
    count: int = 1,
    *,
    seed: int | None = None,
    distance: int | None = None,
    walk: int | None = None,
    goal: Board | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
    dtype: DTypeLike = np.int64,
) -> NDArray[np.integer[Any]]:
    """Draw boards that reach the goal, in the shape (count, height, width).

    They are uniform over all such boards, unless `distance` or `walk` is given.

    Args:
        size: "WxH", width first.
        count: How many.
        seed: The same seed gives the same boards, here and on the command line.
        distance: Each board's optimal length is proved to be this.
        walk: Each board is this many random moves from the goal, none undoing the last.
        goal: As for `solve`.
        metric: What `distance` and `walk` count.
        colours: Those of the goal that `distance` is measured to.
        time_limit: How long `distance` may search for the next board. By default 10 seconds.
        threads: For that search.
        dtype: Any integer type that holds the tiles.

    Raises:
        ValueError: A keyword is bad, or no board is that far from the goal.
        UnprovedError: No board at `distance` was found in the time.
    """
    kind: np.dtype[Any] = np.dtype(dtype)
    if kind.kind not in "iu":
        raise TypeError(f"dtype: expected an integer type, not {kind}")
    height, width, tiles = _native.random(
        integer("count", count, 0, sys.maxsize),
        seed_of(seed),
        None if distance is None else integer("distance", distance, 0, 2**32 - 1),
        None if walk is None else integer("walk", walk, 0, _LONGEST_WALK),
        Settings(goal, size, metric, colours, time_limit, threads),
    )
    if height * width - 1 > np.iinfo(kind.type).max:
        raise ValueError(f"dtype: {kind} cannot hold tile {height * width - 1}")
    return np.frombuffer(tiles, np.uint16).reshape(-1, height, width).astype(kind)
