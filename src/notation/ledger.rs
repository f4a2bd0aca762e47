//! Boards and facts to records, by settling which board each fact is about.
//!
//! A fact above a board is that board's, and a size or a rule holds on for those below. A
//! fact under a board is that board's if it cannot be meant for the next. Each board gives one
//! item, a record or an error, so answers stay in step with the input.

use std::collections::VecDeque;

use super::entry::Entry;
use super::error::{Fault, ReadError, quote};
use super::fact::{self, Fact, MAX_FACTS, Size, Topic};
use super::record::{ReadNote, ReadOptions, Record};
use crate::board::Shape;

/// What comes after the facts under a board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Below {
    Board,
    /// A record, whose facts are its own.
    Item,
    Pause,
    End,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub options: ReadOptions,
    pub listener: Option<Box<dyn FnMut(ReadNote) + Send + Sync>>,
    pub ready: VecDeque<Result<Record, ReadError>>,
    /// The last board, while facts may still come under it.
    pub open: Option<Entry>,
    /// The facts since then with their lines, and what still holds of earlier ones.
    fresh: Vec<(usize, Fact)>,
    standing: Vec<Fact>,
    /// How many fresh facts came before the first title or gap, the first gap, and the last gap.
    first_break: Option<usize>,
    gaps: Option<(usize, usize)>,
    /// The facts are in the items of a list, and end with them.
    in_items: bool,
    /// The facts of the last board that was answered, which is too late for any rule that they lack.
    answered: Option<Vec<Fact>>,
    items: usize,
    /// How many boards had no label, number or goal, and had the shape of the one before.
    bare: usize,
    /// The last board's shape, where that came from, and its blank.
    described: Option<(Shape, &'static str, String)>,
}

impl Ledger {
    pub fn note(&mut self, line: usize, words: impl FnOnce() -> String) {
        if let Some(listener) = &mut self.listener {
            listener(ReadNote::Detail(format!("line {line}: {}", words())));
        }
    }

    /// The size that is stated since the last board.
    pub fn heading(&self) -> Option<Size> {
        let size = |(_, fact): &(_, Fact)| fact.size().filter(|_| matches!(fact, Fact::Size(_)));
        Size::joined(self.fresh.iter().filter_map(size)).last()
    }

    /// The number of cells that the latest size gives.
    pub fn area(&self) -> Option<usize> {
        Size::area_in(self.fresh.iter().map(|it| &it.1)).or(Size::area_in(&self.standing))
    }

    pub fn fact(&mut self, line: usize, fact: Fact) {
        match fact.topic() {
            // Only a pipe that paused can have kept the last board's rule from it.
            Some(topic) if self.open.is_none() && self.lacked(topic) => {
                self.fail(Fault::RuleAfterAnswer(topic).at(line))
            }
            _ if self.fresh.len() >= MAX_FACTS => {
                self.close(Below::Pause);
                let mut facts = self.take_fresh();
                facts.push(fact);
                fact::bound(&mut facts);
                self.fresh.extend(facts.into_iter().map(|fact| (line, fact)));
            }
            _ => self.fresh.push((line, fact)),
        }
    }

    pub fn title(&mut self) {
        self.first_break.get_or_insert(self.fresh.len());
    }

    pub fn gap(&mut self) {
        self.title();
        self.gaps = Some((self.gaps.map_or(self.fresh.len(), |it| it.0), self.fresh.len()));
    }

    pub fn item(&mut self) {
        self.close(Below::Item);
        let fresh = self.take_fresh();
        self.hand_down(fresh);
        (self.in_items, self.answered) = (true, None);
    }

    pub fn board(&mut self, mut entry: Entry) {
        self.close(Below::Board);
        let fresh = self.take_fresh();
        fact::inherit(&mut entry.facts, &fresh);
        self.hand_down(fresh);
        (self.open, self.first_break, self.gaps) = (Some(entry), None, None);
    }

    pub fn fail(&mut self, error: impl Into<ReadError>) {
        self.close(Below::Board);
        self.items += 1;
        self.ready.push_back(Err(error.into()));
    }

    /// Ends the input. `nothing` is the error if it had no board.
    pub fn finish(&mut self, nothing: impl FnOnce() -> ReadError) {
        self.close(Below::End);
        let is_pair = self.items == 2 && std::mem::take(&mut self.bare) == 2;
        if let Some(listener) = self.listener.as_mut().filter(|_| is_pair) {
            listener(ReadNote::TwoBoards);
        }
        let unused =
            self.fresh.drain(..).rfind(|it| matches!(it.1, Fact::Rule(..) | Fact::Size(_)));
        match unused {
            Some((_, Fact::Rule(_, Err(mistake)))) => self.fail(mistake),
            _ if self.items == 0 => self.fail(nothing()),
            Some((line, _)) => self.fail(Fault::NothingFollows.at(line)),
            None => {}
        }
    }

