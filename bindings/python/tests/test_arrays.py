"""The forms that boards come in, and what is refused."""

import pickle
import sys

import numpy as np
import pytest

import tilestar

BOARDS = [[1, 2, 3, 4, 5, 6, 0, 7, 8], [8, 6, 7, 2, 5, 4, 3, 0, 1], [2, 1, 3, 4, 5, 6, 7, 8, 0]]
LENGTHS = [2, 31, -1]
DTYPES = [order + code for code in np.typecodes["AllInteger"] for order in "<>"]


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_integer_type_goes_in_and_out(dtype):
    array = np.array(BOARDS, dtype)
    assert tilestar.distances(array).tolist() == LENGTHS
    assert tilestar.distances(array.reshape(-1, 3, 3)).tolist() == LENGTHS
    assert tilestar.solve(array[1]).length == 31
    drawn = tilestar.random("3x3", 5, seed=1, dtype=dtype)
    assert drawn.dtype == dtype
    assert np.array_equal(drawn, tilestar.random("3x3", 5, seed=1))


@pytest.mark.parametrize(
    "boards",
    [
        BOARDS,
        np.asfortranarray(BOARDS),
        np.repeat(BOARDS, 2, axis=1)[:, ::2],
        np.array(BOARDS[::-1])[::-1],
        np.array(BOARDS, dtype=object),
        np.array([" ".join(map(str, it)) for it in BOARDS]),
        [np.array(it) for it in BOARDS],
        [[[1, 2, 3], [4, 5, 6], [None, 7, 8]], "8 6 7/2 5 4/3 0 1", [2, 1, 3, 0]],
        iter(BOARDS),
    ],
)
def test_any_layout_or_mixture_is_read_by_its_values(boards):
    assert tilestar.distances(boards).tolist() == LENGTHS


@pytest.mark.parametrize("boards", [[], np.zeros((0, 16), int), np.zeros((0, 4, 4), np.uint8)])
def test_no_boards_give_no_rows(boards):
    assert tilestar.distances(boards).shape == (0,)
    assert tilestar.best_moves(boards).shape == (0, 4)


def test_results_are_arrays_that_may_be_changed():
    lengths, moves = tilestar.distances(BOARDS), tilestar.best_moves(BOARDS)
    assert (lengths.dtype, moves.dtype) == (np.int64, np.bool_)
    assert all(it.flags.writeable for it in (lengths, moves, tilestar.random(3)))


def test_python_does_no_work_for_each_board():
    def events(count):
        seen = []
        tracer = sys.gettrace()
        sys.settrace(trace := lambda *_: seen.append(0) or trace)
        try:
            boards = tilestar.random("3x3", count, seed=1)
            for label in (tilestar.distances, tilestar.best_moves, tilestar.heuristic):
                label(boards)
        finally:
            sys.settrace(tracer)
        return len(seen)

    # A longer call hands its rows over a few more times.
    assert 0 < events(3) > events(3000) - 1500


@pytest.mark.parametrize("label", [tilestar.distances, tilestar.best_moves, tilestar.heuristic])
@pytest.mark.parametrize(
    ("tile", "dtype", "cause"),
    [
        (8, np.uint8, "8"),
        (9, np.int64, "9"),
        (-1, np.int8, "-1"),
        (2**16, np.int32, "65536"),
        (2**64 - 1, np.uint64, "18446744073709551615"),
    ],
)
def test_a_bad_row_is_named_by_its_index(label, tile, dtype, cause):
    boards = np.tile(np.array(BOARDS[0], dtype), (20_000, 1))
    boards[17_001, 6] = tile
    with pytest.raises(ValueError, match=f"^row 17001: .*{cause}") as caught:
        label(boards)
    assert pickle.loads(pickle.dumps(caught.value)).row == 17_001


@pytest.mark.parametrize(
    "bad",
    ["1 2/3 3", "1 2/3 0\n\n1 2/0 3", [1, 2, 0], [[1, 2], [0]], [1, 2, 3.5, 0], [1, 2**70], 7, []],
)
def test_a_bad_item_of_a_list_is_named_too(bad):
    with pytest.raises(tilestar.RowError, match=r"^row 1: "):
        tilestar.distances([[1, 2, 3, 0], bad])


def test_a_bad_row_is_found_before_any_search(empty_folder):
    boards = tilestar.random("5x5", 3, seed=1)
    boards[2, 0, 0] = 99
    with pytest.raises(tilestar.RowError, match="row 2"):
        tilestar.distances(boards)
    assert not empty_folder.exists()


@pytest.mark.parametrize(
    ("boards", "error", "words"),
    [
        (np.array(BOARDS, float), TypeError, "integers"),
        (np.ones((2, 4), bool), TypeError, "integers"),
        ("1 2/3 0", TypeError, "list of boards"),
        (np.array(BOARDS[0]), ValueError, r"\(n, cells\)"),
        (np.zeros((1, 1, 2, 2), int), ValueError, r"\(n, cells\)"),
        (np.ma.masked_equal(BOARDS, 0), ValueError, "masked"),
    ],
)
def test_other_things_than_boards_are_refused(boards, error, words):
    with pytest.raises(error, match=words):
        tilestar.distances(boards)


def test_a_shape_is_never_guessed():
    flat = [[1, 2, 0, 4, 5, 3]]
    with pytest.raises(ValueError, match='size="WxH"'):
        tilestar.distances(flat)
    assert tilestar.distances(flat, size="3x2").tolist() == [1]
    assert tilestar.distances(flat, goal="1 2 3/4 5 0").tolist() == [1]
    with pytest.raises(ValueError, match="3x2 but size is 2x3"):
        tilestar.distances(np.reshape(flat, (1, 2, 3)), size="2x3")
    with pytest.raises(ValueError, match="goal"):
        tilestar.distances(np.reshape(flat, (1, 2, 3)), goal="1 2/3 4/5 0")


def test_16_cells_need_not_be_4x4():
    wide = np.array([[*range(1, 8), 0], [*range(9, 16), 8]])
    assert tilestar.distances([wide]).tolist() == [1]
    assert tilestar.distances([wide.ravel()], size="8x2").tolist() == [1]
    goal = np.reshape([*range(1, 16), 0], (2, 8))
    assert tilestar.distances([wide.ravel()], goal=goal).tolist() == [1]
    with pytest.raises(ValueError, match="goal"):
        tilestar.distances([wide], goal=goal.reshape(4, 4))
