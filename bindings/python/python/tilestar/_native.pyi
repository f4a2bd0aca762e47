from collections.abc import Sequence
from typing import Final

from tilestar._boards import Packed
from tilestar._settings import Settings

__all__ = [
    "VERSION",
    "answer",
    "best_moves",
    "cube_random",
    "cube_solve",
    "cube_turn",
    "distances",
    "heuristic",
    "random",
]

VERSION: Final[str]

def answer(route: str, board: str | Packed, moves: str, settings: Settings) -> str: ...
def distances(
    boards: Sequence[str | Packed], settings: Settings, unproved: int | None
) -> bytes: ...
def best_moves(boards: Sequence[str | Packed], settings: Settings) -> bytes: ...
def heuristic(boards: Sequence[str | Packed], name: str, settings: Settings) -> bytes: ...
def random(
    count: int, seed: int, distance: int | None, walk: int | None, settings: Settings
) -> tuple[int, int, bytes]: ...
def cube_solve(cube: str, form: str | None, metric: str) -> str: ...
def cube_turn(cube: str, form: str | None, moves: str) -> str: ...
def cube_random(seed: int) -> str: ...
