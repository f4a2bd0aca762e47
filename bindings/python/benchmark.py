"""Measure `distances` beside the command line, and how soon Ctrl-C ends a solve.

Both use the same boards and stored tables, and take turns. The command line's time is that of its
whole process, which loads the tables each time.
"""

import argparse
import json
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from pathlib import Path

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
    _rates(arguments.program, arguments.count, arguments.rounds)
    # A shell starts background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print(f"slowest Ctrl-C: {max(map(_seconds_to_stop, (0.1, 0.5, 1, 2))):.3f} s")


if __name__ == "__main__":
    _main()
