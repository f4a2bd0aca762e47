//! Boards that random moves lead to.

use super::{Board, Length, Move};

/// An endless stream of boards, each so many random moves from a goal. No move undoes the last,
/// but a walk may still find its way back, so a board may be closer than that.
#[derive(Clone, Debug)]
pub struct RandomWalks {
    goal: Board,
    moves: Length,
    rng: fastrand::Rng,
}

impl RandomWalks {
    /// The same seed gives the same boards. Without one they differ each time.
    pub fn new(goal: Board, moves: Length, seed: Option<u64>) -> RandomWalks {
        let rng = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        RandomWalks { goal, moves, rng }
    }
}

impl Iterator for RandomWalks {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let (mut board, mut back) = (self.goal.clone(), None);
        for _ in 0..self.moves.0 {
            let step = loop {
                let step = Move::ALL[usize::from(self.rng.u8(..4))];
                if Some(step) != back && board.slide(step).is_some() {
                    break step;
                }
            };
            back = Some(step.inverse());
        }
        Some(board)
    }
}
