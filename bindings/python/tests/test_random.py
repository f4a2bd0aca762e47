"""Drawing boards."""

import numpy as np
import pytest

import reference
import tilestar


def tuples(boards):
    return [tuple(it) for it in boards.reshape(len(boards), -1).tolist()]


def test_the_draw_covers_just_the_boards_that_reach_the_goal():
    boards = tilestar.random("3x2", count=10_000, seed=1, goal="first")
    assert boards.shape == (10_000, 2, 3)
    assert set(tuples(boards)) == set(reference.distances((0, 1, 2, 3, 4, 5), 3))


def test_only_a_seed_repeats_a_draw():
    assert np.array_equal(tilestar.random("4x4", 9, seed=1), tilestar.random(4, 9, seed=1))
    assert not np.array_equal(tilestar.random("4x4", 9), tilestar.random("4x4", 9))


def test_a_distance_is_exact_and_a_walk_is_a_bound():
    table = reference.distances(reference.last(9), 3)
    assert {table[it] for it in tuples(tilestar.random("3x3", 40, seed=1, distance=17))} == {17}
    walked = {table[it] for it in tuples(tilestar.random("3x3", 40, seed=1, walk=17))}
    assert 17 in walked <= set(range(1, 18, 2))


def test_a_distance_counts_under_the_rules_given():
    table = reference.distances(reference.last(6), 3, "mtm", "AAABB.")
    boards = tilestar.random("3x2", 20, seed=1, distance=5, metric="mtm", colours="rows")
    assert {table[it] for it in tuples(boards)} == {5}


@pytest.mark.parametrize(
    ("size", "keywords", "words"),
    [
        ("3x3", {"distance": 32}, "31"),
        ("3x3", {"distance": 3, "walk": 3}, "walk"),
        ("3x3", {"count": -1}, "count"),
        ("3x3", {"seed": -1}, "seed"),
        ("3x3", {"goal": "1 2/3 0"}, "goal"),
        ("1x9", {}, "size"),
        ("20x20", {"dtype": np.uint8}, "399"),
    ],
)
def test_what_cannot_be_drawn_is_refused(size, keywords, words):
    with pytest.raises(ValueError, match=words):
        tilestar.random(size, **keywords)


def test_too_many_boards_do_not_end_the_process():
    with pytest.raises(MemoryError):
        tilestar.random("4x4", 2**62)
