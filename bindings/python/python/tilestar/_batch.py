"""The functions that label many boards."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tilestar import _boards, _native
from tilestar._boards import Board, Boards
from tilestar._collector import Collector, Progress
from tilestar._results import Solution, solutions_of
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
    integer,
)


def integers_of(chunks: list[bytes]) -> NDArray[np.int64]:
    return np.frombuffer(bytearray().join(chunks), np.int64)


def solve_all(
    boards: Boards,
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
    progress: Progress = False,
) -> list[Solution]:
    """Solve each board, as `solve` does and as fast as `distances`, which explains `boards`.

        >>> [it.moves for it in solve_all([[1, 2, 0, 3], [2, 1, 3, 0]])]
        ['R', None]

    Raises:
        RowError: A board is bad. It is a ValueError, and comes before any search.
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
    given = _boards.many(boards)
    with Collector(_boards.count(given), progress, solutions_of) as rows:
        _native.solve_all(given, settings, rows)
    return rows.result()


def distances(
    boards: Boards,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    costs: Costs | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
    catalogue: Catalogue | None = None,
    algorithm: Algorithm | None = None,
    progress: Progress = False,
    unproved: int | None = None,
) -> NDArray[Any]:
    """Give each board's proved optimal length, or -1 if it is unsolvable.

    With `costs`, the array is one of `float64` and has each board's least cost.

    `boards` is an integer array of the shape (n, cells) or (n, height, width), or a list of boards.
    `unproved`, a number below -1, stands in for a length that there was no time to prove.
    `help(tilestar)` explains the other keywords.

        >>> distances([[1, 2, 0, 3], [2, 1, 3, 0]])
        array([ 1, -1])

    Raises:
        RowError: A board is bad. It is a ValueError, and comes before any search.
        UnprovedError: Time ran out on a board, and `unproved` is not given.
    """
    settings = Settings(
        goal, size, metric, colours, time_limit, threads, None, order, catalogue, algorithm, costs
    )
    if unproved is not None:
        unproved = integer("unproved", unproved, -(2**63), -2)
    given, kind = _boards.many(boards), np.int64 if costs is None else np.float64
    with Collector(_boards.count(given), progress, lambda it: integers_of(it).view(kind)) as rows:
        _native.distances(given, settings, rows, unproved, False)
    return rows.result()


def best_moves(
    boards: Boards,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    costs: Costs | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
    catalogue: Catalogue | None = None,
    algorithm: Algorithm | None = None,
    progress: Progress = False,
    unproved: int | None = None,
) -> NDArray[Any]:
    """Tell which of the blank's moves U, D, L and R begin an optimal solution, in the shape (n, 4).

    A solved or unsolvable board has none. In "mtm" a direction counts if a slide of any length
    does. `boards` is as for `distances`. `unproved` fills the row of a board that there was no time
    to settle: True or False, or a negative number, which makes the array one of `int8`.

        >>> best_moves([[1, 2, 0, 3]])
        array([[False, False, False,  True]])

    Raises:
        RowError: A board is bad. It is a ValueError, and comes before any search.
        UnprovedError: Time ran out on a board, and `unproved` is not given.
    """
    settings = Settings(
        goal, size, metric, colours, time_limit, threads, None, order, catalogue, algorithm, costs
    )
    kind: type = np.bool_
    if unproved is not None and not isinstance(unproved, bool):
        kind, unproved = np.int8, integer("unproved", unproved, -128, -1)

    def flags_of(chunks: list[bytes]) -> NDArray[Any]:
        return np.frombuffer(bytearray().join(chunks), kind).reshape(-1, 4)

    given = _boards.many(boards)
    with Collector(_boards.count(given), progress, flags_of) as rows:
        _native.best_moves(given, settings, rows, unproved)
    return rows.result()


def heuristic(
    boards: Boards,
    name: Literal["pdb", "walking", "linear_conflict", "manhattan", "hamming"] = "pdb",
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    threads: int | None = None,
    catalogue: Catalogue | None = None,
    progress: Progress = False,
    by: Literal["board", "pattern"] = "board",
) -> NDArray[np.int64]:
    """Give a lower bound on each board's length in single-tile moves, with no search.

    Only "pdb" and "walking" need tables. "pdb" serves up to 64 cells, and gives -1 for an
    unsolvable board. "walking" serves sides of up to 5. `boards` is as for `distances`.

    With `by="pattern"`, "pdb" gives the shape (n, patterns) on up to 25 cells: the moves that each
    pattern of the catalogue needs for its own tiles. The first partition's patterns come first.

        >>> heuristic(["8 6 7/2 5 4/3 0 1"], "manhattan")
        array([21])

    Raises:
        RowError: A board is bad, or too large for the tables. It is a ValueError.
    """
    if by != "board" and (by, name) != ("pattern", "pdb"):
        raise ValueError(f'by: expected "board", or "pattern" with the name "pdb", not {by!r}')
    settings = Settings(goal, size, threads=threads, order=order, catalogue=catalogue)
    given = _boards.many(boards)
    with Collector(
        _boards.count(given), progress, integers_of if by == "board" else _table_of
    ) as rows:
        if by == "board":
            _native.heuristic(given, settings, rows, name)
        else:
            _native.pattern_values(given, settings, rows)
    return rows.result()


def _table_of(chunks: list[bytes]) -> NDArray[np.int64]:
    """Each row begins with its width."""
    numbers = integers_of(chunks)
    return numbers.reshape(-1, 1 + (numbers[0] if len(numbers) else 0))[:, 1:].copy()
