//! Running IDA* for a solve: on all machines, with progress, and with pauses for checkpoints.

use std::time::Duration;

use super::context::{REPORT_EVERY, Solving};
use super::control::{Event, Progress, Stage};
use super::machines::Assignment;
use super::outcome::SolveError;
use super::plan::Step;
use super::setting::SearchTree;
use super::state::OpenIteration;
use crate::board::Length;
use crate::ida::{
    self, Aim, Effort, Iteration, Supervisor, Task, TaskResult, Unit, pause_if, search_alone,
};
use crate::sys::Instant;

/// Handing over to other threads takes about as long as this many expansions.
const ALONE: u64 = 4096;

/// Tells the next step.
type Plan<'p> = &'p dyn Fn(&Solving<'_>) -> Step;

/// Runs an iteration, and those after it for as long as they are what `plan` would do next.
pub(super) fn iterate(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    OpenIteration { iteration, expected }: OpenIteration,
    plan: Option<Plan<'_>>,
) -> Result<(), SolveError> {
    if iteration.bound > tree.root.highest_bound() {
        return Err(SolveError::TooDeep(solving.state.metric.below(iteration.bound)));
    }
    let mut proof = Proof { run: Run { solving, tree, expected, most: u64::MAX }, plan };
    if let Some(path) = ida::deepen(&tree.root, iteration, &mut proof)? {
        solving.state.open = None;
        solving.state.offer(tree.forwards(path));
    }
    Ok(())
}

/// Supervises iterations that prove nothing: listing solutions, or looking among the promising nodes.
pub(super) struct Run<'s, 'a> {
    pub solving: &'s mut Solving<'a>,
    pub tree: &'s SearchTree<'s>,
    /// The iteration's likely size, for telling the time left.
    pub expected: f64,
    /// The expansions after which it is given up.
    pub most: u64,
}

impl Supervisor for Run<'_, '_> {
    type Error = SolveError;

    fn search(
        &mut self,
        task: Task<'_>,
        units: Vec<Unit>,
        done: Effort,
    ) -> Result<TaskResult, SolveError> {
        let mut result = match done.expanded {
            0 => search_alone(task, units, |expanded| pause_if(expanded >= ALONE)),
            _ => TaskResult { left: units, ..TaskResult::default() },
        };
        if !result.left.is_empty() && !task.is_met_by(result.solutions.len()) {
            let shared =
                self.search_on_all_machines(task, std::mem::take(&mut result.left), done.expanded)?;
            result.absorb(shared);
        }
        self.solving.state.count(result.effort);
        Ok(result)
    }

    fn resumes(&mut self, paused: &Iteration) -> Result<bool, SolveError> {
        if self.solving.clock.is_due() {
            return Ok(false);
        }
        self.solving.save_if_due()?;
        Ok(paused.effort.expanded < self.most)
    }
}

impl Run<'_, '_> {
    fn search_on_all_machines(
        &self,
        task: Task<'_>,
        units: Vec<Unit>,
        before: u64,
    ) -> Result<TaskResult, SolveError> {
        let solving = &*self.solving;
        let stage = match task.aim {
            Aim::Promising(_) => Stage::Improving,
            _ => Stage::Proving(task.bound),
        };
        solving.report(stage);
        let (start, mut reported) = (Instant::now(), Instant::now());
        let mut watch = |expanded: u64| {
            let done = before + expanded;
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                // An iteration that outgrows its estimate is still taken to have a little left.
                let ahead = (self.expected - done as f64).max(0.05 * done as f64);
                let seconds = start.elapsed().as_secs_f64() * ahead / expanded as f64;
                let (progress, time_left) =
                    (solving.progress(stage), Duration::try_from_secs_f64(seconds).ok());
                let progress =
                    Progress { expanded: progress.expanded + expanded, time_left, ..progress };
                solving.context.control.tell(Event::Progress(progress));
            }
            pause_if(done >= self.most || solving.clock.is_due() || solving.saver.is_due())
        };
        let assignment = Assignment { task, origin: (solving.puzzle, self.tree.setting) };
        solving.context.machines.search(assignment, units, &mut watch)
    }
}

/// Supervises iterations that raise the lower bound. Only these are kept in a checkpoint.
struct Proof<'s, 'a> {
    run: Run<'s, 'a>,
    plan: Option<Plan<'s>>,
}

impl Supervisor for Proof<'_, '_> {
    type Error = SolveError;

    fn search(
        &mut self,
        task: Task<'_>,
        units: Vec<Unit>,
        done: Effort,
    ) -> Result<TaskResult, SolveError> {
        let start = Instant::now();
        let result = self.run.search(task, units, done)?;
        let counters = &mut self.run.solving.state.counters;
        counters.extend_iteration(task.bound, done, result.effort, start.elapsed());
        Ok(result)
    }

    fn resumes(&mut self, paused: &Iteration) -> Result<bool, SolveError> {
        let Run { solving, tree, expected, .. } = &mut self.run;
        solving.state.setting = Some(tree.setting.clone());
        solving.state.open = Some(OpenIteration { iteration: paused.clone(), expected: *expected });
        self.run.resumes(paused)
    }

    fn deepens(&mut self, completed: &Iteration, next: Length) -> Result<bool, SolveError> {
        let solving = &mut *self.run.solving;
        solving.state.open = None;
        solving.state.rule_out(completed);
        let (bound, expanded) = (completed.bound, completed.effort.expanded);
        solving.context.control.tell(Event::Completed { bound, expanded });
        if solving.state.is_proved() || solving.clock.is_due() {
            return Ok(false);
        }
        solving.save_if_due()?;
        match self.plan.map(|plan| plan(solving)) {
            Some(Step::Iterate { bound, expected }) if bound == next => {
                self.run.expected = expected
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
