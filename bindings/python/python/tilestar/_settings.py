"""Putting keywords in the forms that the native module takes."""

import json
import math
import os
import secrets
from collections.abc import Sequence
from datetime import timedelta
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilestar._boards import Board, tiles_of

Algorithm: TypeAlias = Literal["auto", "ida", "astar", "bfs", "bidirectional"]
Catalogue: TypeAlias = str | os.PathLike[str]
Costs: TypeAlias = str | Sequence[float] | NDArray[Any]
Metric: TypeAlias = Literal["stm", "mtm"]
Notation: TypeAlias = Literal["blank", "tile", "numbers"]
Order: TypeAlias = Literal["rows", "columns", "positions"]
Size: TypeAlias = str | int
Time: TypeAlias = float | str | timedelta

_MOST_THREADS = 4096


class Settings:
    """The keywords that the functions share, as the options of the JSON API."""

    def __init__(
        self,
        goal: Board | None = None,
        size: Size | None = None,
        metric: str | None = None,
        colours: str | None = None,
        time_limit: Time | None = None,
        threads: int | None = None,
        notation: str | None = None,
        order: str | None = None,
        catalogue: Catalogue | None = None,
        algorithm: str | None = None,
        costs: Costs | None = None,
    ) -> None:
        options = {
            "goal": goal if goal is None or isinstance(goal, str) else _goal(goal),
            "size": None if size is None else _size(size),
            "order": _text("order", order),
            "metric": _text("metric", metric),
            "colours": _text("colours", colours),
            "costs": costs if costs is None or isinstance(costs, str) else _costs(costs),
            "notation": _text("notation", notation),
            "algorithm": _text("algorithm", algorithm),
            "time_limit": None if time_limit is None else _time(time_limit),
        }
        self.json = json.dumps(options)
        self.catalogue = None if catalogue is None else os.fsdecode(catalogue)
        self.threads = None if threads is None else integer("threads", threads, 1, _MOST_THREADS)


def integer(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name}: expected an integer, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name}: expected an integer from {least} to {most}, not {value}")
    return int(value)


def seed_of(seed: int | None) -> int:
    # Forked workers would all draw the same boards from a generator that they had inherited.
    return secrets.randbits(64) if seed is None else integer("seed", seed, 0, 2**64 - 1)


def _text(name: str, value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"{name}: expected text, not {value!r}")


def _goal(goal: object) -> str:
    try:
        tiles = tiles_of(goal)
    except (TypeError, ValueError) as error:
        raise type(error)(f"goal: {error}") from None
    if not np.array_equal(np.sort(tiles, axis=None), np.arange(tiles.size)):
        raise ValueError(f"goal: expected each number from 0 to {tiles.size - 1} once")
    return json.dumps(tiles.tolist())


def _costs(costs: Any) -> str:
    # A set or a dictionary would give its keys, in an order that is not the tiles'.
    is_list = isinstance(costs, Sequence) or hasattr(costs, "__array__")
    if not is_list or np.ndim(costs) != 1 or not all(isinstance(it, Real) for it in costs):
        raise TypeError(f"costs: expected a name, or a number for each tile, not {costs!r}")
    return repr([float(it) for it in costs])


def _size(size: object) -> str:
    # A pair is refused: Tilestar puts the width first and numpy the height.
    if isinstance(size, str | Integral):
        return str(size)
    raise TypeError(f'size: expected text such as "4x3", width first, not {size!r}')


def _time(time: object) -> str:
    if isinstance(time, timedelta):
        time = time.total_seconds()
    if isinstance(time, str):
        return time
    if isinstance(time, bool) or not isinstance(time, Real):
        raise TypeError(f"time_limit: expected seconds, a timedelta or text, not {time!r}")
    seconds = float(time)
    return "none" if seconds == math.inf else f"{seconds:.9f}s"
