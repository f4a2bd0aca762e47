//! What text says about a board, and how long that holds.

use std::mem::discriminant;

use itertools::Itertools;

use super::cells::Cells;
use super::error::{Fault, Mistake, quote};
use super::token::{Kind, Token};
use crate::board::{Colours, Goal, Length, Shape, SlideMetric};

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
    /// Text that gives a size in a way that cannot be read, so that a square is only a guess.
    UnreadSize(String),
    /// The blank's number, or else its place.
    Blank(usize),
    Rule(Topic, Result<Rule, Mistake>),
    /// Text, with its line, that may give a goal. One that is stated settles it.
    Doubt(String, usize),
    /// Text that changes the answer, and cannot be used.
    Refusal(Fault),
}

/// What a rule is about. It prints as an error message names it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(super) enum Topic {
    #[error("goal")]
    Goal,
    #[error("metric")]
    Metric,
    #[error("colouring")]
    Colours,
}

/// What it takes to solve a board.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    Goal(Goal),
    /// A goal that may get its shape from its board.
    GoalCells(Cells),
    Metric(SlideMetric),
    Colours(Colours),
}

impl Fact {
    pub fn goal(goal: Goal) -> Fact {
        Fact::Rule(Topic::Goal, Ok(Rule::Goal(goal)))
    }

    pub fn goal_cells(cells: Result<Cells, Mistake>) -> Fact {
        Fact::Rule(Topic::Goal, cells.map(Rule::GoalCells))
    }

    pub fn doubt(text: &str, line: usize) -> Fact {
        Fact::Doubt(quote(text), line)
    }

    /// What a length column says: a number of moves, or -1 for none.
    pub fn of_length(token: &Token) -> Option<Fact> {
        match token.kind {
            Kind::Number(moves) if moves < u32::MAX => Some(Fact::Length(Length(moves))),
            Kind::NumberedBlank => Some(Fact::Unsolvable),
            _ => None,
        }
    }

    pub fn topic(&self) -> Option<Topic> {
        if let Fact::Rule(topic, _) = *self { Some(topic) } else { None }
    }

    pub fn size(&self) -> Option<Size> {
        if let Fact::Size(size) | Fact::Hint(size) = *self { Some(size) } else { None }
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
    fn overrides(&self, older: &Fact) -> bool {
        self.size().is_some() && matches!(older, Fact::Size(_) | Fact::Hint(_) | Fact::Number(_))
            || discriminant(self) == discriminant(older) && self.topic() == older.topic()
    }
}

pub(super) fn states(facts: &[Fact], topic: Topic) -> bool {
    facts.iter().any(|fact| fact.topic() == Some(topic))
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

/// It prints as an error message names it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(super) enum Size {
    #[error("{0}x{1}")]
    Exact(usize, usize),
    /// `4 3`: files differ on whether rows or columns come first.
    #[error("{0} by {1}")]
    EitherWay(usize, usize),
    #[error("{0} wide")]
    Width(usize),
    #[error("{0} high")]
    Height(usize),
    /// The side of a square, or the number of cells or tiles.
    #[error("{0}x{0}")]
    Side(usize),
}

impl Size {
    pub fn of(shape: Shape) -> Size {
        Size::Exact(shape.width(), shape.height())
    }

    pub fn allows(self, shape: Shape) -> bool {
        let sides = (shape.width(), shape.height());
        match self {
            Size::Exact(width, height) => sides == (width, height),
            Size::EitherWay(one, other) => sides == (one, other) || sides == (other, one),
            Size::Width(width) => sides.0 == width,
            Size::Height(height) => sides.1 == height,
            Size::Side(size) => sides == (size, size) || shape.area().wrapping_sub(size) <= 1,
        }
    }

    /// The numbers that it was written with.
    pub fn numbers(self) -> Vec<usize> {
        match self {
            Size::Exact(one, other) | Size::EitherWay(one, other) => vec![one, other],
            Size::Width(side) | Size::Height(side) | Size::Side(side) => vec![side],
        }
    }

    /// Makes one size of a width and a height, so that they hold or fail together.
    pub fn joined(sizes: impl IntoIterator<Item = Size>) -> impl Iterator<Item = Size> {
        sizes.into_iter().coalesce(|one, next| match (one, next) {
            (Size::Width(width), Size::Height(height))
            | (Size::Height(height), Size::Width(width)) => Ok(Size::Exact(width, height)),
            apart => Err(apart),
        })
    }

    /// The number of cells that the last whole size among `facts` gives.
    pub fn area_in<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> Option<usize> {
        Size::joined(facts.into_iter().filter_map(Fact::size)).filter_map(Size::area).last()
    }

    pub fn area(self) -> Option<usize> {
        let (Size::Exact(one, other) | Size::EitherWay(one, other)) = self else { return None };
        one.checked_mul(other).filter(|&area| area > 0)
    }
}
