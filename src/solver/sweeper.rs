//! Who searches an iteration's units: this machine's threads, or a cluster.

use std::ops::ControlFlow;
use std::time::Duration;

use super::{Setting, SolveError, Solver};
use crate::board::Puzzle;
use crate::ida::{Swept, Task, Unit, with_crew};

/// How often the limits are looked at.
pub(crate) const TICK: Duration = Duration::from_millis(2);

/// A task, with what another machine would need to set it up.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub task: Task<'a>,
    #[cfg_attr(not(feature = "cluster"), expect(dead_code))]
    pub origin: (&'a Puzzle, &'a Setting),
}

/// Hears the expansions so far, and may pause the search.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

pub(crate) trait Sweeper {
    /// On all machines together.
    fn threads(&self) -> usize;

    /// Searches until no unit is left, the task's aim is met, or `watch` breaks.
    fn sweep(
        &self,
        assignment: Assignment<'_>,
        units: Vec<Unit>,
        watch: Watch<'_>,
    ) -> Result<Swept, SolveError>;
}

impl Sweeper for Solver {
    fn threads(&self) -> usize {
        Solver::threads(self)
    }

    fn sweep(
        &self,
        assignment: Assignment<'_>,
        units: Vec<Unit>,
        watch: Watch<'_>,
    ) -> Result<Swept, SolveError> {
        Ok(self.sweep_timed(assignment.task, units, watch).0)
    }
}

impl Solver {
    /// Also returns the time that the threads spent working.
    pub(super) fn sweep_timed(
        &self,
        task: Task<'_>,
        units: Vec<Unit>,
        watch: Watch<'_>,
    ) -> (Swept, Duration) {
        with_crew(&self.pool, task, |crew| {
            crew.feed(units);
            loop {
                crew.wait(TICK);
                if crew.is_idle() || crew.has_halted() || watch(crew.expanded()).is_break() {
                    break;
                }
            }
        })
    }
}
