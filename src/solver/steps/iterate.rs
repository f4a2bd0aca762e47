//! Running an iteration for a solve: on all machines, with progress, and with pauses for checkpoints.

use std::ops::ControlFlow;
use std::time::Duration;

use super::context::{REPORT_EVERY, Solving};
use super::machines::Assignment;
use crate::board::Length;
use crate::search::Sample;
use crate::search::ida::{Aim, Effort, Iteration, Task, TaskResult, Unit, pause_if, search_alone};
use crate::solver::checkpoint::IterationStatus;
use crate::solver::control::{Event, Progress, Stage};
use crate::solver::engine::SearchTree;
use crate::solver::error::SolveError;
use crate::solver::plan::{EASY_ITERATION, Quota, SIZING_POPULATION, THREAD_RATE};
use crate::solver::state::OpenIteration;
use crate::sys::{Instant, Stop};

/// Handing over to other threads takes about as long as this many expansions.
const ALONE: u64 = 4096;
/// The work that justifies one more node in each level of the sample that its time is told from.
const WORK_A_MEMBER: f64 = 0.3e6;
const MOST_POPULATION: f64 = 16_384.0;

impl Solving<'_> {
    /// Whether this tree's iterations are kept when they are paused. The state has room for one, so
    /// it must not hold that of another setting. A weight is no part of a setting.
    pub fn keeps_iterations_of(&self, tree: &SearchTree<'_>) -> bool {
        self.context.options.weight.is_one()
            && (self.state.open.is_none()
                || self.state.setting.as_ref() == Some(&tree.loaded.setting))
    }

    /// Searches for a solution within `bound`, going on from the open iteration if there is one.
    /// Returns whether it has ruled the bound out.
    pub fn iterate(
        &mut self,
        tree: &SearchTree<'_>,
        bound: Length,
        expected: f64,
        quota: Quota,
    ) -> Result<bool, SolveError> {
        let (is_kept, start) = (self.keeps_iterations_of(tree), Instant::now());
        // The plan names another bound only to give an iteration up.
        self.state.open.take_if(|open| is_kept && open.iteration.bound() != bound);
        let open = self.state.open.as_ref().filter(|_| is_kept);
        let expected =
            if open.is_none() { self.sharpened(tree, bound, expected) } else { expected };
        let is_first_in_reach = self.engine.has_small_proofs || expected < EASY_ITERATION;
        let mut iteration = open
            .map_or_else(|| Iteration::new(bound, Aim::Any), |it| it.iteration.clone())
            .aiming_at(tree.aim(is_first_in_reach));
        self.advance(tree, &mut iteration, expected, quota, is_kept)?;
        Ok(self.settle(tree, iteration, expected, start.elapsed()))
    }

    /// The size of a large iteration, from a sample that suits it. A small one mostly falls short, since
    /// it misses the rare huge subtrees.
    fn sharpened(&self, tree: &SearchTree<'_>, bound: Length, expected: f64) -> f64 {
        let affordable =
            self.clock.time_left().map_or(f64::INFINITY, |it| it.as_secs_f64() * THREAD_RATE);
        let population = (expected.min(affordable) / WORK_A_MEMBER).min(MOST_POPULATION) as usize;
        let root = tree.root().filter(|_| population > 4 * SIZING_POPULATION);
        let (workers, stop) = (self.context.workers, self.clock.stop());
        let sample =
            root.and_then(|it| workers.run(|| Sample::take(it, bound, population, 1, stop)).ok());
        sample.map_or(expected, |sample| sample.size())
    }

    /// Takes in what an iteration has come to, after `time` more of it. Returns whether it has ruled
    /// its bound out.
    pub fn settle(
        &mut self,
        tree: &SearchTree<'_>,
        mut iteration: Iteration,
        expected: f64,
        time: Duration,
    ) -> bool {
        let is_kept = self.keeps_iterations_of(tree);
        let is_new = !is_kept || self.state.open.is_none();
        let lengths = iteration.solutions().iter().map(|path| self.state.length_of(path));
        if *iteration.aim() == Aim::Cheapest
            && let Some(cheapest) = lengths.min()
        {
            iteration.solutions().iter().for_each(|path| self.state.offer(tree.forwards(path)));
            if !self.state.is_proved() {
                iteration.go_below(self.state.metric.below(cheapest), tree.tree());
            }
        }
        let proved = iteration.lower_bound(tree.tree(), self.state.metric);
        self.state.counters.record(&iteration, is_new, time, proved.is_some());
        if let Some(proved) = proved {
            self.state.rule_out(&iteration, proved);
            if tree.loaded.setting.has_tables() {
                let (bound, expanded) = (iteration.bound(), iteration.effort.expanded);
                self.context.control.tell(Event::Completed { bound, expanded });
            }
        } else if let Some(path) = iteration.solutions().first() {
            self.state.offer(tree.forwards(path));
        } else if is_kept {
            self.state.setting = Some(tree.loaded.setting.clone());
            self.state.open = Some(OpenIteration { iteration, expected });
        }
        proved.is_some()
    }

    /// Runs an iteration that proves nothing, and is not saved: it lists solutions, looks among the
    /// promising nodes, or is only timed.
    pub fn explore(
        &mut self,
        tree: &SearchTree<'_>,
        mut iteration: Iteration,
        expected: f64,
        quota: Quota,
    ) -> Result<Iteration, SolveError> {
        self.advance(tree, &mut iteration, expected, quota, false)?;
        Ok(iteration)
    }

    /// Searches until the iteration is over or a pause is due.
    fn advance(
        &mut self,
        tree: &SearchTree<'_>,
        iteration: &mut Iteration,
        expected: f64,
        quota: Quota,
        pauses_to_save: bool,
    ) -> Result<(), SolveError> {
        if iteration.bound() > tree.tree().highest_bound() {
            return Err(SolveError::TooDeep(self.state.metric.below(iteration.bound())));
        }
        let (before, start) = (iteration.effort, Instant::now());
        let mut watcher = Watcher {
            solving: self,
            bound: iteration.bound(),
            stage: match iteration.aim() {
                Aim::Promising(_) => Stage::Improving,
                _ => Stage::Proving(iteration.bound()),
            },
            stop: self.clock.stop().within(quota.time),
            most: quota.expansions,
            pauses_to_save,
            before: before.expanded,
            expected,
            start,
            reported: None,
        };
        let mut busy = Duration::ZERO;
        iteration.advance(tree.tree(), |task, units| {
            watcher.search(tree, task, units).inspect(|result| busy += result.busy)
        })?;
        let Effort { expanded, generated } = iteration.effort;
        let (expanded, generated) = (expanded - before.expanded, generated - before.generated);
        self.state.count(Effort { expanded, generated });
        self.state.counters.busy += busy;
        Ok(())
    }
}

