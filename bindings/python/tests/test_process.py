"""Threads, signals, forks and the table folder. Waits are bounded only so that a hang fails."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import reference
import tilestar

PATIENCE = 120
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals or fork")


def python(code):
    prelude = f"import sys, tilestar; hard = {reference.HARD_5X5!r}\n"
    command = [sys.executable, "-c", prelude + code]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def output_of(process):
    with process:
        try:
            return process.communicate(timeout=PATIENCE)[0]
        finally:
            process.kill()


def command_line(*arguments, text=None):
    if "TILESTAR" not in os.environ:
        pytest.skip("TILESTAR does not name the program")
    command = [os.environ["TILESTAR"], *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def stored(folder):
    return {it.name: (it.stat().st_ino, it.stat().st_mtime_ns) for it in folder.iterdir()}


def test_python_runs_on_during_a_solve():
    solving = threading.Thread(target=lambda: tilestar.solve(reference.HARD_5X5, time_limit=1))
    interval, turns = sys.getswitchinterval(), 0
    # Now this thread gets a turn only when the other gives the GIL up.
    sys.setswitchinterval(PATIENCE)
    try:
        solving.start()
        while solving.is_alive():
            turns += 1
            time.sleep(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert turns > 20


def test_threads_may_call_at_once(empty_folder):
    parts = np.split(tilestar.random("3x3", 4000, seed=1), 8)
    with ThreadPoolExecutor(4) as pool:
        lengths = np.concatenate(list(pool.map(tilestar.distances, parts)))
    table = reference.distances(reference.last(9), 3)
    assert lengths.tolist() == [table[tuple(it.flat)] for part in parts for it in part]


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "solve(hard)",
        "solve(tilestar.random(8, seed=1)[0], time_limit='none')",
        "hint(hard)",
        "distances([hard] * 9)",
        "best_moves([hard] * 9)",
        "random('5x5', distance=140, time_limit='none')",
        "random('4x4', 10**4, walk=10**7)",
    ],
)
def test_ctrl_c_ends_the_work_and_leaves_the_module_fit(call, empty_folder):
    process = python(f"""
import signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print("ready", flush=True)
    tilestar.{call}
except KeyboardInterrupt:
    # Work that went on would keep using the processor.
    used = -1
    while time.process_time() - used > 0.005:
        used = time.process_time()
        time.sleep(0.2)
    print(tilestar.solve("8 6 7/2 5 4/3 0 1").length)
""")
    assert process.stdout.readline() == "ready\n"
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    assert output_of(process) == "31\n"


@posix_only
@pytest.mark.parametrize("meanwhile", ["", "solve(hard, time_limit=3)"])
def test_a_forked_worker_solves_and_draws_its_own_boards(meanwhile, empty_folder):
    process = python(f"""
import multiprocessing, threading, time

def label(_):
    boards = tilestar.random("3x3", 200)
    same = (tilestar.distances(boards) == tilestar.heuristic(boards, "pdb")).all()
    return bool(same and tilestar.solve(hard, time_limit=0.2).length), boards.tobytes()

label(0)
threading.Thread(target=lambda: tilestar.{meanwhile or "cube"}).start()
time.sleep(0.2)
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    fine, boards = zip(*pool.map(label, range(4), chunksize=1))
print(all(fine), len(set(boards)), label(0)[0])
""")
    assert output_of(process) == "True 4 True\n"


@pytest.mark.parametrize("builder", ["python", "command line"])
def test_tables_are_shared_with_the_command_line(builder, empty_folder):
    text = command_line("random", "4x3", "--count", "200", "--seed", "7")
    boards = tilestar.random("4x3", 200, seed=7)

    def by_command_line():
        lines = command_line("solve", "--format", "json", text=text).splitlines()
        return [json.loads(line)["length"] for line in lines]

    ways = [lambda: tilestar.distances(boards).tolist(), by_command_line]
    first, second = ways if builder == "python" else ways[::-1]
    lengths, files = first(), stored(empty_folder)
    assert files
    assert second() == lengths
    assert stored(empty_folder) == files


def test_a_folder_that_cannot_be_made_is_a_warning(empty_folder):
    empty_folder.write_text("in the way")
    with pytest.warns(RuntimeWarning, match="kept in memory"):
        assert tilestar.heuristic(["8 6 7/2 5 4/3 0 1"]).tolist() == [31]
