"""The functions for one board, and the cube."""

import math
import pickle
from datetime import timedelta
from xml.etree import ElementTree

import numpy as np
import pytest

import reference
import tilestar

HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)
SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    "board", ["8 6 7/2 5 4/3 0 1", HARDEST, np.reshape(HARDEST, (3, 3)), "8 6 7\n2 5 4\n3 _ 1"]
)
def test_a_solution_is_optimal_and_plays(board):
    result = tilestar.solve(board, goal="last", time_limit=60.0)
    assert (result.length, result.optimal, result.lower_bound) == (31, True, 31)
    assert reference.play(HARDEST, 3, result.moves) == reference.last(9)
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_unsolvable_board_is_a_result():
    result = tilestar.solve("2 1/3 0")
    assert (result.status, result.length, result.optimal) == ("unsolvable", None, False)


@pytest.mark.parametrize("limit", [0.1, "100ms", timedelta(milliseconds=100), np.float32(0.1)])
def test_a_time_limit_gives_a_solution_that_claims_no_proof(limit):
    result = tilestar.solve(reference.HARD_5X5, time_limit=limit)
    assert not result.optimal
    assert result.lower_bound < result.length == len(result.moves)
    start = tuple(map(int, result.board.replace("/", " ").split()))
    assert reference.play(start, 5, result.moves) == reference.last(25)


def test_keywords_reach_the_solver():
    board = "1 2 3/4 5 6/0 7 8"
    assert tilestar.solve(board, metric="mtm", time_limit=math.inf).length == 1
    assert tilestar.solve(board, notation="numbers", threads=1).moves == "7 8"
    assert tilestar.solve("2 1 3/4 5 6/7 8 0", colours="rows").length == 0
    assert tilestar.solve("1 2 0 4 5 3", size="3x2").moves == "D"
    assert tilestar.solve("Start: 7 2 4/5 0 6/8 3 1\nGoal: 0 1 2/3 4 5/6 7 8").length == 26


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("goal", "middle"),
        ("goal", [1, 2, 3, 4]),
        ("size", "big"),
        ("size", (2, 2)),
        ("metric", "qtm"),
        ("colours", 3),
        ("notation", "words"),
        ("time_limit", -1),
        ("time_limit", math.nan),
        ("time_limit", "soon"),
        ("threads", 0),
        ("threads", 1.5),
    ],
)
@pytest.mark.parametrize("board", ["1 2/0 3", [1, 2, 0, 3]])
def test_a_bad_keyword_is_named(board, name, value):
    with pytest.raises((TypeError, ValueError), match=f"^{name}: "):
        tilestar.solve(board, **{name: value})


def test_a_hint_has_every_optimal_first_move():
    table = reference.distances(reference.last(9), 3)
    for board in map(tuple, tilestar.random("3x3", 50, seed=3).reshape(-1, 9).tolist()):
        hint = tilestar.hint(board)
        assert (hint.length, hint.complete) == (table[board], True)
        assert [it in hint.first_moves for it in "UDLR"] == reference.best_moves(board, 3, table)


def test_a_grade_names_the_moves_that_lost_ground():
    moves = "UD" + tilestar.solve(HARDEST).moves + "LR"
    table = reference.distances(reference.last(9), 3)
    lengths = [table[reference.play(HARDEST, 3, moves[:count])] for count in range(len(moves) + 1)]
    grade = tilestar.grade(HARDEST, list(moves))
    assert (grade.length, grade.optimal_length, grade.optimal) == (35, 31, True)
    lost = [move for move in range(1, len(lengths)) if lengths[move] > lengths[move - 1]]
    assert [(it.move, it.lost) for it in grade.mistakes] == [(move, 2) for move in lost]


@pytest.mark.parametrize(("moves", "words"), [("L", "do not solve"), ("D", "^moves: ")])
def test_only_a_solution_is_graded(moves, words):
    with pytest.raises(ValueError, match=words):
        tilestar.grade(HARDEST, moves)


def test_a_notebook_gets_pictures():
    def parts(shown, name):
        return list(ElementTree.fromstring(shown._repr_svg_()).iter(SVG + name))

    still = tilestar.render(HARDEST)
    assert [it.text for it in parts(still, "text")] == list("86725431")
    assert not parts(still, "animateTransform")
    assert not parts(tilestar.solve("2 1/3 0"), "animateTransform")
    for keywords in ({}, {"notation": "tile", "metric": "mtm"}, {"goal": "first"}):
        assert len(parts(tilestar.hint(HARDEST, **keywords), "animateTransform")) == 8


@pytest.mark.parametrize(("metric", "most"), [("htm", 11), ("qtm", 14)])
def test_a_cube_is_solved(metric, most):
    cube = tilestar.cube.random(seed=1)
    assert cube == tilestar.cube.random(seed=1) != tilestar.cube.random(seed=2)
    solution = tilestar.cube.solve(cube, metric=metric)
    assert solution.length == len(solution.moves.split()) <= most
    end = tilestar.cube.turn(cube, solution.moves)
    assert all(len(set(end[face : face + 4])) == 1 for face in range(0, 24, 4))
    assert tilestar.cube.solve("R2 U", metric=metric).length == {"htm": 2, "qtm": 3}[metric]


def test_an_impossible_cube_is_refused():
    with pytest.raises(ValueError, match="twist"):
        tilestar.cube.solve("UUUFURRRFRFFDDDDLLLLBBBB", form="facelets")


def test_an_order_holds_for_flat_boards() -> None:
    assert tilestar.solve([1, 4, 0, 2, 5, 7, 3, 6, 8], order="columns").moves == "RR"
    assert tilestar.solve("1 4 0 2 5 7 3 6 8", order="columns").moves == "RR"
    assert tilestar.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]], order="columns").moves == "RR"
    assert tilestar.distances([[6, 0, 1, 2, 3, 4, 5, 7, 8]], order="positions").tolist() == [2]
