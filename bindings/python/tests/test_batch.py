"""The answers for many boards."""

import numpy as np
import pytest

import reference
import tilestar

# The keywords, and the same for the reference.
RULES = [
    ({}, (reference.last(6), 3)),
    ({"goal": "first"}, ((0, 1, 2, 3, 4, 5), 3)),
    ({"goal": [[3, 0, 1], [2, 5, 4]]}, ((3, 0, 1, 2, 5, 4), 3)),
    ({"goal": np.array([3, 0, 1, 2, 5, 4], np.uint8)}, ((3, 0, 1, 2, 5, 4), 3)),
    ({"metric": "mtm"}, (reference.last(6), 3, "mtm")),
    ({"colours": "rows"}, (reference.last(6), 3, "stm", "AAABB.")),
    ({"colours": "ABA/BA.", "metric": "mtm"}, (reference.last(6), 3, "mtm", "ABABA.")),
]


@pytest.mark.parametrize(("keywords", "rules"), RULES)
def test_every_3x2_board_agrees_with_the_reference(keywords, rules):
    boards, table = reference.every_board(6), reference.distances(*rules)
    array, metric = np.reshape(boards, (-1, 2, 3)), keywords.get("metric", "stm")
    assert tilestar.distances(array, **keywords).tolist() == [table.get(it, -1) for it in boards]
    expected = [reference.best_moves(it, 3, table, metric) for it in boards]
    assert tilestar.best_moves(array, **keywords).tolist() == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_a_long_batch_of_3x3_boards_keeps_its_order(threads):
    array = np.random.default_rng(1).permuted(np.tile(np.arange(9), (20_000, 1)), axis=1)
    boards, table = [tuple(it) for it in array.tolist()], reference.distances(reference.last(9), 3)
    lengths = tilestar.distances(array, threads=threads)
    assert lengths.tolist() == [table.get(it, -1) for it in boards]
    moves = tilestar.best_moves(array, threads=threads)
    assert moves.tolist() == [reference.best_moves(it, 3, table) for it in boards]


def test_best_moves_on_4x4_are_those_that_lower_the_distance():
    boards = tilestar.random("4x4", 30, seed=1, walk=40).reshape(-1, 16)
    rows = zip(
        boards.tolist(), tilestar.distances(boards), tilestar.best_moves(boards), strict=True
    )
    for board, length, moves in rows:
        after = [reference.step(tuple(board), 4, letter) for letter in "UDLR"]
        assert moves.tolist() == [bool(it) and tilestar.solve(it).length < length for it in after]


def test_an_unproved_length_is_never_a_distance():
    boards = ["1 2/0 3", reference.HARD_5X5, "1 2/3 0"]
    for label in (tilestar.distances, tilestar.best_moves):
        with pytest.raises(tilestar.UnprovedError, match=r"^row 1: time ran out") as caught:
            label(boards, time_limit=0.2)
        assert caught.value.row == 1
    assert tilestar.distances(boards, time_limit=0.2, unproved=-2).tolist() == [1, -2, 0]


@pytest.mark.parametrize("stand_in", [-1, 0, 50])
def test_the_stand_in_cannot_look_like_an_answer(stand_in):
    with pytest.raises(ValueError, match="unproved"):
        tilestar.distances(["1 2/0 3"], unproved=stand_in)


def test_heuristics_have_their_definitions_and_never_overestimate():
    boards = tilestar.random("3x3", 2000, seed=2).reshape(-1, 9)
    cells, homes = np.arange(9), boards - 1
    apart = (abs(cells // 3 - homes // 3) + abs(cells % 3 - homes % 3)) * (boards > 0)
    assert np.array_equal(tilestar.heuristic(boards, "manhattan"), apart.sum(axis=1))
    assert np.array_equal(tilestar.heuristic(boards, "hamming"), (apart > 0).sum(axis=1))
    conflicts, lengths = tilestar.heuristic(boards, "linear_conflict"), tilestar.distances(boards)
    assert (apart.sum(axis=1) <= conflicts).all()
    walking = tilestar.heuristic(boards, "walking")
    assert (conflicts <= walking).all()
    assert (conflicts < walking).any()
    assert (walking <= lengths).all()
    assert tilestar.heuristic(["3 2 1/4 5 6/7 8 0"], "linear_conflict").tolist() == [8]
    # One table holds all eight tiles, so it is exact.
    assert np.array_equal(tilestar.heuristic(boards, "pdb"), lengths)


def test_tables_serve_a_mixed_list_up_to_64_cells():
    far = tilestar.random("6x6", seed=1)[0]
    values = tilestar.heuristic(["2 1/3 0", "1 2/0 3", "2 1/3 0", far], "pdb")
    assert values[:3].tolist() == [-1, 1, -1]
    assert values[3] > tilestar.heuristic([far], "manhattan")[0]
    with pytest.raises(tilestar.RowError, match="row 1: there are no tables for 9x9"):
        tilestar.heuristic([far, tilestar.random("9x9", seed=1)[0]], "pdb")


def test_a_heuristic_refuses_other_names_and_rules():
    with pytest.raises(ValueError, match="linear_conflict"):
        tilestar.heuristic(["1 2/0 3"], "euclid")
    with pytest.raises(tilestar.RowError, match=r"row 1: .*single-tile"):
        tilestar.heuristic(["1 2/0 3", '{"board": "1 2/0 3", "metric": "mtm"}'], "manhattan")


def test_only_tables_need_the_folder(empty_folder):
    tilestar.heuristic(tilestar.random("5x5", 3, seed=1), "linear_conflict")
    assert not empty_folder.exists()
