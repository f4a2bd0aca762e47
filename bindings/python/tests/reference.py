"""Plain searches, which share no code with the solver."""

from collections import deque
from functools import cache
from heapq import heappop, heappush
from itertools import permutations

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
HARD_5X5 = "22 5 18 8 14/9 2 4 23 17/15 24 0 1 21/13 19 12 20 6/16 7 3 11 10"


def last(cells):
    return (*range(1, cells), 0)


def every_board(cells):
    return list(permutations(range(cells)))


def step(board, width, letter):
    """The board after the blank has moved, or None if it cannot."""
    blank = board.index(0)
    row, column = blank // width + STEPS[letter][0], blank % width + STEPS[letter][1]
    if not (0 <= row < len(board) // width and 0 <= column < width):
        return None
    after = list(board)
    after[blank], after[row * width + column] = after[row * width + column], 0
    return tuple(after)


def play(board, width, letters):
    for letter in letters:
        board = step(tuple(board), width, letter)
    return tuple(board)


def slides(board, width, letter, metric):
    """The boards that one move in a direction leads to."""
    while board := step(board, width, letter):
        yield board
        if metric == "stm":
            return


@cache
def distances(goal, width, metric="stm", colours=None):
    """The distance of each solvable board. `colours` has a letter for each cell of the goal."""
    if colours is None:
        found = {goal: 0}
    else:
        colour_of = dict(zip(goal, colours, strict=True))
        boards = every_board(len(goal))
        found = {it: 0 for it in boards if "".join(map(colour_of.get, it)) == colours}
    queue = deque(found)
    while queue:
        board = queue.popleft()
        for letter in STEPS:
            for after in slides(board, width, letter, metric):
                if after not in found:
                    found[after] = found[board] + 1
                    queue.append(after)
    return found


def least_costs(goal, width, costs):
    """The least cost of each solvable board, by Dijkstra's algorithm."""
    found, queue = {}, [(0, goal)]
    while queue:
        cost, board = heappop(queue)
        if board not in found:
            found[board] = cost
            for after in filter(None, (step(board, width, letter) for letter in STEPS)):
                heappush(queue, (cost + costs[after[board.index(0)] - 1], after))
    return found


def best_moves(board, width, table, metric="stm"):
    """For U, D, L and R, whether a move that way lowers the distance."""
    return [
        board in table and any(table[it] < table[board] for it in slides(board, width, way, metric))
        for way in STEPS
    ]
