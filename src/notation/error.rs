//! Why text is not a board. A message is one short line, whatever the input held.

use std::io;

use super::remedy::Remedy;
use crate::board::{BoardError, Shape};

/// Text that is not a board, or input that could not be read.
///
/// Front ends show its [`reason`](ReadError::reason), and word its [`remedy`](ReadError::remedy).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One board is wrong. Those after it can still be read.
    #[error("{}{}", self.reason(), remedy.map_or("", Remedy::pointer))]
    #[non_exhaustive]
    BadBoard {
        /// Where the fault is, counted from 1.
        line: usize,
        /// The board's id, if it has one.
        id: Option<String>,
        /// What is wrong, in words.
        cause: String,
        /// What may mend it.
        remedy: Option<Remedy>,
    },
    /// The input ended before any board.
    #[error("no board in the input")]
    NoBoard,
    /// A goal is neither a name nor a board.
    #[error("unknown goal {0}: expected last, first, snail or a board")]
    UnknownGoal(String),
    /// The source failed, which ends the input.
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
}

impl ReadError {
    /// What is wrong, without the remedy.
    pub fn reason(&self) -> String {
        match self {
            ReadError::BadBoard { line, cause, .. } => format!("line {line}: {cause}"),
            error => error.to_string(),
        }
    }

    /// What may mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            ReadError::BadBoard { remedy, .. } => *remedy,
            _ => None,
        }
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match self {
            ReadError::BadBoard { line, .. } => Some(*line),
            _ => None,
        }
    }

    /// The id of the bad board.
    pub fn id(&self) -> Option<&str> {
        match self {
            ReadError::BadBoard { id, .. } => id.as_deref(),
            _ => None,
        }
    }
}

/// Text that names no [`Columns`](crate::Columns) or [`Notation`](crate::Notation).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ParseOptionError {
    #[error("unknown column {0}: expected id, tiles, length, size, goal or skip")]
    UnknownColumn(String),
    #[error("the columns must name tiles, and nothing but skip twice")]
    ColumnCount,
    #[error("unknown notation {0}: expected blank, tile or numbers")]
    UnknownNotation(String),
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum TextFault {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("{0} is not a tile")]
    NotATile(String),
    #[error("tile {tile} is out of range for a {shape} board")]
    OutOfRange { tile: String, shape: Shape },
    #[error("tile {0} appears twice")]
    RepeatedTile(String),
    #[error("the blank appears twice")]
    RepeatedBlank,
    #[error("expected a board, found {0}")]
    NotABoard(String),
    #[error("{0} cells do not make a square board")]
    NotSquare(usize),
    #[error("found {found} numbers where the line above has {expected}")]
    UnlikeAbove { found: usize, expected: usize },
    #[error("a row has {found} cells where {expected} are expected")]
    RowWidth { found: usize, expected: usize },
    #[error("the board is {found} but the size given is {expected}")]
    WrongShape { found: Shape, expected: Shape },
    #[error("the header could mean {0} or {other}", other = .0.transposed())]
    EitherWayRound(Shape),
    #[error("the board could start at more than one place")]
    EitherColumns,
    #[error("this is one oblong board or a smaller one with columns")]
    OblongOrColumns,
    #[error(
        "a goal follows only the last of several boards; put it before them all, or after each"
    )]
    LateGoal,
    #[error("this goal came after its board was answered; send the two together")]
    GoalAfterAnswer,
    #[error("the goal for this board is bad: {0}")]
    BadGoal(String, Option<Remedy>),
    #[error("{}", ReadError::UnknownGoal(.0.clone()))]
    UnknownGoal(String),
    #[error("expected one board, found a second")]
    SecondBoard,
    #[error("the line is longer than the limit of {0} bytes")]
    LongLine(usize),
    #[error("brackets nest deeper than the limit of {0}")]
    DeepNesting(usize),
}

impl TextFault {
    pub fn at(self, line: usize) -> ReadError {
        self.with_id(line, None)
    }

    pub fn with_id(self, line: usize, id: Option<String>) -> ReadError {
        ReadError::BadBoard { line, id, cause: self.to_string(), remedy: self.remedy() }
    }

    fn remedy(&self) -> Option<Remedy> {
        match self {
            TextFault::NotATile(_) => Some(Remedy::NameBlank),
            TextFault::NotSquare(_) | TextFault::EitherWayRound(_) => Some(Remedy::GiveSize),
            TextFault::EitherColumns => Some(Remedy::GiveColumns),
            TextFault::UnlikeAbove { .. } | TextFault::OblongOrColumns => {
                Some(Remedy::GiveSizeOrColumns)
            }
            TextFault::BadGoal(_, remedy) => *remedy,
            _ => None,
        }
    }
}

/// The start of `text` in quotes, safe to print on a terminal.
pub(super) fn quote(text: &str) -> String {
    const SHOWN: usize = 24;
    let shown: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("\"{shown}{ellipsis}\"")
}
