"""What is returned for a board. The fields are those of the command line's JSON."""

import json
from dataclasses import dataclass, field, fields
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from tilestar._picture import render
from tilestar._settings import Metric, Notation

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Iteration:
    """One iteration of IDA*, with its work. Its bound is a length, or under costs a cost."""

    bound: float
    expanded: int
    generated: int
    seconds: float
    complete: bool


@dataclass(frozen=True)
class Solution:
    """The result for one board. A notebook plays it as a picture.

    Attributes:
        status: "stopped" if time ran out before any solution.
        length: The length of `moves` in the metric. It is the distance only if `optimal`.
        optimal: Whether it is proved that no solution is shorter, or under `costs` cheaper.
        lower_bound: No solution is shorter. An unsolvable board has no bound.
        cost: What `moves` cost, under `costs`.
        cost_lower_bound: No solution is cheaper.
        moves: The solution, in `notation`.
        board: The start, as text.
        expanded: The nodes whose children were generated.
        generated: Those children.
        seconds: The time of the search, without that of loading tables.
        version: That of Tilestar. With `threads`, `instruction_set` and `catalogue`, it tells how
            to repeat the run.
    """

    status: Literal["solved", "unsolvable", "stopped"]
    length: int | None
    optimal: bool
    lower_bound: int | None
    moves: str | None
    board: str
    size: str = field(repr=False)
    goal: str
    metric: Metric
    colours: str | None
    costs: str | None
    cost: float | None
    cost_lower_bound: float | None
    notation: Notation = field(repr=False)
    algorithm: str | None = field(repr=False)
    heuristic: str | None = field(repr=False)
    expanded: int = field(repr=False)
    generated: int = field(repr=False)
    seconds: float = field(repr=False)
    iterations: tuple[Iteration, ...] = field(repr=False)
    version: str = field(repr=False)
    threads: int = field(repr=False)
    instruction_set: str = field(repr=False)
    catalogue: str = field(repr=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            # Making every field of a batch at once would take longer than many cores search.
            if name not in self.__dataclass_fields__:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault(name, _field(json.loads(self._reply), name))

    def _repr_svg_(self) -> str:
        draw = partial(render, self.board, goal=self.goal, metric=self.metric, colours=self.colours)
        try:
            return str(draw(self.moves or "", notation=self.notation))
        except ValueError:  # There are too many moves to play.
            return str(draw())


@dataclass(frozen=True)
class Hint(Solution):
    """A solution, and advice for the next move.

    Attributes:
        first_moves: First moves of solutions as short as `moves`.
        complete: Whether the length is proved, and no other first move keeps it.
    """

    first_moves: tuple[str, ...]
    complete: bool


@dataclass(frozen=True)
class Mistake:
    """A move that is on no optimal solution of the board that it was played on.

    Attributes:
        move: Its place among the moves, counted from 1.
        played: The move.
        better: An optimal move in its place. It is empty if the board was already solved.
        lost: How much longer it made the solution.
    """

    move: int
    played: str
    better: str
    lost: int


@dataclass(frozen=True)
class Grade:
    """How good a solution is.

    Attributes:
        length: The length of the solution that was given.
        optimal_length: The length of `best_moves`, the best solution that was found.
        optimal: Whether it is proved that none is shorter than that.
        lower_bound: No solution is shorter.
        mistakes: In the order of play. Each is proved.
        ungraded: How many of the first moves there was no time to grade.
    """

    length: int
    optimal_length: int
    optimal: bool
    lower_bound: int
    best_moves: str
    mistakes: tuple[Mistake, ...]
    ungraded: int
    board: str
    size: str = field(repr=False)
    goal: str
    metric: Metric
    colours: str | None
    notation: Notation = field(repr=False)


_ITEMS = {"iterations": Iteration, "mistakes": Mistake}
_LEFT_OUT_IF_NONE = {"colours", "costs", "cost", "cost_lower_bound"}


def from_reply(kind: type[_Result], reply: dict[str, Any]) -> _Result:
    """A reply may have more than `kind` keeps."""
    return kind(**{it.name: _field(reply, it.name) for it in fields(kind)})  # type: ignore[arg-type]


def solutions_of(chunks: list[bytes]) -> list[Solution]:
    """Each reads a field from its line of JSON on first use. This empties `chunks`."""
    solutions = []
    while chunks:
        for line in reversed(chunks.pop().splitlines()):
            solutions.append(object.__new__(Solution))
            object.__setattr__(solutions[-1], "_reply", line)
    return solutions[::-1]


def _field(reply: dict[str, Any], name: str) -> object:
    found = reply.get(name) if name in _LEFT_OUT_IF_NONE else reply[name]
    if name in _ITEMS:
        return tuple(from_reply(_ITEMS[name], item) for item in reply[name])
    return tuple(found) if isinstance(found, list) else found
