//! The ways in: a stream of boards, one board, and a goal.

use std::io::Read;
use std::str::FromStr;

use super::error::{Fault, ReadError, quote};
use super::pipe::Pipe;
use super::prose::named_goal;
use super::record::{ReadNote, ReadOptions, Record};
use super::scanner::Scanner;
use crate::board::{Board, Goal};

/// Reads boards as people write them, one at a time and in constant memory.
///
/// A bad board is one error, and the boards after it are still read. The reader buffers its source.
///
/// ```
/// use tilestar::{BoardReader, ReadOptions};
///
/// let text = "easy: 1 2 3 4 5 6 7 0 8\n1 2 3 4 5 5 7 8 0\n[[4, 1, 2], [5, null, 3]]";
/// let boards: Vec<_> = BoardReader::new(text.as_bytes(), ReadOptions::default()).collect();
/// assert_eq!(boards[0].as_ref().unwrap().id.as_deref(), Some("easy"));
/// assert_eq!(boards[1].as_ref().unwrap_err().to_string(), "line 2: tile 5 appears twice");
/// assert_eq!(boards[2].as_ref().unwrap().board.to_string(), "4 1 2/5 0 3");
/// ```
pub struct BoardReader<R> {
    scanner: Scanner<R>,
}

impl BoardReader<Box<dyn Read + Send>> {
    /// For a pipe or a terminal, whose writer may wait for each answer: a complete board is handed
    /// over once the source pauses. A thread reads ahead until the source ends.
    pub fn from_pipe(source: impl Read + Send + 'static, options: ReadOptions) -> Self {
        BoardReader::new(Box::new(Pipe::new(source)), options)
    }
}

impl<R: Read> BoardReader<R> {
    /// For a file or a string. It reads past each board, to see whether that goes on or has a goal.
    pub fn new(source: R, options: ReadOptions) -> BoardReader<R> {
        BoardReader { scanner: Scanner::new(source, options) }
    }

    /// Tells `listener` how the input is read, as that happens.
    #[must_use]
    pub fn reporting_to(mut self, listener: impl FnMut(ReadNote) + Send + Sync + 'static) -> Self {
        self.scanner.ledger.listener = Some(Box::new(listener));
        self
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.scanner.next_record()
    }
}

impl Board {
    /// Reads exactly one board, in any form that [`BoardReader`] takes.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Board, ReadError> {
        let options = ReadOptions { has_goal: true, ..options.clone() };
        let mut reader = BoardReader::new(text.as_bytes(), options);
        reader.scanner.has_goals = false;
        let first = reader.next().unwrap_or(Err(ReadError::NoBoard))?;
        match reader.next().transpose()? {
            None => Ok(first.board),
            Some(second) => Err(Fault::SecondBoard.at(second.line).into()),
        }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        Board::parse(text, &ReadOptions::default())
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board. A flat board that is not square needs the size
    /// in `options`. The columns there describe a file, and are ignored.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Goal, ReadError> {
        if let Some(goal) = named_goal(text.trim()) {
            return Ok(goal);
        }
        match Board::parse(text, &ReadOptions { columns: None, ..options.clone() }) {
            Err(ReadError::NoBoard) => Err(ReadError::UnknownGoal(quote(text))),
            board => board.map(Goal::Board),
        }
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Goal, ReadError> {
        Goal::parse(text, &ReadOptions::default())
    }
}
