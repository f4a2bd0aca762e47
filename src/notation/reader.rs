//! Statements to records, by settling which board each fact is about.
//!
//! A fact above a board is that board's, and a goal, a size or a rule holds on for those below. A
//! fact under a board is that board's if it cannot be meant for the next. Each board gives one
//! item, a record or an error, so answers stay in step with the input.

use std::io::Read;
use std::str::FromStr;

use super::error::{Fault, ReadError, quote};
use super::fact::{self, Entry, Fact, MAX_FACTS};
use super::pipe::Pipe;
use super::record::{ReadNote, ReadOptions, Record};
use super::remark::{foreign, named_goal};
use super::scanner::{Scanner, Statement};
use super::size::shapes;
use crate::board::{Board, Goal, Shape};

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
    /// The facts since the last board, and what still holds of earlier ones.
    fresh: Vec<Fact>,
    standing: Vec<Fact>,
    /// The line of the last goal or size in `fresh`.
    unused: Option<usize>,
    /// The facts are in the items of a list, and end with them.
    in_items: bool,
    /// The last board was handed over with no goal.
    lacked_goal: bool,
    yielded: usize,
    /// How many boards had no label, number or goal, and had the shape of the one before.
    bare: usize,
    /// The last board's shape, where that came from, and its blank.
    described: Option<(Shape, &'static str, String)>,
}

