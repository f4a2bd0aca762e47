"""Playing and judging the moves that a model chooses for many boards."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilestar import _boards, _native
from tilestar._batch import integers_of
from tilestar._boards import Board, Boards
from tilestar._collector import Collector, Progress
from tilestar._moves import Moves, moves_of
from tilestar._settings import Algorithm, Catalogue, Metric, Notation, Order, Settings, Size, Time

_UNPROVED = -2


def step(
    boards: ArrayLike, actions: ArrayLike, *, size: Size | None = None
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Play one action on each board, and give the boards after it and whether it was legal.

    `boards` is an integer array of the shape (n, cells) or (n, height, width), and the result has
    its shape and type. Actions 0 to 3 are the blank's U, D, L and R. There is one for each board,
    or one for all. An illegal one leaves its board as it is.

        >>> step([[1, 2, 0, 3], [1, 2, 0, 3]], [3, 1])
        (array([[1, 2, 3, 0],
               [1, 2, 0, 3]]), array([ True, False]))

    Raises:
        RowError: A board is bad, or an action is not from 0 to 3. It is a ValueError.
    """
    given, chosen = _boards.array_of(boards), np.asarray(actions)
    if chosen.dtype.kind not in "iu" and chosen.size:
        raise TypeError(f"actions: expected integers, not {chosen.dtype}")
    count, cells = len(given), math.prod(given.shape[1:])
    if chosen.shape not in ((), (count,)):
        raise ValueError(f"actions: expected one for each of {count} boards, not {chosen.shape}")
    if cells - 1 > np.iinfo(given.dtype).max:
        raise ValueError(f"{given.dtype} cannot hold tile {cells - 1}")
    given = np.require(given, given.dtype.newbyteorder("="), ["C", "A"])
    after, legal = np.empty_like(given), np.empty(count, np.bool_)
    # Negative numbers become large ones, which are out of range too.
    source, target = (it.reshape(count, cells).view(f"u{it.itemsize}") for it in (given, after))
    chosen = np.require(np.broadcast_to(chosen, count), np.int64, ["C", "A"])
    width = given.shape[2] if given.ndim == 3 else None
    _native.step(source, width, chosen, target, legal, Settings(size=size))
    return after, legal


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How good the solutions of many boards are. Each array has an item for each board.

    Attributes:
        solved: Whether the solution is legal and ends on the goal.
        length: Its length if so, and else -1.
        optimal_length: The proved distance. It is -1 for a bad or unsolvable board, and -2 where
            there was no time for a proof.
        gap: `length` less `optimal_length`, or NaN where either is missing.
        errors: Why each row that is not solved is not, by its index.
    """

    solved: NDArray[np.bool_]
    length: NDArray[np.int64]
    optimal_length: NDArray[np.int64]
    gap: NDArray[np.float64]
    errors: dict[int, str]

    def __repr__(self) -> str:
        gaps = self.gap[~np.isnan(self.gap)]
        mean = f", {(gaps == 0).sum()} optimally, mean gap {gaps.mean():.2f}" if len(gaps) else ""
        return f"<Evaluation: {self.solved.sum()} of {len(self.solved)} solved{mean}>"


def evaluate(
    boards: Boards,
    solutions: Iterable[Moves] | NDArray[Any],
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    notation: Notation = "blank",
    time_limit: Time | None = None,
    threads: int | None = None,
    catalogue: Catalogue | None = None,
    algorithm: Algorithm | None = None,
    progress: Progress = False,
) -> Evaluation:
    """Score a solution for each board against the optimum.

    `boards` is as for `distances`. A solution is text, or actions as for `step`, which may be
    padded with -1 at their end. A bad board or an illegal move counts as unsolved, and is named in
    `errors`.

        >>> report = evaluate([[1, 2, 0, 3]] * 3, ["R", [0, 1, 3], "D"])
        >>> report.gap, report.errors
        (array([ 0.,  2., nan]), {2: 'row 2: move 1: D takes the blank off the board'})

    Raises:
        ValueError: A keyword is bad, or there are not as many solutions as boards.
    """
    settings = Settings(
        goal, size, metric, colours, time_limit, threads, notation, order, catalogue, algorithm
    )
    given, (texts, unreadable) = _boards.many(boards), _texts(solutions, notation)
    if len(texts) != _boards.count(given):
        raise ValueError(f"there are {_boards.count(given)} boards and {len(texts)} solutions")
    lengths, errors = integers_of([]), unreadable

    def report_of(chunks: list[bytes]) -> Evaluation:
        optimal = integers_of(chunks)
        length = lengths[: len(optimal)]
        gap = np.where((length >= 0) & (optimal >= 0), length - optimal, np.nan)
        finished = {row: error for row, error in errors.items() if row < len(optimal)}
        return Evaluation(length >= 0, length, optimal, gap, finished)

    with Collector(len(texts), progress, report_of) as rows:
        replayed, faults = _native.replay_all(given, texts, settings)
        lengths, errors = integers_of([replayed]), dict(faults) | unreadable
        _native.distances(given, settings, rows, _UNPROVED, True)
    return rows.result()


def _texts(solutions: Iterable[Moves], notation: str) -> tuple[list[str], dict[int, str]]:
    """The solutions as text, and the fault of each that has none."""
    if isinstance(solutions, str):
        raise TypeError("expected a list of solutions, not str")
    texts, errors = [], {}
    for row, moves in enumerate(solutions):
        try:
            texts.append(moves_of(moves, notation))
        except (TypeError, ValueError) as error:
            texts.append("?")
            cause = error if isinstance(error, ValueError) else "expected text or a list of actions"
            errors[row] = f"row {row}: {cause}"
    return texts, errors
