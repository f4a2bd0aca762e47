"""Tiles that cost different amounts to move."""

import numpy as np
import pytest

import tilestar
from reference import STEPS, every_board, last, least_costs, step

BOARD = "8 6 7/2 5 4/3 0 1"


@pytest.mark.parametrize(
    ("costs", "each"),
    [
        ("heavy", [1, 2, 3, 4, 5]),
        ("inverse", [1 / tile for tile in range(1, 6)]),
        ("sqrt", np.sqrt(range(1, 6))),
        (np.array([5, 1, 2.5, 9, 4]), [5, 1, 2.5, 9, 4]),
    ],
)
def test_distances_are_the_least_costs(costs, each):
    table, boards = least_costs(last(6), 3, each), every_board(6)
    found = tilestar.distances(boards, size="3x2", costs=costs)
    assert found.dtype == np.float64
    assert found.tolist() == pytest.approx([table.get(board, -1) for board in boards])


def test_best_moves_begin_a_cheapest_solution():
    costs = [5, 1, 2, 9, 4]
    table = least_costs(last(6), 3, costs)

    def is_best(board, after):
        return bool(after) and table[board] == table[after] + costs[after[board.index(0)] - 1]

    expected = [[is_best(board, step(board, 3, way)) for way in STEPS] for board in table]
    assert tilestar.best_moves(list(table), size="3x2", costs=costs).tolist() == expected


def test_a_solution_tells_its_cost():
    least = least_costs(last(9), 3, range(1, 9))[8, 6, 7, 2, 5, 4, 3, 0, 1]
    (of_many,) = tilestar.solve_all([BOARD], costs="heavy")
    for found in (of_many, *(it(BOARD, costs="heavy") for it in (tilestar.solve, tilestar.hint))):
        assert (found.cost, found.cost_lower_bound, found.costs) == (least, least, "heavy")
        assert found.optimal
        assert tilestar.verify(BOARD, found.moves, costs="heavy")
    assert tilestar.solve(BOARD).cost is None


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"costs": [1, 2]}, ValueError, "8 costs"),
        ({"costs": [1] * 7 + [0]}, ValueError, "tile 8"),
        ({"costs": [float("nan")] * 8}, ValueError, "tile 1"),
        ({"costs": dict.fromkeys(range(1, 9), 1)}, TypeError, "costs"),
        ({"costs": "heavy", "metric": "mtm"}, ValueError, "multi-tile"),
        ({"costs": "heavy", "algorithm": "bfs"}, ValueError, "costs"),
    ],
)
def test_bad_costs_are_refused(keywords, error, words):
    with pytest.raises(error, match=words):
        tilestar.solve(BOARD, **keywords)


def test_lengths_and_costs_never_share_an_array():
    with pytest.raises(tilestar.RowError, match=r"row 1: .*costs"):
        tilestar.distances([BOARD, f"costs: heavy\n{BOARD}"])
