//! One thread's depth-first search, a batch at a time.

use std::ops::ControlFlow;

use super::kernel::{BATCH, Effort, Nodes, Score};
use super::task::{Aim, Task, TaskResult, Unit};

/// Whether all of the units are nodes of the task's tree.
pub(crate) fn are_in_tree(task: Task<'_>, units: &[Unit]) -> bool {
    Worker::new(task).try_take_on(units)
}

/// Searches on the calling thread. `watch` hears the expansions so far and may end the search.
pub(crate) fn search_alone(
    task: Task<'_>,
    mut units: Vec<Unit>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> TaskResult {
    let mut worker = Worker::new(task);
    let mut effort = Effort::default();
    loop {
        let room = BATCH.saturating_sub(worker.stack.len());
        worker.take_on(&units.split_off(units.len().saturating_sub(room)));
        effort += worker.work(Worker::STINT);
        let done = worker.stack.is_empty() && units.is_empty();
        if done
            || task.is_met_by(worker.stack.solutions().len())
            || watch(effort.expanded).is_break()
        {
            break;
        }
    }
    let solutions = worker.take_solutions();
    if !task.is_met_by(solutions.len()) {
        units.append(&mut worker.give_up_all());
    }
    TaskResult { effort, solutions, left: units }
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
