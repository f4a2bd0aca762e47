//! The work of one iteration, as threads, checkpoints and ranks exchange it.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::kernel::{Effort, Root, Score};
use crate::board::{Length, Move};

/// The path to a node that has not been expanded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// What a task looks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// Any solution within the bound, or the proof that there is none.
    Any,
    /// All solutions within the bound, stopping once there are more than this many.
    All(usize),
    /// Any solution among the nodes that score at least this much, by depth. It proves nothing.
    Promising(Vec<Score>),
}

impl Aim {
    /// What is left to look for once some solutions have been found.
    pub(super) fn after_finding(&self, solutions: usize) -> Aim {
        match self {
            Aim::All(most) => Aim::All(most.saturating_sub(solutions)),
            other => other.clone(),
        }
    }
}

/// How far the search of one bound has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Iteration {
    pub bound: Length,
    /// All that has not been searched.
    pub units: Vec<Unit>,
    pub effort: Effort,
}

impl Iteration {
    pub fn new(bound: Length) -> Iteration {
        Iteration { bound, units: Unit::whole(), effort: Effort::default() }
    }
}

/// The tree of one bound, and what to look for in it.
#[derive(Clone, Copy)]
pub(crate) struct Task<'r> {
    pub root: &'r Root<'r>,
    pub bound: Length,
    pub aim: &'r Aim,
}

/// What came of searching some units.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct TaskResult {
    pub effort: Effort,
    pub solutions: Vec<Unit>,
    /// What is still to be searched.
    pub left: Vec<Unit>,
}

impl TaskResult {
    pub fn absorb(&mut self, mut other: TaskResult) {
        self.effort += other.effort;
        self.solutions.append(&mut other.solutions);
        self.left.append(&mut other.left);
    }
}

impl Task<'_> {
    /// Whether this many solutions end the task.
    pub fn is_met_by(&self, solutions: usize) -> bool {
        solutions > if let Aim::All(most) = *self.aim { most } else { 0 }
    }
}

/// What a watcher of a search answers.
pub(crate) fn pause_if(pause: bool) -> ControlFlow<()> {
    if pause { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
