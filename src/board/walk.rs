//! Boards that random moves lead to.

use super::{Board, Length, Move, SlideMetric};

/// An endless stream of boards, each so many random moves from a goal. No move undoes the last,
/// but a walk may still find its way back, so a board may be closer than that.
#[derive(Clone, Debug)]
pub struct RandomWalks {
    goal: Board,
    moves: Length,
    metric: SlideMetric,
    rng: fastrand::Rng,
}

impl RandomWalks {
    /// The same seed gives the same boards. Without one they differ each time.
    pub fn new(goal: Board, moves: Length, seed: Option<u64>) -> RandomWalks {
        let rng = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        RandomWalks { goal, moves, metric: SlideMetric::default(), rng }
    }

    /// The same, with the moves counted in `metric`. Multi-tile moves alternate between the axes.
    pub fn with_metric(self, metric: SlideMetric) -> RandomWalks {
        RandomWalks { metric, ..self }
    }

    /// Makes a move that is uniform over those that may follow `last`, and returns its direction.
    fn slide(&mut self, board: &mut Board, last: Option<Move>) -> Move {
        let (shape, is_multi_tile) = (board.shape(), self.metric == SlideMetric::MultiTile);
        let longest = Move::ALL.map(|step| self.metric.reach(shape, step)).into_iter().max();
        loop {
            let step = Move::ALL[usize::from(self.rng.u8(..4))];
            let tiles = self.rng.u8(1..=longest.unwrap_or(1) as u8);
            let is_barred = last == Some(step.inverse()) || (is_multi_tile && last == Some(step));
            let end = (0..tiles).try_fold(board.blank(), |cell, _| shape.neighbour(cell, step));
            if !is_barred && end.is_some() {
                for _ in 0..tiles {
                    board.slide(step);
                }
                return step;
            }
        }
    }
}

impl Iterator for RandomWalks {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let (mut board, mut last) = (self.goal.clone(), None);
        for _ in 0..self.moves.0 {
            last = Some(self.slide(&mut board, last));
        }
        Some(board)
    }
}
