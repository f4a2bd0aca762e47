//! The work of one iteration, as threads, checkpoints and ranks exchange it.

use std::ops::AddAssign;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::Move;

/// The path to a node that has not been expanded.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(derive_more::Deref)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Unit(pub Vec<Move>);

impl Unit {
    /// The one unit that is a whole task.
    pub fn whole() -> Vec<Unit> {
        vec![Unit::default()]
    }
}

impl From<Unit> for String {
    fn from(unit: Unit) -> String {
        unit.0.into_iter().map(Move::letter).collect()
    }
}

impl TryFrom<String> for Unit {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Unit, Self::Error> {
        letters.chars().map(Move::from_letter).collect::<Option<_>>().map(Unit).ok_or("not a path")
    }
}

/// The work of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Effort {
    /// Nodes whose children were generated.
    pub expanded: u64,
    /// Those children, with the ones that were cut at once.
    pub generated: u64,
}

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Effort) {
        self.expanded += more.expanded;
        self.generated += more.generated;
    }
}

/// How promising a node is among those of its depth. Higher is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Score(pub u32);

/// What a task looks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// Any solution within the bound, or the proof that there is none.
    Any,
    /// The same, but of the solutions the first in the order of the moves. No heuristic, automaton or
    /// number of threads changes which that is.
    First,
    /// The cheapest solution within the bound, by branch and bound: the search goes on after each
    /// solution, and may leave out all that cannot beat it.
    Cheapest,
    /// All solutions within the bound, stopping once there are more than this many.
    All(usize),
    /// Any solution among the nodes that score at least this much, by depth. It proves nothing.
    Promising(Vec<Score>),
}

impl Aim {
    /// Whether a search that finds nothing has ruled its bound out.
    pub fn proves(&self) -> bool {
        matches!(self, Aim::Any | Aim::First | Aim::Cheapest)
    }

    /// Whether this many solutions end the search.
    pub fn is_met_by(&self, solutions: usize) -> bool {
        match *self {
            Aim::All(most) => solutions > most,
            Aim::Cheapest => false,
            _ => solutions > 0,
        }
    }

    /// What is left to look for once some solutions have been found.
    pub fn after_finding(&self, solutions: usize) -> Aim {
        match self {
            Aim::All(most) => Aim::All(most.saturating_sub(solutions)),
            other => other.clone(),
        }
    }
}

/// What came of searching some units.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct TaskResult {
    pub effort: Effort,
    pub solutions: Vec<Unit>,
    /// What is still to be searched.
    pub left: Vec<Unit>,
    /// The time that threads spent working, summed.
    pub busy: Duration,
}

impl TaskResult {
    pub fn absorb(&mut self, mut other: TaskResult) {
        self.effort += other.effort;
        self.busy += other.busy;
        self.solutions.append(&mut other.solutions);
        self.left.append(&mut other.left);
    }
}
