"""Putting moves in the form that the native module takes, which is text."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from numpy.typing import NDArray

Moves: TypeAlias = str | Iterable[str] | Iterable[int] | NDArray[Any]

_PADDING = -1
_BLANK_LETTERS = dict(enumerate("UDLR"))
_TILE_LETTERS = dict(enumerate("DURL"))


def moves_of(moves: Any, notation: str | None) -> str:
    """Integers are actions, unless the notation is of tile numbers. Their end may be padded."""
    if isinstance(moves, str):
        return moves
    items = moves.tolist() if hasattr(moves, "tolist") else list(moves)
    while items and items[-1] == _PADDING:
        items.pop()
    if notation == "numbers" or (items and isinstance(items[0], str)):
        return " ".join(map(str, items))
    letters = _TILE_LETTERS if notation == "tile" else _BLANK_LETTERS
    try:
        return "".join([letters[action] for action in items])
    except KeyError as error:
        (action,) = error.args
        cause = f"{action!r} is no action: expected 0 to 3, for the blank's U, D, L and R"
        raise ValueError(f"move {items.index(action) + 1}: {cause}") from None
