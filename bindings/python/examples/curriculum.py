"""Draw a curriculum of boards by distance, label them, and score a greedy policy on them."""

import numpy as np
from numpy.typing import NDArray

import tilestar

SIZE, BOARDS, MOST_MOVES = "3x3", 200, 200
STAGES = [(1, 6), (7, 12), (13, 18), (19, 24)]
UNDOING = np.array([1, 0, 3, 2])


def _greedy(boards: NDArray[np.integer], rng: np.random.Generator) -> NDArray[np.int64]:
    """Play the move with the least Manhattan distance, with some noise to get out of circles."""
    actions = np.full((len(boards), MOST_MOVES), -1)
    rows = np.arange(len(boards))
    for move in range(MOST_MOVES):
        scores = rng.random((len(rows), 4)) * 2.5
        for action in range(4):
            after, legal = tilestar.step(boards, action)
            scores[:, action] += np.where(legal, tilestar.heuristic(after, "manhattan"), np.inf)
        if move > 0:
            scores[np.arange(len(rows)), UNDOING[actions[rows, move - 1]]] = np.inf
        actions[rows, move] = scores.argmin(axis=1)
        boards, _ = tilestar.step(boards, actions[rows, move])
        is_open = tilestar.heuristic(boards, "manhattan") > 0
        boards, rows = boards[is_open], rows[is_open]
    return actions


def _main() -> None:
    rng = np.random.default_rng(1)
    print("distance  mean  best moves  solved  mean gap")
    for seed, (least, most) in enumerate(STAGES):
        boards = tilestar.random(SIZE, BOARDS, distance=(least, most), seed=seed)
        # These are the labels that a value network and a policy network would learn from.
        distances, best = tilestar.distances(boards), tilestar.best_moves(boards)
        report = tilestar.evaluate(boards, _greedy(boards, rng))
        print(
            f"{least:2} to {most:2}  {distances.mean():4.1f}  {best.sum(axis=1).mean():10.2f}"
            f"  {report.solved.mean():6.0%}  {np.nanmean(report.gap):8.1f}"
        )


if __name__ == "__main__":
    _main()
