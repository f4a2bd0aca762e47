//! Parallel IDA* over pattern tables, from start to finish.
//!
//! IDA* searches all paths that the tables allow under a bound, and raises the bound until one
//! reaches the goal (Korf, 1985). A [`Unit`] is a path into one bound's tree, and stands for the
//! subtree below it. An [`Iteration`] starts as one unit, the empty path, and rules its bound out
//! only when no unit is left. Threads, checkpoints and cluster ranks all exchange units.
//!
//! | Step | Here | With |
//! | --- | --- | --- |
//! | Raise the bound | [`deepen`] | `task.rs` |
//! | Search one bound's units, with pauses | [`finish`] | The caller's [`Supervisor`] |
//! | Share the units between threads | [`search_on`] | `split.rs` |
//! | Search some units depth first | | `worker.rs` |
//! | Expand a batch of nodes | | `kernel/`, `automaton/` |

mod automaton;
mod count;
mod kernel;
mod sample;
mod simulate;
mod split;
mod task;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use automaton::Automaton;
pub use count::IterationCount;
pub(crate) use kernel::{BATCH, Effort, Nodes, Root, Rules, Score};
pub(crate) use sample::Sample;
pub(crate) use simulate::simulate_splitting;
#[cfg(feature = "cluster")]
pub(crate) use split::Crew;
pub(crate) use split::with_crew;
pub(crate) use task::{Aim, Iteration, Task, TaskResult, Unit, pause_if};
pub(crate) use worker::{are_in_tree, search_alone};

use std::ops::ControlFlow;
use std::time::Duration;

use crate::board::{Length, Move};
use crate::sys::{Instant, Workers};

/// How often a search on several threads is looked at.
const TICK: Duration = Duration::from_millis(2);

/// Whoever runs a search: it provides the threads, and says when to go on.
pub(crate) trait Supervisor {
    type Error;

    /// Searches until no unit is left, the task's aim is met, or a pause is due.
    /// `done` is the iteration's work before this call.
    fn search(
        &mut self,
        task: Task<'_>,
        units: Vec<Unit>,
        done: Effort,
    ) -> Result<TaskResult, Self::Error>;

    /// Whether to go on after a pause, in which the iteration may be saved.
    fn resumes(&mut self, _paused: &Iteration) -> Result<bool, Self::Error> {
        Ok(false)
    }

    /// Hears that no solution is within an iteration's bound. Returns whether to try `next`.
    fn deepens(&mut self, _completed: &Iteration, _next: Length) -> Result<bool, Self::Error> {
        Ok(false)
    }
}

/// Runs iterations of rising bounds, from the given one. Returns a solution within the last bound,
/// or none if the supervisor ends the search or the next bound is too high for the kernel.
pub(crate) fn deepen<S: Supervisor>(
    root: &Root<'_>,
    mut iteration: Iteration,
    supervisor: &mut S,
) -> Result<Option<Vec<Move>>, S::Error> {
    while iteration.bound <= root.highest_bound() {
        if let Some(solution) = finish(root, &Aim::Any, &mut iteration, supervisor)?.pop() {
            return Ok(Some(solution.0));
        }
        let next = root.metric().above(iteration.bound);
        if !iteration.units.is_empty() || !supervisor.deepens(&iteration, next)? {
            break;
        }
        iteration = Iteration::new(next);
    }
    Ok(None)
}

/// Searches an iteration until it has no unit left, the aim is met, or a pause is the last.
/// Returns the solutions. What has not been searched stays in the iteration.
pub(crate) fn finish<S: Supervisor>(
    root: &Root<'_>,
    aim: &Aim,
    iteration: &mut Iteration,
    supervisor: &mut S,
) -> Result<Vec<Unit>, S::Error> {
    let mut solutions = Vec::new();
    loop {
        let aim = &aim.after_finding(solutions.len());
        let task = Task { root, bound: iteration.bound, aim };
        let result =
            supervisor.search(task, std::mem::take(&mut iteration.units), iteration.effort)?;
        let is_met = task.is_met_by(result.solutions.len());
        solutions.extend(result.solutions);
        iteration.effort += result.effort;
        iteration.units = result.left;
        if is_met || iteration.units.is_empty() || !supervisor.resumes(iteration)? {
            return Ok(solutions);
        }
    }
}

/// Searches units on this machine's workers. `watch` hears the expansions so far, and may pause the
/// search. Also returns the time that the threads spent working.
pub(crate) fn search_on(
    workers: &Workers,
    task: Task<'_>,
    units: Vec<Unit>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> (TaskResult, Duration) {
    let Some(pool) = workers.pool() else {
        let start = Instant::now();
        return (search_alone(task, units, watch), start.elapsed());
    };
    with_crew(pool, task, |crew| {
        crew.feed(units);
        loop {
            crew.wait(TICK);
            if crew.is_idle() || crew.has_halted() || watch(crew.expanded()).is_break() {
                break;
            }
        }
    })
}
