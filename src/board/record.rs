//! A board as a file gives it.

use super::{Board, Colours, Cost, Costs, Goal, Length, SlideMetric};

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
    /// What counts as one move, where the file says so.
    pub metric: Option<SlideMetric>,
    /// Which tiles are alike, where the file says so. They may not fit the board's shape or goal.
    pub colours: Option<Colours>,
    /// What the tiles cost to move, where the file says so. They may not fit the board's shape.
    pub costs: Option<Costs>,
    /// The file's cost column, or a column of results that has no name.
    pub cost: Option<Cost>,
    /// The file's length column.
    pub length: Option<Length>,
    /// Whether the file says that the board has no solution, as by a length of `-1`.
    pub is_marked_unsolvable: bool,
    /// The text of its solution, where the file has a key or a column for that. It may be empty.
    pub moves: Option<String>,
    /// The name of the notation of those moves, where the file gives one.
    pub notation: Option<String>,
    /// Whether its tiles were written as letters.
    pub(crate) is_lettered: bool,
}
