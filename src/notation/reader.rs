//! The ways in: a stream of boards, one board, and a goal.

use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

use super::entry::{Entry, Piece, Value};
use super::error::{ReadError, Refusal, quote};
use super::json::{self, Json};
use super::letters;
use super::lines::Lines;
use super::names::Role;
use super::options::ReadOptions;
use super::puzzle::{self, named_goal};
use super::table::Table;
use crate::board::{Board, BoardError, Goal, Record, Shape};

/// How the input was read, for [`BoardReader::reporting_to`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadNote {
    /// Skipped text, or a new size or blank, in words and with its line.
    Detail(String),
    /// Text was skipped, for the first time on this line. It comes at most once.
    Skipped(usize),
}

/// Reads boards as people write them, in constant memory. A bad board is one error, and the boards
/// after it are still read. A line that is a bare board is yielded without reading on.
pub struct BoardReader<R> {
    /// Every input starts as lines, since titles and named values may stand above any format.
    lines: Lines<R>,
    json: Option<Json>,
    table: Option<Table>,
    events: VecDeque<Piece>,
    listener: Box<dyn FnMut(ReadNote) + Send + Sync>,
    has_yielded: bool,
    last_skipped: usize,
    /// The shape and the blank that the listener last heard of.
    told: Option<(Shape, String)>,
}

impl<R: Read> BoardReader<R> {
    /// For a file, a string, a pipe or a terminal. The same bytes give the same boards from each.
    pub fn new(source: R, options: ReadOptions) -> BoardReader<R> {
        let (lines, listener) = (Lines::new(source, options), Box::new(drop));
        let (json, table, events, has_yielded, last_skipped, told) = Default::default();
        BoardReader { lines, json, table, events, listener, has_yielded, last_skipped, told }
    }

    /// Tells `listener` how the input is read, as that happens.
    #[must_use]
    pub fn reporting_to(self, listener: impl FnMut(ReadNote) + Send + Sync + 'static) -> Self {
        BoardReader { listener: Box::new(listener), ..self }
    }

    /// Reads on a little, unless the input has ended.
    fn step(&mut self) -> Option<Vec<Piece>> {
        let is_at_start = self.json.is_none() && self.table.is_none() && self.lines.is_at_start();
        let (source, options) = (&mut self.lines.ahead.source, &self.lines.options);
        if is_at_start && json::starts_here(source) {
            self.json = Some(Json::default());
        } else if is_at_start {
            self.table = Table::starting(source, options);
        }
        match (&mut self.json, &mut self.table) {
            (Some(json), _) => json.step(source, options),
            (_, Some(table)) => table.step(source),
            _ => self.lines.step(),
        }
    }

    fn tell_skipped(&mut self, value: &Value) {
        if self.last_skipped == 0 {
            (self.listener)(ReadNote::Skipped(value.line));
        }
        self.last_skipped = value.line;
        let detail = format!("line {}: skipped {}", value.line, quote(&value.written()));
        (self.listener)(ReadNote::Detail(detail));
    }

    fn record(&mut self, mut entry: Entry) -> Result<Record, ReadError> {
        let is_of_lines = self.json.is_none() && self.table.is_none();
        entry.values.splice(..0, self.lines.shared().take_while(|_| !is_of_lines));
        let told = self.last_skipped;
        let skipped = entry.values.iter().filter(|it| it.role >= Role::Unknown && !it.is_void());
        skipped.filter(|value| value.line > told).for_each(|value| self.tell_skipped(value));
        let is_lettered = letters::number(&mut entry, self.lines.options.goal_letters.as_ref());
        let read = puzzle::read(&entry, is_lettered, &self.lines.options);
        let (record, blank) = read.map_err(|refusal| refusal.of_board(puzzle::id(&entry)))?;
        let (line, shape) = (record.line, record.board.shape());
        if self.told.as_ref().is_none_or(|told| (told.0, &*told.1) != (shape, blank)) {
            self.told = Some((shape, blank.to_owned()));
            let detail = format!("line {line}: size {shape}, blank {}", quote(blank));
            (self.listener)(ReadNote::Detail(detail));
        }
        Ok(record)
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = loop {
            if let Some(error) = self.lines.ahead.source.failure.take() {
                break Err(error.into());
            }
            match self.events.pop_front() {
                Some(Piece::Entry(entry)) => break self.record(entry),
                Some(Piece::Refusal(refusal)) => break Err(refusal.of_board(None)),
                Some(Piece::Skipped(value)) => self.tell_skipped(&value),
                None => match self.step() {
                    Some(events) => self.events = events.into(),
                    None if self.has_yielded => return None,
                    None => break Err(ReadError::NoBoard),
                },
            }
        };
        self.has_yielded = true;
        Some(item)
    }
}

impl Board {
    /// Reads exactly one board, in any form that [`BoardReader`] takes.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Board, ReadError> {
        let options = ReadOptions { has_goal: true, ..options.clone() };
        let mut reader = BoardReader::new(text.as_bytes(), options);
        let first = reader.next().unwrap_or(Err(ReadError::NoBoard))?;
        if first.is_lettered {
            return Err(Refusal::new(first.line, BoardError::LettersAndNumbers).of_board(None));
        }
        let Some(second) = reader.next().transpose()? else { return Ok(first.board) };
        Err(Refusal::new(second.line, "expected one board, found a second").of_board(None))
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        Board::parse(text, &ReadOptions::default())
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board. The columns in `options` are ignored.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Goal, ReadError> {
        let board = || match Board::parse(text, &ReadOptions { columns: None, ..options.clone() }) {
            Err(ReadError::NoBoard) => Err(ReadError::UnknownGoal(quote(text))),
            board => board.map(Goal::Board),
        };
        named_goal(text).map_or_else(board, Ok)
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Goal, ReadError> {
        Goal::parse(text, &ReadOptions::default())
    }
}
