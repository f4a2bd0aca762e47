//! One thread's depth-first search, a batch at a time.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Kernel, NodeId, Root, Score};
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
    pub expanded: u64,
    pub solutions: Vec<Unit>,
    /// What is still to be searched.
    pub left: Vec<Unit>,
}

impl Swept {
    pub fn absorb(&mut self, mut other: Swept) {
        self.expanded += other.expanded;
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
        let mut worker = Worker::new(*self);
        units.chunks(Kernel::BATCH).all(|units| {
            worker.take_on(units.to_vec());
            std::mem::take(&mut worker.stack)
                .into_iter()
                .map(|id| worker.kernel.release(id))
                .count()
                == units.len()
        })
    }

    /// Searches on the calling thread. `watch` hears the expansions so far and may end the search.
    pub fn sweep_alone(
        &self,
        mut units: Vec<Unit>,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Swept {
        let mut worker = Worker::new(*self);
        let mut expanded = 0;
        loop {
            let room = Kernel::BATCH.saturating_sub(worker.stack.len());
            worker.take_on(units.split_off(units.len().saturating_sub(room)));
            expanded += worker.work(Worker::STINT);
            let done = worker.stack.is_empty() && units.is_empty();
            if done || self.is_met_by(worker.kernel.solutions.len()) || watch(expanded).is_break() {
                break;
            }
        }
        let solutions = worker.take_solutions();
        if !self.is_met_by(solutions.len()) {
            units.append(&mut worker.give_up_all());
        }
        Swept { expanded, solutions, left: units }
    }
}

pub(super) struct Worker<'r> {
    task: Task<'r>,
    kernel: Kernel<'r>,
    /// Deeper nodes lie nearer the top.
    pub stack: Vec<NodeId>,
}

impl<'r> Worker<'r> {
    /// How many batches pass between looks at the outside world: some tens of microseconds.
    pub const STINT: usize = 32;

    pub fn new(task: Task<'r>) -> Worker<'r> {
        Worker { task, kernel: Kernel::new(task.root, task.bound), stack: Vec::new() }
    }

    /// Stacks the nodes that the units lead to.
    pub fn take_on(&mut self, mut units: Vec<Unit>) {
        units.chunks_mut(Kernel::BATCH).for_each(|units| self.replay(units));
    }

    /// Follows the paths side by side, so that their look-ups overlap.
    fn replay(&mut self, units: &mut [Unit]) {
        units.sort_by_key(|unit| std::cmp::Reverse(unit.0.len()));
        let mut nodes: Vec<NodeId> = units.iter().filter_map(|_| self.kernel.plant()).collect();
        let mut depth = 0;
        while !nodes.is_empty() {
            let unfinished = units[..nodes.len()].partition_point(|unit| unit.0.len() > depth);
            self.stack.extend(nodes.drain(unfinished..));
            if unfinished > 0 {
                self.kernel.advance(&mut nodes, |index| units[index].0[depth]);
            }
            depth += 1;
        }
    }

    /// Expands up to `batches` batches, and returns the number of nodes. It stops at a solution.
    pub fn work(&mut self, batches: usize) -> u64 {
        self.task.root.rules.isa.run(
            #[inline(always)]
            || {
                let known = self.kernel.solutions.len();
                let mut expanded = 0;
                for _ in 0..batches {
                    if self.stack.is_empty() || self.kernel.solutions.len() > known {
                        break;
                    }
                    let first = self.stack.len().saturating_sub(Kernel::BATCH);
                    expanded += (self.stack.len() - first) as u64;
                    self.kernel.expand(&mut self.stack, first);
                    if let Aim::Promising(floors) = self.task.aim {
                        self.drop_unpromising(first, floors);
                    }
                }
                expanded
            },
        )
    }

    #[inline(always)]
    fn drop_unpromising(&mut self, first: usize, floors: &[Score]) {
        let mut kept = first;
        for index in first..self.stack.len() {
            let id = self.stack[index];
            if floors.get(self.kernel.depth(id)).is_none_or(|&floor| self.kernel.score(id) >= floor)
            {
                self.stack[kept] = id;
                kept += 1;
            } else {
                self.kernel.release(id);
            }
        }
        self.stack.truncate(kept);
    }

    pub fn take_solutions(&mut self) -> Vec<Unit> {
        self.kernel.solutions.drain(..).map(Unit).collect()
    }

    /// Gives away every other one of the shallowest nodes, which hold about half of the work.
    /// A stack of no more than one batch is not worth sharing.
    pub fn give_up_half(&mut self) -> Vec<Unit> {
        let shallowest = self.stack.len().saturating_sub(Kernel::BATCH).min(2 * Kernel::BATCH);
        let mut turn = false;
        let given: Vec<NodeId> = self
            .stack
            .extract_if(..shallowest, |_| {
                turn = !turn;
                turn
            })
            .collect();
        self.turn_into_units(given)
    }

    pub fn give_up_all(&mut self) -> Vec<Unit> {
        let all = std::mem::take(&mut self.stack);
        self.turn_into_units(all)
    }

    fn turn_into_units(&mut self, nodes: Vec<NodeId>) -> Vec<Unit> {
        let units = nodes.iter().map(|&id| Unit(self.kernel.path(id))).collect();
        nodes.into_iter().for_each(|id| self.kernel.release(id));
        units
    }
}
