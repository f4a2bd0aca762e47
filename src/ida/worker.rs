//! One thread's depth-first search, a batch at a time.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{BATCH, Effort, Nodes, Root, Score};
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

/// One iteration.
#[derive(Clone, Copy)]
pub(crate) struct Task<'r> {
    pub root: &'r Root<'r>,
    pub bound: Length,
    pub aim: &'r Aim,
}

/// What came of searching some units.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Swept {
    pub effort: Effort,
    pub solutions: Vec<Unit>,
    /// What is still to be searched.
    pub left: Vec<Unit>,
}

impl Swept {
    pub fn absorb(&mut self, mut other: Swept) {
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

    /// Whether all of the units are nodes of this task's tree.
    pub fn holds(&self, units: &[Unit]) -> bool {
        Worker::new(*self).try_take_on(units)
    }

    /// Searches on the calling thread. `watch` hears the expansions so far and may end the search.
    pub fn sweep_alone(
        &self,
        mut units: Vec<Unit>,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Swept {
        let mut worker = Worker::new(*self);
        let mut effort = Effort::default();
        loop {
            let room = BATCH.saturating_sub(worker.stack.len());
            worker.take_on(&units.split_off(units.len().saturating_sub(room)));
            effort += worker.work(Worker::STINT);
            let done = worker.stack.is_empty() && units.is_empty();
            if done
                || self.is_met_by(worker.stack.solutions().len())
                || watch(effort.expanded).is_break()
            {
                break;
            }
        }
        let solutions = worker.take_solutions();
        if !self.is_met_by(solutions.len()) {
            units.append(&mut worker.give_up_all());
        }
        Swept { effort, solutions, left: units }
    }
}

pub(super) struct Worker<'r> {
    task: Task<'r>,
    /// Deeper nodes lie nearer the top.
    pub stack: Nodes<'r>,
}

impl<'r> Worker<'r> {
    /// How many batches pass between looks at the outside world: some tens of microseconds.
    pub const STINT: usize = 16;

    pub fn new(task: Task<'r>) -> Worker<'r> {
        Worker { task, stack: Nodes::new(task.root, task.bound) }
    }

    /// Stacks the nodes that the units lead to. Only the root may be missing from the tree: to lose
    /// any other unit would be to prove what was never searched.
    pub fn take_on(&mut self, units: &[Unit]) {
        assert!(self.try_take_on(units) || units == Unit::whole(), "a unit is not in its tree");
    }

    fn try_take_on(&mut self, units: &[Unit]) -> bool {
        units.is_empty()
            || self.stack.push_paths(&units.iter().map(|unit| &unit.0[..]).collect::<Vec<_>>())
    }

    /// Expands up to `batches` batches. It stops at a solution.
    pub fn work(&mut self, batches: usize) -> Effort {
        let known = self.stack.solutions().len();
        for _ in 0..batches {
            if self.stack.is_empty() || self.stack.solutions().len() > known {
                break;
            }
            let first_child = self.stack.expand_top();
            if let Aim::Promising(floors) = self.task.aim {
                self.drop_unpromising(first_child, floors);
            }
        }
        self.stack.take_effort()
    }

    fn drop_unpromising(&mut self, first: usize, floors: &[Score]) {
        self.task.root.rules().isa().run(
            #[inline(always)]
            || {
                self.stack.retain_from(
                    first,
                    #[inline(always)]
                    |node| floors.get(node.depth()).is_none_or(|&floor| node.score() >= floor),
                )
            },
        );
    }

    pub fn take_solutions(&mut self) -> Vec<Unit> {
        self.stack.solutions().drain(..).map(Unit).collect()
    }

    /// Gives away every other one of the shallowest nodes, which hold about half of the work.
    /// A stack of no more than one batch is not worth sharing.
    pub fn give_up_half(&mut self) -> Vec<Unit> {
        let shallowest = self.stack.len().saturating_sub(BATCH).min(BATCH);
        self.give_up(|place| place < shallowest && place % 2 == 0)
    }

    pub fn give_up_all(&mut self) -> Vec<Unit> {
        self.give_up(|_| true)
    }

    fn give_up(&mut self, is_given: impl Fn(usize) -> bool) -> Vec<Unit> {
        let (mut units, mut places) = (Vec::new(), 0..);
        self.stack.retain_from(0, |node| {
            let given = places.next().is_some_and(&is_given);
            units.extend(given.then(|| Unit(node.path())));
            !given
        });
        units
    }
}
