"""An optimal solver for sliding puzzles, and for the 2x2x2 cube in `tilestar.cube`.

    >>> import tilestar
    >>> tilestar.solve("8 6 7/2 5 4/3 0 1").length
    31
    >>> tilestar.distances(tilestar.random("3x3", count=3, distance=20))
    array([20, 20, 20])

A board is text in any form that the command line reads, or a list or array of its tiles, flat or
in rows, with 0 for the blank. These keywords mean the same in every function that takes them:

- `goal`: "last" (1 2 ... 0), "first" (0 1 2 ...), "snail" or a board. By default it is the text's
  own, else "last".
- `size`: "WxH", width first, for flat boards that are not square.
- `order`: how a flat board or goal is listed: by "rows", by "columns", or as "positions", the cell
  of each tile with the blank's first.
- `metric`: "stm" counts each tile that slides, and "mtm" each slide of tiles in a line.
- `colours`: "rows", "columns", "fringe", "checkerboard" or a grid such as "AAB/AAB/CC.". A tile
  need then only reach a cell of its home's colour.
- `costs`: what it costs to move tile t: "heavy" (t), "inverse" (1/t), "sqrt", or a list from tile 1
  on. An optimal solution is then a cheapest one.
- `notation`: "blank" (where the blank goes), "tile" (where the tiles go) or "numbers".
- `time_limit`: seconds for each board, a timedelta, or text such as "250ms". `math.inf` is no
  limit. By default there is none up to 20 cells, nor on 5x5, 6x4 and 4x6, and else 10 seconds.
- `threads`: by default one for each core.
- `catalogue`: which tables to use: "default", "full", another shipped name, or a catalogue file.
- `algorithm`: "auto", "ida", "astar", "bfs" or "bidirectional". Each is optimal.
- `progress`: True for a bar, or a function that is called with the boards done and their total.

When Ctrl-C ends a function for many boards, the `partial` of its KeyboardInterrupt is the result
for the boards that were finished.

Tables are built on first use, and kept in the command line's folder: `$TILESTAR_PDB_DIR`, else the
user's cache directory.
"""

from tilestar import _native, cube
from tilestar._batch import best_moves, distances, heuristic, solve_all
from tilestar._errors import RowError, UnprovedError
from tilestar._picture import Picture, render
from tilestar._policies import Evaluation, evaluate, step
from tilestar._random import random
from tilestar._results import Grade, Hint, Iteration, Mistake, Solution
from tilestar._single import apply, grade, hint, solve, verify

__version__: str = _native.VERSION

__all__ = [
    "Evaluation",
    "Grade",
    "Hint",
    "Iteration",
    "Mistake",
    "Picture",
    "RowError",
    "Solution",
    "UnprovedError",
    "apply",
    "best_moves",
    "cube",
    "distances",
    "evaluate",
    "grade",
    "heuristic",
    "hint",
    "random",
    "render",
    "solve",
    "solve_all",
    "step",
    "verify",
]
