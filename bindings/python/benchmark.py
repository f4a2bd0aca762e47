"""Measure the functions for many boards, and how soon Ctrl-C ends a solve.

The functions and the command line use the same boards and stored tables, and take turns. The
command line's time is that of its whole process, which loads the tables each time.
"""

import argparse
import json
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import tilestar


def _rates(program: str, count: int, rounds: int) -> None:
    boards = tilestar.random("4x4", count, seed=1)
    tilestar.heuristic(boards[:1], "pdb")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        given, solved = Path(folder, "boards.txt"), Path(folder, "solved.jsonl")
        given.write_text("\n".join(" ".join(map(str, board.flat)) for board in boards))
        for _ in range(rounds):
            with solved.open("w") as output:
                start = time.perf_counter()
                command = [program, "solve", "-f", str(given), "--format", "json"]
                subprocess.run(command, stdout=output, check=True)
                middle = time.perf_counter()
                lengths = tilestar.distances(boards)
                theirs, ours = count / (middle - start), count / (time.perf_counter() - middle)
            lines = solved.read_text().splitlines()
            if lengths.tolist() != [json.loads(line)["length"] for line in lines]:
                raise SystemExit("the lengths differ")
            print(f"boards a second: command line {theirs:.0f}, distances {ours:.0f}")
            ratios.append(ours / theirs)
    print(f"median ratio on {count} 4x4 boards: {statistics.median(ratios):.2f}")


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _beside_distances(count: int, rounds: int) -> None:
    boards = tilestar.random("4x4", count, seed=1)
    moves = [it.moves or "" for it in tilestar.solve_all(boards)]
    works: dict[str, Callable[[], object]] = {
        "distances": lambda: tilestar.distances(boards),
        "solve_all, reading all moves": lambda: [it.moves for it in tilestar.solve_all(boards)],
        "evaluate": lambda: tilestar.evaluate(boards, moves),
    }
    times = np.array([[_seconds(work) for work in works.values()] for _ in range(rounds)])
    for name, ratio in zip(works, np.median(times / times[:, :1], axis=0), strict=True):
        print(f"{name}: {ratio:.2f} times the time of distances")


def _steps() -> None:
    boards, actions = tilestar.random("4x4", 10**6), np.random.default_rng().integers(4, size=10**6)
    for kind in ("uint8", "int64"):
        step = partial(tilestar.step, boards.astype(kind), actions)
        seconds = statistics.median(_seconds(step) for _ in range(9))
        print(f"step on {kind}: {1 / seconds:.0f} million boards a second")


def _memory() -> None:
    """Each call has a process of its own, and boards near their goal, which need no tables."""
    for call in ("distances(boards)", "evaluate(boards, ['U'] * len(boards))", "solve_all(boards)"):
        for count in (10**5, 10**6):
            code = (
                f"import resource, tilestar; boards = tilestar.random(4, {count}, walk=4);"
                f"tilestar.{call}; print(resource.getrusage(0).ru_maxrss // 1000)"
            )
            peak = subprocess.check_output([sys.executable, "-c", code], text=True).strip()
            print(f"{call} on {count} boards: {peak} MB")


def _seconds_to_stop(delay: float) -> float:
    board = tilestar.random("7x7", seed=1)[0]
    start = time.perf_counter()
    try:
        threading.Timer(delay, signal.raise_signal, [signal.SIGINT]).start()
        tilestar.solve(board, time_limit="none")
    except KeyboardInterrupt:
        return time.perf_counter() - start - delay
    raise SystemExit("the solve ended by itself")


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of tilestar")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    _memory()
    _rates(arguments.program, arguments.count, arguments.rounds)
    _beside_distances(arguments.count, arguments.rounds)
    _steps()
    # A shell starts background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print(f"slowest Ctrl-C: {max(map(_seconds_to_stop, (0.1, 0.5, 1, 2))):.3f} s")


if __name__ == "__main__":
    _main()