    /// Answers for the open board.
    pub fn close(&mut self, below: Below) {
        let Some(mut entry) = self.open.take() else { return };
        let under = self.take_facts_under(&entry, below);
        entry.facts.extend(under);
        fact::inherit(&mut entry.facts, &self.standing);
        let record = entry.record(&self.options).map(|(record, basis)| {
            let shape = record.board.shape();
            let is_alike = self.described.as_ref().is_none_or(|last| last.0 == shape);
            let is_numbered = record.id.as_ref().is_some_and(|id| id.contains(char::is_numeric));
            let is_bare = !entry.is_labelled && record.goal.is_none() && !is_numbered;
            self.bare += usize::from(is_alike && is_bare);
            let described = (shape, basis, entry.cells.map_or(String::new(), |it| it.blank));
            if self.described.as_ref() != Some(&described) {
                let words = || format!("size {shape}, from {basis}; blank {}", quote(&described.2));
                self.note(record.line, words);
                self.described = Some(described);
            }
            record
        });
        (self.answered, self.items) = (Some(entry.facts), self.items + 1);
        self.ready.push_back(record);
    }

    fn take_facts_under(&mut self, entry: &Entry, below: Below) -> Vec<Fact> {
        let has_size = entry.facts.iter().any(|fact| fact.size().is_some());
        let has = |topic| fact::states(&entry.facts, topic) || fact::states(&self.standing, topic);
        let is_last = below == Below::End || below == Below::Item && self.in_items;
        let (mut taken, mut left) = (Vec::new(), Vec::new());
        for (index, (line, mut fact)) in std::mem::take(&mut self.fresh).into_iter().enumerate() {
            let is_apart = self.first_break.is_some_and(|first| first <= index);
            let after_gap = self.gaps.is_some_and(|(first, _)| first <= index);
            let touches_next =
                below == Below::Board && self.gaps.is_none_or(|(_, last)| last <= index);
            let (is_own, is_next) = match &mut fact {
                Fact::Rule(topic, _) if has(*topic) => (is_last, !is_last),
                Fact::Rule(topic, rule) => {
                    // A goal commonly follows its board. Other rules as often head the next.
                    let may_be_next = touches_next && (after_gap || *topic != Topic::Goal);
                    if may_be_next || self.lacked(*topic) && below != Below::Item {
                        *rule = Err(Fault::LateRule(*topic).at(line));
                    }
                    (true, may_be_next)
                }
                _ if is_last => (true, false),
                Fact::Doubt(..) | Fact::UnreadSize(_) | Fact::Refusal(_) => (true, true),
                Fact::Size(_) if is_apart && (after_gap || touches_next) => (false, true),
                other if is_apart && !matches!(other, Fact::Size(_)) => (false, true),
                // Between two boards it may be the size of either, so it is a reason for doubt.
                Fact::Size(size) | Fact::Initial(size) if touches_next && !has_size => {
                    taken.extend(size.numbers().into_iter().map(Fact::Number));
                    (false, true)
                }
                Fact::Size(size) | Fact::Hint(size) => {
                    let fits =
                        entry.cells.iter().flat_map(|it| it.shapes()).any(|it| size.allows(it));
                    let is_own = fits && !touches_next && !has_size;
                    (is_own, !is_own)
                }
                _ => (!touches_next, touches_next),
            };
            taken.extend(is_own.then(|| fact.clone()));
            left.extend(is_next.then_some((line, fact)));
        }
        self.fresh = left;
        taken
    }

    fn take_fresh(&mut self) -> Vec<Fact> {
        self.fresh.drain(..).map(|(_, fact)| fact).collect()
    }

    /// Makes what lasts of `facts` hold for the boards to come.
    fn hand_down(&mut self, facts: Vec<Fact>) {
        if !facts.is_empty() && !self.in_items {
            let mut facts = facts.into_iter().filter_map(Fact::inherited).collect();
            fact::inherit(&mut facts, &self.standing);
            self.standing = facts;
        }
    }

    fn lacked(&self, topic: Topic) -> bool {
        self.answered.as_ref().is_some_and(|facts| !fact::states(facts, topic))
    }
}
