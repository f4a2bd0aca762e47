//! What a search needs from a heuristic.
//!
//! A board is given as `homes`: for each cell, the goal cell of what is on it, the blank included.
//! The goal is then `0, 1, 2, …` whatever the tiles are called. With colours, a tile's home is the
//! first goal cell of its colour. A search keeps one memo for each
//! board on its way, so that a move costs an update and not a fresh count.

use crate::board::{Cell, Length};

/// A lower bound on the distance to the goal.
///
/// Searches rely only on the value never passing the true distance. It may have either parity,
/// jump between neighbours, and be 0 away from the goal.
pub(crate) trait Estimate: Sync {
    /// What is remembered about one board. A* frees large numbers of them on another thread.
    type Memo: Clone + Send + Sync + 'static;

    /// The memo of a board, from scratch.
    fn root(&self, homes: &[Cell]) -> Self::Memo;

    /// The memo after a tile went `from` one cell `to` the next. `homes` shows the move made, and
    /// `memo` belongs to the board before it.
    fn after(&self, memo: &Self::Memo, homes: &[Cell], from: Cell, to: Cell) -> Self::Memo;

    fn value(&self, memo: &Self::Memo) -> Length;

    /// What it adds to a path to move the tile of this home.
    #[inline(always)]
    fn price(&self, _home: Cell) -> u32 {
        1
    }

    /// The bytes that each memo owns beyond its own size.
    fn memo_heap_bytes(&self) -> usize {
        0
    }
}