/// Follows one stretch of an iteration.
struct Watcher<'s, 'a> {
    solving: &'s Solving<'a>,
    bound: Length,
    stage: Stage,
    stop: Stop,
    most: u64,
    /// If not, the state is saved without the iteration, which then runs on.
    pauses_to_save: bool,
    /// The expansions of earlier stretches, and the likely size of the whole.
    before: u64,
    expected: f64,
    start: Instant,
    reported: Option<Instant>,
}

impl Watcher<'_, '_> {
    /// Most iterations are small, so each starts on the calling thread.
    fn search(
        &mut self,
        tree: &SearchTree<'_>,
        task: Task<'_>,
        units: Vec<Unit>,
    ) -> Result<TaskResult, SolveError> {
        let Solving { context, puzzle, engine, .. } = self.solving;
        if !engine.is_parallel || context.machines.threads() == 1 {
            return Ok(search_alone(task, units, |expanded| self.watch(expanded)));
        }
        let mut result = match self.before {
            0 => search_alone(task, units, |expanded| pause_if(expanded >= ALONE)),
            _ => TaskResult { left: units, ..TaskResult::default() },
        };
        let (alone, aim) =
            (result.effort.expanded, &task.aim.after_finding(result.solutions.len()));
        let is_over = result.left.is_empty() || task.aim.is_met_by(result.solutions.len());
        if !is_over {
            self.report_if_due(alone);
            let assignment =
                Assignment { task: Task { aim, ..task }, origin: (puzzle, tree.loaded) };
            let watch = &mut |expanded| self.watch(alone + expanded);
            let shared =
                context.machines.search(assignment, std::mem::take(&mut result.left), watch)?;
            result.absorb(shared);
        }
        Ok(result)
    }

    /// Hears the expansions of this stretch.
    fn watch(&mut self, expanded: u64) -> ControlFlow<()> {
        self.report_if_due(expanded);
        if !self.pauses_to_save {
            // A failure shows again before the answer is given.
            let _ = self.solving.save_if_due();
        }
        let is_saving = self.pauses_to_save && self.solving.saver.is_due();
        pause_if(expanded >= self.most || self.stop.is_due() || is_saving)
    }

    fn report_if_due(&mut self, expanded: u64) {
        let done = self.before + expanded;
        if done < ALONE || self.reported.is_some_and(|last| last.elapsed() < REPORT_EVERY) {
            return;
        }
        let pace = (expanded, self.start.elapsed());
        let status = IterationStatus::new(self.bound, done, self.expected, pace);
        // The first report comes too early to tell a rate.
        let seconds = self.reported.replace(Instant::now()).and(status.seconds_left);
        let before = self.solving.progress(self.stage);
        let progress = Progress {
            expanded: before.expanded + expanded,
            share_done: self.expected.is_finite().then_some(status.share_done),
            time_left: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            ..before
        };
        self.solving.context.control.tell(Event::Progress(progress));
    }
}
