//! Why text is not a board. A message is one short line, whatever the input held.

use std::fmt::Display;

use crate::board::Remedy;

/// Text that is not a board, or input that could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One board is wrong. Those after it can still be read.
    #[error("{}{}", self.reason(), remedy.map_or("", Remedy::advice))]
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
    Io(#[from] std::io::Error),
}

impl ReadError {
    /// What is wrong, without the remedy.
    pub fn reason(&self) -> String {
        let ReadError::BadBoard { line, cause, .. } = self else { return self.to_string() };
        format!("line {line}: {cause}")
    }

    /// What may mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        if let ReadError::BadBoard { remedy, .. } = self { *remedy } else { None }
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        if let ReadError::BadBoard { line, .. } = self { Some(*line) } else { None }
    }

    /// The id of the bad board.
    pub fn id(&self) -> Option<&str> {
        if let ReadError::BadBoard { id, .. } = self { id.as_deref() } else { None }
    }
}

/// Why a board is not read. A cause that no setting mends says what to do.
#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub line: usize,
    pub cause: String,
    pub remedy: Option<Remedy>,
}

pub(super) type Checked<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn new(line: usize, cause: impl Display) -> Refusal {
        Refusal { line, cause: cause.to_string(), remedy: None }
    }

    pub fn limit(line: usize, most: usize, what: &str) -> Refusal {
        Refusal::new(line, format!("this is past the limit of {most} {what}"))
    }

    /// It is no reason to refuse a board whose goal is given.
    pub fn maybe_goal(line: usize, what: &str) -> Refusal {
        let remedy = "take it out, or write `goal:` with last, first, snail or a board";
        Refusal::new(line, format!("{what} may give a goal; {remedy}")).or(Remedy::GiveGoal)
    }

    pub fn or(self, remedy: Remedy) -> Refusal {
        Refusal { remedy: Some(remedy), ..self }
    }

    pub fn of_board(self, id: Option<String>) -> ReadError {
        ReadError::BadBoard { line: self.line, id, cause: self.cause, remedy: self.remedy }
    }
}

/// The start of `text` in quotes, safe to print on a terminal.
pub(super) fn quote(text: &str) -> String {
    let mut letters = text.chars().flat_map(char::escape_debug);
    let shown: String = letters.by_ref().take(44).collect();
    format!("\"{shown}{}\"", letters.next().map_or("", |_| "…"))
}
