//! Running one iteration, with pauses for checkpoints.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::proof::View;
use super::standing::{Iteration, Standing};
use super::sweeper::Assignment;
use super::{Event, Progress, SolveError, Stage};
use crate::board::Length;
use crate::ida::{Aim, Root, Swept, Task, Unit};

/// Handing over to other threads takes about as long as this many expansions.
const ALONE: u64 = 4096;
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) fn pause_if(pause: bool) -> ControlFlow<()> {
    if pause { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

impl Standing {
    /// Records that an iteration has found nothing.
    pub fn complete(&mut self, bound: Length, expanded: u64) {
        let is_next = bound == self.lower_bound;
        self.sizes = [if is_next { self.sizes[1] } else { 0 }, expanded];
        self.prove(bound + 2);
    }
}

impl Attempt<'_> {
    /// Searches all paths of up to `bound` moves, until it finds a solution.
    pub fn iterate(
        &mut self,
        view: &View<'_>,
        bound: Length,
        predicted: f64,
    ) -> Result<(), SolveError> {
        if bound > view.root.highest_bound() {
            return Err(SolveError::TooDeep(bound - 2));
        }
        self.run_iteration(view, Iteration { bound, units: Unit::whole(), expanded: 0, predicted })
    }

    /// Goes on with the iteration that a checkpoint holds.
    pub fn resume_iteration(&mut self) -> Result<(), SolveError> {
        let saved = self.standing.iteration.clone().zip(self.standing.setting.clone());
        let Some((iteration, setting)) = saved else { return Ok(()) };
        let gear = self.load(setting)?;
        let root = Root::new(&gear.rules, &gear.setting.orient(self.puzzle))?;
        let view = &View::new(&gear, &root);
        let task = Task { root: view.root, bound: iteration.bound, aim: &Aim::Any };
        match self.context.control.checkpoint {
            Some(checkpoint)
                if iteration.bound > view.root.highest_bound() || !task.holds(&iteration.units) =>
            {
                Err(checkpoint.inconsistent().into())
            }
            _ => self.run_iteration(view, iteration),
        }
    }

    fn run_iteration(
        &mut self,
        view: &View<'_>,
        mut iteration: Iteration,
    ) -> Result<(), SolveError> {
        let bound = iteration.bound;
        loop {
            let mut swept = self.sweep(view, &Aim::Any, &mut iteration, u64::MAX)?;
            self.standing.iteration = None;
            if let Some(solution) = swept.solutions.pop() {
                self.standing.offer(view.forwards(solution.0));
                return Ok(());
            }
            if iteration.units.is_empty() {
                self.standing.complete(bound, iteration.expanded);
                self.context.control.tell(Event::Completed { bound, expanded: iteration.expanded });
                return Ok(());
            }
            self.standing.setting = Some(view.gear.setting.clone());
            self.standing.iteration = Some(iteration.clone());
            if self.stop.is_due() {
                return Ok(());
            }
            self.save_if_due()?;
        }
    }

    /// Searches the iteration's units until they end, the aim is met, the iteration has `most`
    /// expansions, or a stop or a checkpoint is due. What is left stays in the iteration.
    pub fn sweep(
        &mut self,
        view: &View<'_>,
        aim: &Aim,
        iteration: &mut Iteration,
        most: u64,
    ) -> Result<Swept, SolveError> {
        let task = Task { root: view.root, bound: iteration.bound, aim };
        let mut swept = Swept { left: std::mem::take(&mut iteration.units), ..Swept::default() };
        if iteration.expanded == 0 {
            swept = task.sweep_alone(swept.left, |expanded| pause_if(expanded >= ALONE));
        }
        if !swept.left.is_empty() && !task.is_met_by(swept.solutions.len()) {
            let control = self.context.control;
            let stage = if matches!(aim, Aim::Promising(_)) {
                Stage::Improving
            } else {
                Stage::Proving(task.bound)
            };
            self.report(stage);
            let (start, mut reported) = (Instant::now(), Instant::now());
            let mut watch = |expanded: u64| {
                let done = iteration.expanded + expanded;
                if reported.elapsed() >= REPORT_EVERY {
                    reported = Instant::now();
                    let rounds_left = (iteration.predicted - done as f64).max(0.05 * done as f64)
                        / expanded as f64;
                    let time_left =
                        Duration::try_from_secs_f64(start.elapsed().as_secs_f64() * rounds_left)
                            .ok();
                    let progress = self.progress(stage);
                    control.tell(Event::Progress(Progress {
                        expanded: progress.expanded + expanded,
                        time_left,
                        ..progress
                    }));
                }
                pause_if(
                    done >= most
                        || self.stop.is_due()
                        || control.checkpoint.is_some_and(|it| it.is_due()),
                )
            };
            let assignment = Assignment { task, origin: (self.puzzle, &view.gear.setting) };
            let shared = self.context.sweeper.sweep(
                assignment,
                std::mem::take(&mut swept.left),
                &mut watch,
            )?;
            swept.absorb(shared);
        }
        self.standing.expanded += swept.effort.expanded;
        iteration.expanded += swept.effort.expanded;
        iteration.units = std::mem::take(&mut swept.left);
        Ok(swept)
    }
}
