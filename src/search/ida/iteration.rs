//! The search of one bound, and what it proves.

use std::time::Duration;

use super::tree::{Task, Tree};
use super::unit::{Aim, Effort, TaskResult, Unit};
use crate::board::{Length, SlideMetric};
use crate::search::bound::LowerBound;

/// How far the search of one bound has come. Units leave it only by being searched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Iteration {
    bound: Length,
    aim: Aim,
    /// All that has not been searched.
    units: Vec<Unit>,
    solutions: Vec<Unit>,
    pub effort: Effort,
}

impl Iteration {
    pub fn new(bound: Length, aim: Aim) -> Iteration {
        let (units, solutions) = (Unit::whole(), Vec::new());
        Iteration { bound, aim, units, solutions, effort: Effort::default() }
    }

    /// One that was saved. It cannot have been without units, for then it would have ended.
    pub fn resumed(bound: Length, units: Vec<Unit>, effort: Effort) -> Option<Iteration> {
        (!units.is_empty()).then(|| Iteration { units, effort, ..Iteration::new(bound, Aim::Any) })
    }

    pub fn bound(&self) -> Length {
        self.bound
    }

    pub fn aim(&self) -> &Aim {
        &self.aim
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn solutions(&self) -> &[Unit] {
        &self.solutions
    }

    /// Whether its units are nodes of this tree, as those of a sound checkpoint are.
    pub fn fits(&self, tree: &dyn Tree) -> bool {
        let task = Task { tree, bound: self.bound, aim: &self.aim };
        self.bound <= tree.highest_bound() && task.holds(&self.units)
    }

    /// The same iteration of a proof, with another aim that proves.
    pub fn aiming_at(self, aim: Aim) -> Iteration {
        assert!(self.aim.proves() && aim.proves());
        Iteration { aim, ..self }
    }

    /// Hands the units to `search`, and takes back what it leaves. After an error nothing is lost.
    pub fn advance<E>(
        &mut self,
        tree: &dyn Tree,
        mut search: impl FnMut(Task<'_>, Vec<Unit>) -> Result<TaskResult, E>,
    ) -> Result<(), E> {
        loop {
            let aim = &self.aim.after_finding(self.solutions.len());
            let result = search(Task { tree, bound: self.bound, aim }, self.units.clone())?;
            let has_found = !result.solutions.is_empty();
            self.take_in(result);
            if !has_found || self.aim != Aim::First || self.units.is_empty() {
                return Ok(());
            }
        }
    }

    /// Takes what came of searching all of its units.
    pub fn take_in(&mut self, result: TaskResult) {
        self.effort += result.effort;
        self.solutions.extend(result.solutions);
        self.units = result.left;
        if self.aim == Aim::First && !self.solutions.is_empty() {
            self.solutions.sort_unstable();
            self.solutions.truncate(1);
            let first = &self.solutions[0];
            self.units.retain(|unit| unit < first && !first.0.starts_with(&unit.0));
            self.units.sort_unstable_by(|one, other| other.cmp(one));
        }
    }

    /// Goes on below the cheapest of its solutions, which it gives up. Units that the new bound cuts
    /// have been searched by that.
    pub fn go_below(&mut self, bound: Length, tree: &dyn Tree) {
        assert!(self.aim == Aim::Cheapest && bound < self.bound);
        let task = Task { tree, bound, aim: &Aim::Cheapest };
        self.units.retain(|unit| task.holds(std::slice::from_ref(unit)));
        (self.bound, self.solutions) = (bound, Vec::new());
    }

    /// What it has proved, if it has searched all of its tree and found nothing.
    pub fn lower_bound(&self, tree: &dyn Tree, metric: SlideMetric) -> Option<LowerBound> {
        let proved = self.unweighted_bound(metric)?;
        Some(LowerBound::proved(tree.least_length(proved.length())))
    }

    /// The same for a tree whose heuristic has no weight, as that of every saved iteration.
    pub fn unweighted_bound(&self, metric: SlideMetric) -> Option<LowerBound> {
        (self.aim.proves() && self.units.is_empty() && self.solutions.is_empty())
            .then(|| LowerBound::proved(metric.above(self.bound)))
    }
}

/// What one iteration of IDA* took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IterationCount {
    /// The most that a path's length and its estimate could add up to.
    pub bound: Length,
    /// The nodes whose children were generated.
    pub expanded: u64,
    /// Those children, with the ones that were cut at once.
    pub generated: u64,
    /// Its search time.
    pub time: Duration,
    /// Whether it ran to its end. One that finds a solution or meets a limit does not.
    pub complete: bool,
}
