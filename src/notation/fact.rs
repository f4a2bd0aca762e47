//! What text says about a board, and the record that all of it comes to.

use super::cells::Cells;
use super::error::{Fault, Mistake, ReadError};
use super::record::{ReadOptions, Record};
use super::size::{Size, Sizes};
use super::token::{Kind, Token};
use crate::board::{Board, BoardError, Goal, Length};

pub(super) const MAX_FACTS: usize = 1024;

#[derive(Clone, Debug)]
pub(super) enum Fact {
    Id(String),
    Length(Length),
    /// The length is only that of the best solution found.
    Unproved,
    Unsolvable,
    Size(Size),
    /// A size in passing, as in "3x3 and larger".
    Hint(Size),
    /// The value of `w` or `h`.
    Initial(Size),
    /// A small number of unknown meaning.
    Number(usize),
    /// The blank's number, or else its place.
    Blank(usize),
    /// With its line.
    Goal(usize, Result<Target, Mistake>),
    /// Text, with its line, that may give a goal. One that is stated settles it.
    Doubt(String, usize),
    /// Text that changes the answer, and cannot be used.
    Refusal(Fault),
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Named(Goal),
    Cells(Cells),
}

impl Fact {
    /// What a length column says: a number of moves, or -1 for none.
    pub fn of_length(token: &Token) -> Option<Fact> {
        match token.kind {
            Kind::Number(moves) if moves < u32::MAX => Some(Fact::Length(Length(moves))),
            Kind::NumberedBlank => Some(Fact::Unsolvable),
            _ => None,
        }
    }

    pub fn is_goal(&self) -> bool {
        matches!(self, Fact::Goal(..))
    }

    pub fn size(&self) -> Option<Size> {
        if let Fact::Size(size) | Fact::Hint(size) = *self { Some(size) } else { None }
    }

    pub fn is_size(&self) -> bool {
        self.size().is_some()
    }

    /// What is left of it for a board that it was not said of directly.
    pub fn inherited(self) -> Option<Fact> {
        match self {
            Fact::Id(_) | Fact::Length(_) | Fact::Unproved | Fact::Unsolvable => None,
            Fact::Size(size) => Some(Fact::Hint(size)),
            fact => Some(fact),
        }
    }

    /// Whether it takes the place of a fact that was inherited.
    pub fn overrides(&self, older: &Fact) -> bool {
        match self {
            Fact::Size(_) | Fact::Hint(_) => older.is_size() || matches!(older, Fact::Number(_)),
            _ => std::mem::discriminant(self) == std::mem::discriminant(older),
        }
    }
}

/// Keeps the facts few, since each board that shares them gets a copy.
pub(super) fn bound(facts: &mut Vec<Fact>) {
    if facts.len() > MAX_FACTS {
        facts.retain(|fact| !matches!(fact, Fact::Id(_) | Fact::Length(_) | Fact::Number(_)));
        if facts.len() > MAX_FACTS / 2 {
            *facts = vec![Fact::Refusal(Fault::TooManyFacts)];
        }
    }
}

/// Adds what still holds of `older` to `facts`.
pub(super) fn inherit(facts: &mut Vec<Fact>, older: &[Fact]) {
    let own = facts.len();
    for older in older {
        if !facts[..own].iter().any(|fact| fact.overrides(older)) {
            facts.push(older.clone());
        }
    }
}

/// A board, good or bad, with the facts that are surely its own.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub line: usize,
    pub cells: Result<Cells, Mistake>,
    pub facts: Vec<Fact>,
    /// A key, a column or a label says that it is a start.
    pub is_labelled: bool,
}

impl Entry {
    /// Whether there was nothing like a board where one should be.
    pub fn is_missing(&self) -> bool {
        matches!(self.cells, Err(Mistake { fault: Fault::NotABoard(_), .. }))
    }

    /// The record, and in words where its shape comes from.
    pub fn record(&self, options: &ReadOptions) -> Result<(Record, &'static str), ReadError> {
        let id = self.facts.iter().find_map(|fact| match fact {
            Fact::Id(id) => Some(id.clone()),
            _ => None,
        });
        match self.unnamed_record(options) {
            Ok((record, basis)) => Ok((Record { id, ..record }, basis)),
            Err(mistake) => Err(mistake.of_board(id)),
        }
    }

    fn unnamed_record(&self, options: &ReadOptions) -> Result<(Record, &'static str), Mistake> {
        let Entry { line, ref facts, .. } = *self;
        let cells = self.cells.as_ref().map_err(Mistake::clone)?;
        let (mut sizes, mut initials, mut targets) = (Sizes::default(), Vec::new(), Vec::new());
        let (mut length, mut is_proved, mut is_marked_unsolvable) = (None, true, false);
        for fact in facts {
            match fact {
                Fact::Length(stated) => length = length.or(Some(*stated)),
                Fact::Unproved => is_proved = false,
                Fact::Unsolvable => is_marked_unsolvable = true,
                Fact::Size(size) => sizes.stated.push(*size),
                Fact::Hint(size) => sizes.hints.push(*size),
                Fact::Initial(size) => initials.push(*size),
                Fact::Number(number) => sizes.numbers.push(*number),
                Fact::Blank(number) if options.blank.is_none() && !is_blank(*number, cells) => {
                    return Err(Fault::OtherBlank(*number).at(line));
                }
                Fact::Goal(_, Ok(target)) => targets.push(target),
                Fact::Goal(_, Err(mistake)) if mistake.line < line => {
                    return Err(Fault::BadGoal(Box::new(mistake.clone())).at(line));
                }
                Fact::Goal(_, Err(mistake)) => return Err(mistake.clone()),
                Fact::Doubt(text, at) if !options.has_goal && !facts.iter().any(Fact::is_goal) => {
                    return Err(Fault::MaybeGoal(text.clone(), *at).at(line));
                }
                Fact::Refusal(fault) => return Err(fault.clone().at(line)),
                Fact::Id(_) | Fact::Blank(_) | Fact::Doubt(..) => {}
            }
        }
        sizes
            .stated
            .extend(Size::joined(initials).iter().filter(|it| matches!(it, Size::Exact(..))));
        sizes.hints.extend(targets.iter().find_map(|target| match target {
            Target::Cells(goal) => goal.rows.map(Size::of),
            Target::Named(_) => None,
        }));
        let (shape, basis) = sizes.shape(cells, options.size).map_err(|fault| fault.at(line))?;
        let here = |error: BoardError| Fault::from(error).at(line);
        let goal_of = |target: &Target| match target {
            Target::Named(goal) => Ok(goal.clone()),
            Target::Cells(goal) => goal.board(shape).map(Goal::Board),
        };
        let goals: Vec<Goal> =
            targets.into_iter().map(goal_of).collect::<Result<_, _>>().map_err(here)?;
        if goals.iter().skip(1).any(|other| other.board(shape) != goals[0].board(shape)) {
            return Err(Fault::TwoGoals.at(line));
        }
        let board: Board = cells.board(shape).map_err(here)?;
        let (goal, length) = (goals.into_iter().next(), length.filter(|_| is_proved));
        Ok((Record { id: None, line, board, goal, length, is_marked_unsolvable }, basis))
    }
}

/// Whether "blank: `number`" agrees with the cell that was read as the blank. The highest tile
/// of a board that counts from 0 is a usual blank, so it is never taken for a place.
fn is_blank(number: usize, cells: &Cells) -> bool {
    let is_place = cells.tiles.get(number) == Some(&0) && number + 1 < cells.tiles.len();
    number >= cells.tiles.len() || is_place || !cells.blank.starts_with('0')
}
