"""Batches of solutions, features, curricula, progress, and the commands in the wheel."""

import pickle
import signal
import subprocess
import sys
import sysconfig
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import reference
import tilestar

BATCHES = {
    "distances": tilestar.distances,
    "best_moves": tilestar.best_moves,
    "solve_all": tilestar.solve_all,
    "evaluate": lambda boards, **rest: tilestar.evaluate(boards, [""] * len(boards), **rest).gap,
    "heuristic": tilestar.heuristic,
    "random": lambda boards, **rest: tilestar.random("3x3", len(boards), **rest),
}


def test_solve_all_gives_the_solutions_of_solve():
    boards = reference.every_board(6)[::7]
    for board, found in zip(boards, tilestar.solve_all(boards, size="3x2"), strict=True):
        alone = tilestar.solve(board, size="3x2")
        work = {it: getattr(alone, it) for it in ("seconds", "iterations", "expanded", "generated")}
        assert (
            replace(pickle.loads(pickle.dumps(found)), heuristic=alone.heuristic, **work) == alone
        )
        assert not hasattr(found, "no_field")


def test_the_catalogue_and_the_algorithm_are_used(tmp_path):
    (own := tmp_path / "own.cat").write_text("aaa\nabb\nbb.\n")
    found = tilestar.solve("867254301", catalogue=own, algorithm="astar", threads=1)
    assert (found.length, found.algorithm, found.catalogue) == (31, "astar", str(own))
    assert (found.version, found.threads) == (tilestar.__version__, 1)
    assert tilestar.heuristic(["867254301"], catalogue=own)[0] < 31
    with pytest.raises(ValueError, match=r"catalogue: .* 6-6-3"):
        tilestar.distances(["867254301"], catalogue="no such")


def test_the_values_of_patterns_add_up_to_the_heuristic():
    boards = tilestar.random("4x4", 50, seed=1).reshape(50, 16)
    boards[7] = [2, 1, *range(3, 16), 0]
    values = tilestar.heuristic(boards, "pdb", by="pattern", catalogue="6-6-3")
    assert values.shape == (50, 6)
    assert (values[7] == -1).all()
    best = np.delete(values.reshape(50, 2, 3).sum(axis=2).max(axis=1), 7)
    assert (best == np.delete(tilestar.heuristic(boards, catalogue="6-6-3"), 7)).all()
    with pytest.raises(tilestar.RowError, match=r"row 1: .*patterns"):
        tilestar.heuristic(["1 2/3 0", "867254301"], by="pattern")
    with pytest.raises(ValueError, match="by: "):
        tilestar.heuristic(boards, "manhattan", by="pattern")


def test_a_range_of_distances_is_covered_with_both_ends():
    boards = tilestar.random("3x3", 200, distance=(5, 9), seed=1)
    table = reference.distances(reference.last(9), 3)
    assert {table[tuple(it.flat)] for it in boards} == {5, 6, 7, 8, 9}
    assert (boards == tilestar.random("3x3", 200, distance=(5, 9), seed=1, threads=1)).all()
    with pytest.raises(ValueError, match="smaller end"):
        tilestar.random("3x3", distance=(9, 5))


def test_letters_are_identical_tiles():
    assert tilestar.distances(["A A A/B . B", "A . A/B A B"], goal="AAA/BB.").tolist() == [1, 2]
    with pytest.raises(ValueError, match="letters"):
        tilestar.distances([[[1, 2, 3], [4, 0, 5]]], goal="AAA/BB.")


@pytest.mark.parametrize("batch", BATCHES.values(), ids=BATCHES)
def test_progress_rises_to_the_total(batch):
    calls = []
    batch(tilestar.random("3x3", 500), progress=lambda *counts: calls.append(counts))
    assert calls == sorted(set(calls))
    assert calls[-1] == (500, 500)


@pytest.mark.parametrize("has_tqdm", [True, False])
def test_progress_is_a_bar(has_tqdm, monkeypatch, capsys):
    if not has_tqdm:
        monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    tilestar.distances(tilestar.random("3x3", 30), progress=True)
    bar = capsys.readouterr().err
    assert "30/30" in bar
    assert ("100%" in bar) == has_tqdm


@pytest.mark.parametrize("name", ["distances", "best_moves", "solve_all", "evaluate"])
def test_ctrl_c_keeps_the_finished_rows(name):
    def interrupt(done, _):
        if done == 3:
            raise KeyboardInterrupt

    easy, endless = ["867254301", "123456708", "213456780"], tilestar.random("12x12", seed=1)[0]
    with pytest.raises(KeyboardInterrupt) as caught:
        BATCHES[name]([*easy, endless], time_limit="none", progress=interrupt)
    partial = caught.value.partial
    if name == "solve_all":
        assert [it.length for it in partial] == [31, 1, None]
    else:
        np.testing.assert_equal(getattr(partial, "gap", partial), BATCHES[name](easy))


def script(name):
    return Path(sysconfig.get_path("scripts"), name)


def test_the_wheel_has_both_commands(empty_folder):
    def run(name, *arguments):
        ran = subprocess.run([script(name), *arguments], capture_output=True, text=True)
        return ran.returncode, ran.stdout

    assert run("tilestar", "solve", "867254301", "--format", "length") == (0, "31\n")
    assert run("tilestar", "solve", "213456780", "--format", "length") == (1, "-1\n")
    assert run("tilestar", "no-such-command")[0] == 2
    assert run("pdbgen", "build", "4x3")[0] == 0
    assert ".pdb" in run("pdbgen", "list")[1]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
def test_ctrl_c_ends_a_command_as_it_ends_the_program():
    command = [script("tilestar"), "solve", "--format", "length"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print("1 2/0 3", file=process.stdin, flush=True)
        assert process.stdout.readline() == "1\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130
        assert "Traceback" not in process.stderr.read()
