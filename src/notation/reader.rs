//! Statements to records, by settling which board each fact is about.
//!
//! A fact above a board is that board's, and a size or a rule holds on for those below. A
//! fact under a board is that board's if it cannot be meant for the next. Each board gives one
//! item, a record or an error, so answers stay in step with the input.

use std::io::Read;
use std::str::FromStr;

use super::entry::Entry;
use super::error::{Fault, ReadError, quote};
use super::fact::{self, Fact, MAX_FACTS, Topic};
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
    above: Above,
}

/// What is kept of the input so far.
#[derive(Default)]
struct Above {
    /// The facts since the last board, and what still holds of earlier ones.
    fresh: Vec<Fact>,
    standing: Vec<Fact>,
    /// The line of the last rule or size in `fresh`.
    unused: Option<usize>,
    /// The facts are in the items of a list, and end with them.
    in_items: bool,
    /// The facts of the last board, which is too late for any rule that they lack.
    answered: Option<Vec<Fact>>,
    yielded: usize,
    /// How many boards had no label, number or goal, and had the shape of the one before.
    bare: usize,
    /// The last board's shape, where that came from, and its blank.
    described: Option<(Shape, &'static str, String)>,
}

impl Above {
    fn lacked(&self, topic: Topic) -> bool {
        self.answered.as_ref().is_some_and(|facts| !fact::states(facts, topic))
    }

    /// Makes what lasts of the fresh facts hold for the boards to come.
    fn hand_down(&mut self) {
        if !self.fresh.is_empty() && !self.in_items {
            let mut facts = self.fresh.drain(..).filter_map(Fact::inherited).collect();
            fact::inherit(&mut facts, &self.standing);
            self.standing = facts;
        }
        self.fresh.clear();
    }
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
        BoardReader { scanner: Scanner::new(source, options), above: Above::default() }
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
            let above = &mut self.above;
            match statement {
                Statement::Board(entry) => return Some(self.complete(entry)),
                Statement::Failure(error) => return Some(Err(error)),
                // Only a pipe that paused can have kept the last board's rule from it.
                Statement::Fact(line, Fact::Rule(topic, _)) if above.lacked(topic) => {
                    return Some(Err(Fault::RuleAfterAnswer(topic).at(line).into()));
                }
                Statement::Fact(line, fact) => {
                    if matches!(fact, Fact::Rule(..) | Fact::Size(_)) {
                        above.unused = Some(line);
                    }
                    fact::bound(&mut above.fresh);
                    above.fresh.push(fact);
                }
                Statement::Item => {
                    above.hand_down();
                    (above.in_items, above.answered) = (true, None);
                }
                Statement::Gap | Statement::Title => {}
            }
        }
    }

    fn complete(&mut self, mut entry: Entry) -> Result<Record, ReadError> {
        let below = self.take_facts_below(&entry);
        let above = &mut self.above;
        fact::inherit(&mut entry.facts, &[&above.fresh[..], &below].concat());
        fact::inherit(&mut entry.facts, &above.standing);
        above.hand_down();
        let record = entry.record(&self.scanner.queue.options);
        (above.answered, above.unused) = (Some(entry.facts), None);

        let (record, basis) = record?;
        let (shape, blank) =
            (record.board.shape(), entry.cells.map_or(String::new(), |it| it.blank));
        let is_alike = above.described.as_ref().is_none_or(|last| last.0 == shape);
        let is_numbered = record.id.as_ref().is_some_and(|id| id.contains(char::is_numeric));
        above.bare +=
            usize::from(is_alike && !entry.is_labelled && record.goal.is_none() && !is_numbered);
        let described = (shape, basis, blank);
        if above.described.as_ref() != Some(&described) {
            let words = || format!("size {shape}, from {basis}; blank {}", quote(&described.2));
            self.scanner.note(record.line, words);
            above.described = Some(described);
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
        let above = &self.above;
        let has_size = above.fresh.iter().chain(&entry.facts).any(|fact| fact.size().is_some());
        let is_last = below == Below::End || below == Below::Item && above.in_items;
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
            let has = |topic| {
                [&above.fresh, &entry.facts, &above.standing]
                    .iter()
                    .any(|it| fact::states(it, topic))
            };
            let is_own = match fact {
                Fact::Rule(topic, _) if has(*topic) => is_last,
                Fact::Rule(topic, rule) => {
                    // A goal commonly follows its board. Other rules as often head the next.
                    let may_be_next = touches_next && (after_gap || *topic != Topic::Goal);
                    if may_be_next || above.lacked(*topic) && below != Below::Item {
                        *rule = Err(Fault::LateRule(*topic).at(*line));
                    }
                    taken.extend(may_be_next.then(|| fact.clone()));
                    !may_be_next
                }
                _ if is_last => true,
                Fact::Doubt(..) | Fact::UnreadSize(_) | Fact::Refusal(_) => {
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
                    let fits = entry.cells.iter().flat_map(shapes).any(|shape| size.allows(shape));
                    fits && !touches_next && !has_size
                }
                _ => !touches_next,
            };
            if is_own {
                taken.push(fact.clone());
                *statement = Statement::Title;
            }
        }
        taken
    }

    /// What is left to say when the input has ended.
    fn finish(&mut self) -> Option<ReadError> {
        let above = &mut self.above;
        let is_pair = above.yielded == 2 && std::mem::take(&mut above.bare) == 2;
        if let Some(listener) = self.scanner.listener.as_mut().filter(|_| is_pair) {
            listener(ReadNote::TwoBoards);
        }
        let mistake = |fact| if let Fact::Rule(_, rule) = fact { rule.err() } else { None };
        match (above.fresh.drain(..).find_map(mistake), above.unused.take()) {
            (Some(mistake), _) => Some(mistake.into()),
            _ if above.yielded == 0 => Some(match foreign(&self.scanner.skipped) {
                Some(fault) => fault.at(1).into(),
                None => ReadError::NoBoard,
            }),
            (_, unused) => unused.map(|line| Fault::NothingFollows.at(line).into()),
        }
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_record().inspect(|_| self.above.yielded += 1)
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
