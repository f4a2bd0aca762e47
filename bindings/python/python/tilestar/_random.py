"""Drawing boards."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tilestar import _native
from tilestar._boards import Board
from tilestar._collector import Collector, Progress
from tilestar._settings import Metric, Settings, Size, Time, integer, seed_of

_LONGEST_WALK = 10_000_000


def random(
    size: Size,
    count: int = 1,
    *,
    seed: int | None = None,
    distance: int | tuple[int, int] | None = None,
    walk: int | None = None,
    goal: Board | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    time_limit: Time | None = None,
    threads: int | None = None,
    dtype: DTypeLike = np.int64,
    progress: Progress = False,
) -> NDArray[np.integer[Any]]:
    """Draw boards that reach the goal, in the shape (count, height, width).

    They are uniform over all such boards, unless `distance` or `walk` is given.

    Args:
        size: "WxH", width first.
        count: How many.
        seed: The same seed gives the same boards, here and on the command line.
        distance: Each board's optimal length is proved to be this, or is drawn evenly from this
            range, with both of its ends.
        walk: Each board is this many random moves from the goal, none undoing the last.
        goal: As for `solve`.
        metric: What `distance` and `walk` count.
        colours: Those of the goal that `distance` is measured to.
        time_limit: How long `distance` may search for the next board. By default 10 seconds.
        threads: For that search.
        dtype: Any integer type that holds the tiles.
        progress: As for `distances`.

    Raises:
        ValueError: A keyword is bad, or no board is that far from the goal.
        UnprovedError: No board at `distance` was found in the time.
    """
    kind: np.dtype[Any] = np.dtype(dtype)
    if kind.kind not in "iu":
        raise TypeError(f"dtype: expected an integer type, not {kind}")
    count = integer("count", count, 0, sys.maxsize)
    seed, distances = seed_of(seed), None if distance is None else _range(distance)
    walk = None if walk is None else integer("walk", walk, 0, _LONGEST_WALK)
    settings = Settings(goal, size, metric, colours, time_limit, threads)
    height, width = _native.random_shape(settings)
    if height * width - 1 > np.iinfo(kind.type).max:
        raise ValueError(f"dtype: {kind} cannot hold tile {height * width - 1}")
    try:
        boards = np.empty((count, height, width), kind)
    except (MemoryError, ValueError):
        raise MemoryError(f"no room for {count} boards of {width}x{height}") from None

    def boards_of(chunks: list[bytes]) -> NDArray[np.integer[Any]]:
        drawn = np.frombuffer(b"".join(chunks), np.uint16).reshape(-1, height, width)
        boards[: len(drawn)] = drawn
        return boards[: len(drawn)]

    with Collector(count, progress, boards_of) as rows:
        _native.random(count, seed, distances, walk, settings, rows)
    return rows.result()


def _range(distance: object) -> tuple[int, int]:
    ends = distance if isinstance(distance, Sequence) and len(distance) == 2 else [distance] * 2
    least, most = (integer("distance", end, 0, 2**32 - 1) for end in ends)
    return least, most
