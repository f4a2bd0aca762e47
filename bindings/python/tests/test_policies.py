"""Stepping boards, and scoring solutions."""

import numpy as np
import pytest

import reference
import tilestar


@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "i8", ">i4"])
@pytest.mark.parametrize(("width", "height"), [(2, 2), (4, 3), (8, 8), (9, 10)])
def test_a_step_is_the_plain_one(dtype, width, height):
    boards = tilestar.random(f"{width}x{height}", 400, seed=1).astype(dtype)[::2]
    actions, kept = np.random.default_rng(1).integers(4, size=200), boards.copy()
    after, legal = tilestar.step(boards, actions)
    moved = [
        reference.step(tuple(it.flat), width, "UDLR"[action])
        for it, action in zip(boards, actions, strict=True)
    ]
    assert legal.tolist() == [it is not None for it in moved]
    assert [tuple(it.flat) for it in after] == [
        it or tuple(board.flat) for it, board in zip(moved, boards, strict=True)
    ]
    assert (after.shape, after.itemsize) == (boards.shape, boards.itemsize)
    assert (boards == kept).all()
    flat, _ = tilestar.step(boards.reshape(200, -1), actions, size=f"{width}x{height}")
    assert (flat == after.reshape(200, -1)).all()


@pytest.mark.parametrize(
    ("board", "action", "cause"),
    [
        ([1, 1, 3, 0], 0, "appears twice"),
        ([1, 2, 3, 4], 0, "out of range"),
        ([1, 2, 3, 64], 0, "out of range"),
        ([1, 2, -1, 0], 0, "out of range"),
        ([1, 2, 3, 0], 4, "4 is no action"),
        ([1, 2, 3, 0], -1, "-1 is no action"),
    ],
)
def test_a_step_names_a_bad_row(board, action, cause):
    with pytest.raises(tilestar.RowError, match=f"row 1: .*{cause}"):
        tilestar.step([[1, 2, 3, 0], board], [0, action])


def test_a_step_needs_an_integer_action_for_each_board():
    boards = tilestar.random("3x3", 3)
    with pytest.raises(ValueError, match="one for each of 3"):
        tilestar.step(boards, [0, 1])
    with pytest.raises(TypeError, match="integers"):
        tilestar.step(boards, [0.5, 1, 2])
    assert tilestar.step(boards[:0], [])[0].shape == (0, 3, 3)


@pytest.mark.parametrize("metric", ["stm", "mtm"])
def test_the_gap_is_the_excess_over_the_breadth_first_distance(metric):
    boards = tilestar.random("3x2", 100, seed=2)
    table = reference.distances(reference.last(6), 3, metric)
    solutions = [it.moves + "UD" * (row % 3) for row, it in enumerate(tilestar.solve_all(boards))]
    padded = np.full((100, 30), -1)
    for row, moves in enumerate(solutions):
        padded[row, : len(moves)] = ["UDLR".index(it) for it in moves]
    for given in (solutions, padded, [list(it) for it in solutions]):
        report = tilestar.evaluate(boards, given, metric=metric)
        assert report.solved.all()
        assert report.optimal_length.tolist() == [table[tuple(it.flat)] for it in boards]
        assert (report.gap == report.length - report.optimal_length).all()
        assert metric == "mtm" or report.gap.tolist() == [row % 3 * 2 for row in range(100)]


def test_bad_rows_are_named_and_the_others_are_scored():
    near, bad, unsolvable, ragged = [1, 2, 0, 3], [1, 1, 0, 3], [2, 1, 3, 0], [[1, 2], [0]]
    boards = [bad, near, near, near, near, near, unsolvable, near, "no board", ragged]
    report = tilestar.evaluate(boards, ["R", "RR", "U", "X", [3, -1, 3], None, "", [3], "R", "R"])
    assert report.length.tolist() == [-1] * 7 + [1, -1, -1]
    assert report.optimal_length.tolist() == [-1, 1, 1, 1, 1, 1, -1, 1, -1, -1]
    assert np.flatnonzero(report.solved).tolist() == np.flatnonzero(report.gap == 0).tolist() == [7]
    assert sorted(report.errors) == np.flatnonzero(np.isnan(report.gap)).tolist()
    assert all(error.startswith(f"row {row}: ") for row, error in report.errors.items())
    assert "move 2: R takes the blank off" in report.errors[1]


def test_a_fault_of_the_whole_call_is_an_error():
    with pytest.raises(ValueError, match="2 boards and 1 solutions"):
        tilestar.evaluate([[1, 2, 0, 3]] * 2, ["R"])
    with pytest.raises(ValueError, match="size"):
        tilestar.evaluate([[1, 2, 3, 4, 0, 5]] * 2, ["R"] * 2)
    with pytest.raises(ValueError, match="metric"):
        tilestar.evaluate([[1, 2, 0, 3]], ["R"], metric="other")


def test_an_unproved_length_is_in_no_gap():
    boards = tilestar.random("7x7", seed=1)
    (found,) = tilestar.solve_all(boards, time_limit=0.1)
    report = tilestar.evaluate(boards, [found.moves], time_limit=0.1)
    assert (report.solved[0], report.length[0], report.optimal_length[0]) == (
        True,
        found.length,
        -2,
    )
    assert np.isnan(report.gap[0])
    assert tilestar.best_moves(boards, time_limit=0.1, unproved=-2).tolist() == [[-2] * 4]
    assert not tilestar.best_moves(boards, time_limit=0.1, unproved=False).any()


def test_moves_are_applied_verified_and_graded_in_any_form():
    board = np.array([[1, 2, 3], [0, 4, 5], [7, 8, 6]], np.uint8)
    for moves, notation in [([3, 3, 1], "blank"), ([3, 3, 1], "tile"), ([4, 5, 6], "numbers")]:
        after = tilestar.apply(board, moves, notation=notation)
        assert (after.tolist(), after.dtype) == ([[1, 2, 3], [4, 5, 6], [7, 8, 0]], np.uint8)
        assert tilestar.verify(board, moves, notation=notation)
        assert not tilestar.verify(board, moves[:2], notation=notation)
    with pytest.raises(ValueError, match="move 3"):
        tilestar.apply(board, "RRR")
    graded = tilestar.grade(board, "L2U")
    assert (graded.notation, graded.length, graded.best_moves) == ("tile", 3, "L2U")
