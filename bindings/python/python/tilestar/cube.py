"""The 2x2x2 cube.

A cube is text: a scramble such as "R U2 F'", or 24 facelets, for the faces U R F D L B in turn.
`form` says which, where the text could be either.
"""

import json
from dataclasses import dataclass
from typing import Literal

from tilestar import _native
from tilestar._results import from_reply
from tilestar._settings import seed_of

__all__ = ["Solution", "random", "solve", "turn"]


@dataclass(frozen=True)
class Solution:
    """A shortest solution. `moves` has the turns, with spaces between."""

    status: Literal["solved"]
    length: int
    optimal: bool
    moves: str
    metric: Literal["htm", "qtm"]


def solve(
    cube: str,
    *,
    metric: Literal["htm", "qtm"] = "htm",
    form: Literal["scramble", "facelets"] | None = None,
) -> Solution:
    """Find a shortest solution. In "htm" any turn of a face is one move, in "qtm" a quarter turn.

        >>> solve("R U2").moves
        "U2 R'"

    Raises:
        ValueError: The text is no cube, or an impossible one.
    """
    return from_reply(Solution, json.loads(_native.cube_solve(cube, form, metric)))


def turn(cube: str, moves: str, *, form: Literal["scramble", "facelets"] | None = None) -> str:
    """Give the facelets of a cube after some turns.

        >>> turn("R U", "U'")
        'UFUFRRRRFDFDDBDBLLLLUBUB'

    Raises:
        ValueError: The text is no cube, or the moves are no turns.
    """
    return _native.cube_turn(cube, form, moves)


def random(*, seed: int | None = None) -> str:
    """Draw the facelets of a cube, uniform over all states. The same seed gives the same cube."""
    return _native.cube_random(seed_of(seed))
