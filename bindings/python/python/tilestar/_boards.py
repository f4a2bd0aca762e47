"""Putting boards in the forms that the native module takes, which then checks their tiles."""

import math
import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Board: TypeAlias = str | ArrayLike | Sequence[int | None] | Sequence[Sequence[int | None]]
Boards: TypeAlias = ArrayLike | Iterable[Board]


@dataclass(frozen=True)
class Packed:
    """Boards of one shape, row by row, as little-endian integers."""

    data: bytes
    item_size: int
    is_signed: bool
    boards: int
    cells: int
    width: int | None


@dataclass(frozen=True)
class Bad:
    """A row that is no board."""

    reason: str


Given: TypeAlias = str | Packed | Bad


def _pack(boards: NDArray[Any]) -> Packed:
    return Packed(
        data=boards.astype(boards.dtype.newbyteorder("<"), copy=False).tobytes(order="C"),
        item_size=boards.dtype.itemsize,
        is_signed=boards.dtype.kind == "i",
        boards=len(boards),
        cells=math.prod(boards.shape[1:]),
        width=boards.shape[2] if boards.ndim == 3 else None,
    )


def _integers(values: object) -> NDArray[Any] | None:
    """The values as an array, unless they are ragged, or text or other objects."""
    if np.ma.is_masked(values):
        raise ValueError("some of the tiles are masked")
    with suppress(ValueError):
        array = np.asarray(values)
        if array.dtype.kind in "iu":
            return array
        if hasattr(values, "__array__") and array.dtype.kind not in "OUT":
            raise TypeError(f"expected an array of integers, not of {array.dtype}")
    return None


def _tile(value: Any) -> int:
    if value is None:
        return 0
    if isinstance(value, Sequence | np.ndarray) and not isinstance(value, str):
        raise ValueError("the rows of the board differ in length")
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ValueError(f"{value!r} is not a tile: expected an integer")
    if not 0 <= value <= np.iinfo(np.int64).max:
        raise ValueError(f"tile {value} is out of range")
    return operator.index(value)


def tiles_of(board: object) -> NDArray[Any]:
    """One board's numbers, flat or in rows."""
    tiles = _integers(board)
    if tiles is None:
        tiles = np.array(board, dtype=object)
        if tiles.ndim > 0:
            tiles = np.array([_tile(it) for it in tiles.flat], np.int64).reshape(tiles.shape)
    if tiles.ndim == 0:
        raise TypeError(f"expected a board as text, a list or an array, not {board!r}")
    if tiles.ndim > 2:
        raise ValueError(f"expected one board, flat or in rows, not the shape {tiles.shape}")
    return tiles


def one(board: object) -> str | Packed:
    return board if isinstance(board, str) else _pack(tiles_of(board)[np.newaxis])


def many(boards: Any) -> list[Given]:
    if isinstance(boards, str | bytes | Mapping | Set):
        raise TypeError(f"expected an array or a list of boards, not {type(boards).__name__}")
    boards = boards if hasattr(boards, "__array__") else list(boards)
    array = _integers(boards)
    if array is None:
        return [_row(it) for it in (np.asarray(boards) if hasattr(boards, "__array__") else boards)]
    return [_pack(array)] if len(_of_boards(array)) else []


def count(boards: list[Given]) -> int:
    return sum(it.boards if isinstance(it, Packed) else 1 for it in boards)


def array_of(boards: object) -> NDArray[Any]:
    array = _integers(boards)
    if array is None:
        raise TypeError("expected boards of one shape, as an array of integers")
    return _of_boards(array)


def _of_boards(array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim not in (2, 3):
        raise ValueError(
            f"expected boards of the shape (n, cells) or (n, height, width), not {array.shape}"
        )
    return array


def _row(board: object) -> Given:
    try:
        return one(board)
    except (TypeError, ValueError) as error:
        return Bad(str(error))
