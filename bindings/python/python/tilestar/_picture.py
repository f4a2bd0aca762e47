"""Boards as SVG."""

import json

from tilestar import _boards, _native
from tilestar._boards import Board
from tilestar._moves import Moves, moves_of
from tilestar._settings import Metric, Notation, Order, Settings, Size


class Picture(str):
    """An SVG document, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def render(
    board: Board,
    moves: Moves = "",
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: Order | None = None,
    metric: Metric | None = None,
    colours: str | None = None,
    notation: Notation = "blank",
) -> Picture:
    """Draw a board. With moves, the picture plays them over and over.

    Raises:
        ValueError: The board or a keyword is bad, or the moves are illegal or over 20,000.
    """
    settings = Settings(goal, size, metric, colours, notation=notation, order=order)
    reply = _native.answer("render", _boards.one(board), moves_of(moves, notation), settings)
    return Picture(json.loads(reply)["svg"])
