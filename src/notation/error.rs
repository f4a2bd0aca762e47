//! Why text is not a board. A message is one short line, whatever the input held.

use std::io;

use super::fact::{Size, Topic};
use super::line::MAX_NESTING;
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
    #[error("unknown column {0}: expected id, tiles, length, size, width, height, goal or skip")]
    UnknownColumn(String),
    #[error("the columns must name tiles, and nothing but skip twice")]
    ColumnCount,
    #[error("unknown notation {0}: expected blank, tile or numbers")]
    UnknownNotation(String),
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("{0} is not a tile")]
    NotATile(String),
    #[error("{0} is not a tile, and the other {1} cells do not make a square board")]
    WordAndCount(String, usize),
    #[error("tile {0} is out of range for a board of {1} cells")]
    OutOfRange(String, usize),
    #[error("tile {0} appears twice")]
    RepeatedTile(String),
    #[error("the blank appears twice")]
    RepeatedBlank,
    #[error("the blank is said to be {0}, which is also a tile")]
    OtherBlank(usize),
    #[error("# begins a comment, which leaves the board unfinished")]
    CutByComment,
    #[error("expected a board, found {0}")]
    NotABoard(String),
    #[error("{0} cells do not make a square board")]
    NotSquare(usize),
    #[error("found {found} numbers where the line above has {expected}")]
    UnlikeAbove { found: usize, expected: usize },
    #[error("a row has {found} cells where {expected} are expected")]
    RowWidth { found: usize, expected: usize },
    #[error("a row is one cell short and the board has no blank; write the blank as 0")]
    UnwrittenBlank,
    #[error("the board {0} but the size given is {1}")]
    WrongSize(String, Size),
    #[error("{0} is not a size such as 4x3")]
    NotASize(String),
    #[error("the board could be {0} or {1}")]
    EitherShape(Shape, Shape),
    #[error("the board could start at more than one place")]
    EitherColumns,
    #[error("this is one oblong board or a smaller one with columns")]
    OblongOrColumns,
    #[error("the line has a second board; label it `goal:`, or give it a line of its own")]
    SecondOnLine,
    #[error("expected one board, found a second")]
    SecondBoard,
    #[error("it is unclear which boards this {0} is for; put it before them all, or after each")]
    LateRule(Topic),
    #[error("this {0} came after its board was answered; send the two together")]
    RuleAfterAnswer(Topic),
    #[error("this goal, rule or size has no board to go with")]
    NothingFollows,
    #[error("the board has two different {0}s")]
    TwoRules(Topic),
    #[error("the {} for this board is bad: line {}: {}", .0, .1.line, .1.fault)]
    BadRule(Topic, Box<Mistake>),
    #[error("{}", ReadError::UnknownGoal(.0.clone()))]
    UnknownGoal(String),
    #[error("{0} on line {1} may give a goal; label the goal `goal:`, or take that text out")]
    MaybeGoal(String, usize),
    #[error("{0} asks for other rules: {1}")]
    OtherRules(String, String),
    #[error("{0} asks for a kind of puzzle that is not offered; take it out for the plain one")]
    Variant(String),
    #[error("{0} may list the cell of each tile; if it lists the tiles, name it `tiles`")]
    MaybePositions(String),
    #[error("{0} is not read; write the tiles row by row as numbers, with 0 for the blank")]
    Foreign(&'static str),
    #[error("these are moves; give the board that they lead to")]
    Moves,
    #[error("the input is not text; save it as plain text")]
    NotText,
    #[error("the input ends inside this JSON object")]
    UnclosedObject,
    #[error("the {0} is longer than the limit of {1} bytes")]
    TooLong(&'static str, usize),
    #[error("hundreds of sizes or goals are given for this board")]
    TooManyFacts,
    #[error("brackets nest deeper than the limit of {MAX_NESTING}")]
    DeepNesting,
}

impl Fault {
    pub fn at(self, line: usize) -> Mistake {
        Mistake { line, fault: self }
    }

    fn remedy(&self) -> Option<Remedy> {
        match self {
            Fault::NotATile(_) | Fault::OtherBlank(_) | Fault::CutByComment => {
                Some(Remedy::NameBlank)
            }
            Fault::NotSquare(_) | Fault::EitherShape(..) | Fault::NotASize(_) => {
                Some(Remedy::GiveSize)
            }
            Fault::EitherColumns | Fault::SecondOnLine => Some(Remedy::GiveColumns),
            Fault::UnlikeAbove { .. } | Fault::OblongOrColumns => Some(Remedy::GiveSizeOrColumns),
            Fault::MaybeGoal(..) => Some(Remedy::GiveGoal),
            Fault::BadRule(_, mistake) => mistake.fault.remedy(),
            _ => None,
        }
    }
}

/// A fault and its line.
#[derive(Clone, Debug)]
pub(super) struct Mistake {
    pub line: usize,
    pub fault: Fault,
}

impl Mistake {
    pub fn of_board(self, id: Option<String>) -> ReadError {
        let Mistake { line, fault } = self;
        ReadError::BadBoard { line, id, cause: fault.to_string(), remedy: fault.remedy() }
    }
}

impl From<Mistake> for ReadError {
    fn from(mistake: Mistake) -> ReadError {
        mistake.of_board(None)
    }
}

/// The start of `text` in quotes, safe to print on a terminal.
pub(super) fn quote(text: &str) -> String {
    const SHOWN: usize = 24;
    let shown: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("\"{shown}{ellipsis}\"")
}