/// What comes after the facts under a board.
#[derive(Clone, Copy, PartialEq)]
enum Below {
    Board,
    Item,
    Pause,
    End,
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
        let scanner = Scanner::new(source, options);
        let (fresh, standing, unused, in_items, lacked_goal, yielded, bare, described) =
            Default::default();
        BoardReader {
            scanner,
            fresh,
            standing,
            unused,
            in_items,
            lacked_goal,
            yielded,
            bare,
            described,
        }
    }

    /// Tells `listener` how the input is read, as that happens.
    #[must_use]
    pub fn reporting_to(mut self, listener: impl FnMut(ReadNote) + Send + Sync + 'static) -> Self {
        self.scanner.listener = Some(Box::new(listener));
        self
    }

    fn next_record(&mut self) -> Option<Result<Record, ReadError>> {
        loop {
            while self.scanner.ready.is_empty() && self.scanner.advance() {}
            let Some(statement) = self.scanner.ready.pop_front() else {
                return self.finish().map(Err);
            };
            match statement {
                Statement::Board(entry) => return Some(self.complete(entry)),
                Statement::Failure(error) => return Some(Err(error)),
                // Only a pipe that paused can have kept the last board's goal from it.
                Statement::Fact(line, Fact::Goal(..)) if self.lacked_goal => {
                    return Some(Err(Fault::GoalAfterAnswer.at(line).into()));
                }
                Statement::Fact(line, fact) => {
                    if matches!(fact, Fact::Goal(..) | Fact::Size(_)) {
                        self.unused = Some(line);
                    }
                    fact::bound(&mut self.fresh);
                    self.fresh.push(fact);
                }
                Statement::Item => {
                    let fresh = std::mem::take(&mut self.fresh);
                    self.hand_down(fresh);
                    (self.in_items, self.lacked_goal) = (true, false);
                }
                Statement::Gap | Statement::Title => {}
            }
        }
    }

    fn hand_down(&mut self, facts: Vec<Fact>) {
        if !facts.is_empty() && !self.in_items {
            let mut facts: Vec<Fact> = facts.into_iter().filter_map(Fact::inherited).collect();
            fact::inherit(&mut facts, &self.standing);
            self.standing = facts;
        }
    }

    fn complete(&mut self, mut entry: Entry) -> Result<Record, ReadError> {
        let had_goal = entry.facts.iter().any(Fact::is_goal);
        let below = self.take_facts_below(&entry);
        let is_late = self.lacked_goal && !had_goal;
        if let Some(&Fact::Goal(line, _)) = below.iter().find(|it| it.is_goal()).filter(|_| is_late)
        {
            // The boards above have been handed over already, without it.
            entry.facts.push(Fact::Goal(line, Err(Fault::LateGoal.at(line))));
        }
        let fresh = std::mem::take(&mut self.fresh);
        let near: Vec<Fact> = fresh.iter().cloned().chain(below).collect();
        fact::inherit(&mut entry.facts, &near);
        fact::inherit(&mut entry.facts, &self.standing);
        self.hand_down(fresh);
        (self.lacked_goal, self.unused) = (!entry.facts.iter().any(Fact::is_goal), None);

        let (record, basis) = entry.record(&self.scanner.queue.options)?;
        let (shape, blank) =
            (record.board.shape(), entry.cells.map(|it| it.blank).unwrap_or_default());
        let is_alike = self.described.as_ref().is_none_or(|last| last.0 == shape);
        self.bare += usize::from(
            is_alike
                && !entry.is_labelled
                && record.goal.is_none()
                && record.id.as_ref().is_none_or(|id| !id.contains(char::is_numeric)),
        );
        if self
            .described
            .as_ref()
            .is_none_or(|last| (last.0, last.1, &last.2) != (shape, basis, &blank))
        {
            self.scanner.note(record.line, || {
                format!("size {shape}, from {basis}; blank {}", quote(&blank))
            });
            self.described = Some((shape, basis, blank));
        }
        Ok(record)
    }

    /// Reads up to the next board, if it has come, and returns how many statements are before it.
    fn look_below(&mut self) -> (usize, Below) {
        for index in 0..MAX_FACTS {
            while self.scanner.ready.len() <= index {
                if !self.scanner.may_go_on() {
                    return (index, Below::Pause);
                } else if !self.scanner.advance() {
                    return (index, Below::End);
                }
            }
            match self.scanner.ready[index] {
                Statement::Board(_) | Statement::Failure(_) => return (index, Below::Board),
                Statement::Item => return (index, Below::Item),
                _ => {}
            }
        }
        (MAX_FACTS, Below::Pause)
    }

    fn take_facts_below(&mut self, entry: &Entry) -> Vec<Fact> {
        let (count, below) = self.look_below();
        let above = || self.fresh.iter().chain(&entry.facts);
        let has_goal = above().chain(&self.standing).any(Fact::is_goal);
        let has_size = above().any(Fact::is_size);
        let is_last = below == Below::End || below == Below::Item && self.in_items;
        let ready = &mut self.scanner.ready;
        let last_gap = ready.range(..count).rposition(|it| matches!(it, Statement::Gap));
        let (mut taken, mut is_apart, mut after_gap) = (Vec::new(), false, false);
        for (index, statement) in ready.range_mut(..count).enumerate() {
            after_gap |= matches!(statement, Statement::Gap);
            let Statement::Fact(line, fact) = statement else {
                is_apart = true;
                continue;
            };
            let touches_next = below == Below::Board && last_gap < Some(index);
            let is_own = match fact {
                _ if is_last => true,
                Fact::Goal(..) if has_goal => false,
                Fact::Goal(_, target) if after_gap && touches_next => {
                    *target = Err(Fault::LateGoal.at(*line));
                    taken.push(fact.clone());
                    false
                }
                Fact::Goal(..) => true,
                Fact::Doubt(..) | Fact::Refusal(_) => {
                    taken.push(fact.clone());
                    false
                }
                _ if is_apart => false,
                // Between two boards it may be the size of either, so it is a reason for doubt.
                Fact::Size(size) | Fact::Initial(size) if touches_next && !has_size => {
                    taken.extend(size.numbers().into_iter().map(Fact::Number));
                    false
                }
                Fact::Size(size) | Fact::Hint(size) => {
                    !touches_next
                        && !has_size
                        && entry.cells.iter().flat_map(shapes).any(|shape| size.allows(shape))
                }
                _ => !touches_next,
            };
            if is_own
                && let Statement::Fact(_, fact) = std::mem::replace(statement, Statement::Title)
            {
                taken.push(fact);
            }
        }
        self.lacked_goal &= below != Below::Item || taken.iter().all(|fact| !fact.is_goal());
        taken
    }

    /// What is left to say when the input has ended.
    fn finish(&mut self) -> Option<ReadError> {
        let is_pair = self.yielded == 2 && std::mem::take(&mut self.bare) == 2;
        if let Some(listener) = self.scanner.listener.as_mut().filter(|_| is_pair) {
            listener(ReadNote::TwoBoards);
        }
        let bad_goal = std::mem::take(&mut self.fresh).into_iter().find_map(|fact| match fact {
            Fact::Goal(_, target) => target.err(),
            _ => None,
        });
        match (bad_goal, self.unused.take()) {
            (Some(mistake), _) => Some(mistake.into()),
            _ if self.yielded == 0 => Some(
                foreign(&self.scanner.skipped).map_or(ReadError::NoBoard, |it| it.at(1).into()),
            ),
            (_, unused) => unused.map(|line| Fault::NothingFollows.at(line).into()),
        }
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_record().inspect(|_| self.yielded += 1)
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
