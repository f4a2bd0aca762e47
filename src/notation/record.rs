//! What the reader is told, and what it yields.

use super::table::Columns;
use crate::board::{Board, Colours, Goal, Length, Shape, SlideMetric};

/// What the reader need not work out for itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of every board. Without it, a flat list is square unless the file says otherwise.
    pub size: Option<Shape>,
    /// The columns of each line.
    pub columns: Option<Columns>,
    /// A symbol for the blank, besides the usual ones.
    pub blank: Option<String>,
    /// The caller has its own goal, so text that may or may not state one is no reason to refuse.
    pub has_goal: bool,
}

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
    /// The file's length column.
    pub length: Option<Length>,
    /// Whether the file says that the board has no solution, as by a length of `-1`.
    pub is_marked_unsolvable: bool,
}

/// How the input was read, for [`BoardReader::reporting_to`](crate::BoardReader::reporting_to).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadNote {
    /// A skipped line, a table's columns, or a new size or blank, in words and with its line.
    Detail(String),
    /// The input was two unlabelled boards of one shape, which may have meant a start and a goal.
    TwoBoards,
}
