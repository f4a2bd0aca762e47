//! One thread's depth-first search, a batch at a time.

use std::ops::ControlFlow;

use super::tree::{Frontier, Task};
use super::unit::{Aim, Effort, TaskResult, Unit};
use crate::sys::Instant;

/// What a watcher of a search answers.
pub(crate) fn pause_if(pause: bool) -> ControlFlow<()> {
    if pause { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Searches on the calling thread. `watch` hears the expansions so far and may pause the search.
pub(crate) fn search_alone(
    task: Task<'_>,
    units: Vec<Unit>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> TaskResult {
    let (start, mut worker) = (Instant::now(), Worker::new(task));
    worker.take_on(units);
    let mut effort = Effort::default();
    let left = loop {
        effort += worker.work(Worker::STINT);
        if worker.is_done() {
            break Vec::new();
        }
        if task.aim.is_met_by(worker.solutions.len()) {
            // Listing what is left takes time, and it matters only if it may hold an earlier solution.
            break if *task.aim == Aim::First { worker.give_up_all() } else { Unit::whole() };
        }
        if watch(effort.expanded).is_break() {
            break worker.give_up_all();
        }
    };
    TaskResult { effort, solutions: worker.solutions, left, busy: start.elapsed() }
}

pub(super) struct Worker<'t> {
    frontier: Box<dyn Frontier + 't>,
    /// Units that the frontier has had no room for yet. The last comes first.
    waiting: Vec<Unit>,
    pub solutions: Vec<Unit>,
}

impl<'t> Worker<'t> {
    /// How many batches pass between looks at the outside world: some tens of microseconds.
    pub const STINT: usize = 16;

    pub fn new(task: Task<'t>) -> Worker<'t> {
        Worker { frontier: task.frontier(), waiting: Vec::new(), solutions: Vec::new() }
    }

    pub fn take_on(&mut self, mut units: Vec<Unit>) {
        self.waiting.append(&mut units);
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.frontier.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.waiting.is_empty() && self.frontier.room() > 0
    }

    /// Expands up to `batches` batches. It stops at a solution.
    pub fn work(&mut self, batches: usize) -> Effort {
        let (mut effort, known) = (Effort::default(), self.solutions.len());
        for _ in 0..batches {
            if self.is_done() || self.solutions.len() > known {
                break;
            }
            if !self.waiting.is_empty() {
                self.fill_frontier();
            }
            effort += self.frontier.expand_batch(&mut self.solutions);
        }
        effort
    }

    /// Only the root may be missing from the tree: to lose any other unit would be to prove what
    /// was never searched.
    fn fill_frontier(&mut self) {
        let units = self.waiting.split_off(self.waiting.len().saturating_sub(self.frontier.room()));
        let are_in_tree = units.is_empty() || self.frontier.take_on(&units);
        assert!(are_in_tree || units == Unit::whole(), "a unit is not in its tree");
    }

    /// Gives away about half of its work, or nothing if there is too little to share.
    pub fn give_up_half(&mut self) -> Vec<Unit> {
        match self.waiting.len() {
            0 => self.frontier.give_up_half(),
            // It keeps something to do, or one unit could be handed round for ever.
            waiting => {
                let given = (waiting + usize::from(!self.frontier.is_empty())) / 2;
                self.waiting.drain(..given).collect()
            }
        }
    }

    pub fn give_up_all(&mut self) -> Vec<Unit> {
        let mut units = std::mem::take(&mut self.waiting);
        units.append(&mut self.frontier.give_up_all());
        units
    }
}
