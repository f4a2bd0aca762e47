//! Uniformly random solvable boards.

use super::{Board, Puzzle};

/// An endless stream of boards, uniform over those that reach a goal.
#[derive(Clone, Debug)]
pub struct RandomBoards {
    goal: Board,
    rng: fastrand::Rng,
}

impl RandomBoards {
    /// The same seed gives the same boards. Without one they differ each time.
    pub fn new(goal: Board, seed: Option<u64>) -> RandomBoards {
        RandomBoards { goal, rng: seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed) }
    }
}

impl Iterator for RandomBoards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let shape = self.goal.shape();
        let mut tiles: Vec<u16> = (0..shape.area() as u16).collect();
        for last in 1..shape.area() as u32 {
            tiles.swap(last as usize, self.rng.u32(..=last) as usize);
        }
        let mut board = Board::new(shape, tiles).ok()?;
        // The swap pairs each unsolvable board with one solvable board, which keeps it uniform.
        if !Puzzle::between(board.clone(), self.goal.clone()).is_solvable() {
            board.swap_two_tiles();
        }
        Some(board)
    }
}
