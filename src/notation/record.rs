//! What the reader yields for each board.

use crate::board::{Board, Goal, Length};

/// A board, and what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The name or number before the board.
    pub id: Option<String>,
    /// The line that the board starts on, counted from 1.
    pub line: usize,
    /// The board.
    pub board: Board,
    /// The goal, where the file carries one.
    pub goal: Option<Goal>,
    /// The file's length column.
    pub length: Option<Length>,
    /// Whether that column says `-1`, for a board that has no solution.
    pub is_marked_unsolvable: bool,
}

impl Record {
    pub(super) fn bare(line: usize, board: Board) -> Record {
        Record { id: None, line, board, goal: None, length: None, is_marked_unsolvable: false }
    }
}
