from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tilestar._boards import Given
from tilestar._collector import Collector
from tilestar._settings import Settings

VERSION: Final[str]

def answer(route: str, board: Given, moves: str, settings: Settings) -> str: ...
def solve_all(boards: Sequence[Given], settings: Settings, collector: Collector[Any]) -> None: ...
def distances(
    boards: Sequence[Given],
    settings: Settings,
    collector: Collector[Any],
    unproved: int | None,
    skips_bad: bool,
) -> None: ...
def best_moves(
    boards: Sequence[Given], settings: Settings, collector: Collector[Any], unproved: int | None
) -> None: ...
def heuristic(
    boards: Sequence[Given], settings: Settings, collector: Collector[Any], name: str
) -> None: ...
def pattern_values(
    boards: Sequence[Given], settings: Settings, collector: Collector[Any]
) -> None: ...
def replay_all(
    boards: Sequence[Given], solutions: Sequence[str], settings: Settings
) -> tuple[bytes, list[tuple[int, str]]]: ...
def step(
    boards: NDArray[Any],
    width: int | None,
    actions: NDArray[np.int64],
    after: NDArray[Any],
    legal: NDArray[np.bool_],
    settings: Settings,
) -> None: ...
def random(
    count: int,
    seed: int,
    distances: tuple[int, int] | None,
    walk: int | None,
    settings: Settings,
    collector: Collector[Any],
) -> None: ...
def random_shape(settings: Settings) -> tuple[int, int]: ...
def cube_solve(cube: str, form: str | None, metric: str) -> str: ...
def cube_turn(cube: str, form: str | None, moves: str) -> str: ...
def cube_random(seed: int) -> str: ...
def run_tilestar(arguments: Sequence[str]) -> int: ...
def run_pdbgen(arguments: Sequence[str]) -> int: ...
