//! Who searches an iteration's units: this machine's workers, or all ranks of a cluster.

use std::ops::ControlFlow;

use crate::board::Puzzle;
use crate::search::ida::{self, Task, TaskResult, Unit};
use crate::solver::engine::LoadedSetting;
use crate::solver::error::SolveError;
use crate::sys::Workers;

/// A task, with what another machine would need to set it up.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub task: Task<'a>,
    #[cfg_attr(not(feature = "cluster"), expect(dead_code))]
    pub origin: (&'a Puzzle, &'a LoadedSetting),
}

/// Hears the expansions so far, and may pause the search.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

pub(crate) trait Machines {
    /// How many can run at once, on all machines together.
    fn threads(&self) -> usize;

    /// Searches until no unit is left, the task's aim is met, or `watch` breaks.
    fn search(
        &self,
        assignment: Assignment<'_>,
        units: Vec<Unit>,
        watch: Watch<'_>,
    ) -> Result<TaskResult, SolveError>;
}

impl Machines for Workers {
    fn threads(&self) -> usize {
        self.threads_at_once()
    }

    fn search(
        &self,
        assignment: Assignment<'_>,
        units: Vec<Unit>,
        watch: Watch<'_>,
    ) -> Result<TaskResult, SolveError> {
        Ok(ida::search_on(self, assignment.task, units, watch))
    }
}
