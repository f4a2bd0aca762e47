//! What the steps of a solve work with.

use std::time::Duration;

use super::machines::Machines;
use super::saver::Saver;
use crate::board::{Length, Puzzle};
use crate::container::TableError;
use crate::pdb::{Job, TableEvent};
use crate::solver::control::{Control, Event, Progress, Stage};
use crate::solver::engine::{Engine, TableCache};
use crate::solver::error::SolveError;
use crate::solver::options::{Algorithm, Options, Technique};
use crate::solver::state::{SearchState, SolveClock};
use crate::sys::{Isa, Stop, Workers};

pub(super) const REPORT_EVERY: Duration = Duration::from_millis(100);

/// What stays the same through a batch.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub workers: &'a Workers,
    /// Who searches large iterations: these workers, or a cluster that they are part of.
    pub machines: &'a dyn Machines,
    pub cache: &'a TableCache,
    pub options: &'a Options,
    pub control: &'a Control<'a>,
}

impl Context<'_> {
    /// Loads or builds tables on the workers, and tells the listener about it.
    pub fn table_work<T: Send>(
        self,
        isa: Isa,
        stop: &Stop,
        work: impl FnOnce(&Job<'_>) -> T + Send,
    ) -> T {
        let control = self.control;
        let report = |event: TableEvent<'_>| control.tell(Event::Table(event));
        let job = Job { stop: stop.clone(), report: &report, isa, must_store: false };
        self.workers.run_in_turn(move || work(&job))
    }

    /// Goes on without a step whose tables cannot be had, so that the search so far is not lost.
    pub fn optional<T>(self, step: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
        match step {
            Err(SolveError::Table(TableError::Stopped)) => Ok(None),
            Err(SolveError::Table(error)) => {
                self.control.tell(Event::DoingWithout(&error));
                Ok(None)
            }
            step => step.map(Some),
        }
    }
}

/// One board while it is being solved.
pub(crate) struct Solving<'a> {
    pub context: Context<'a>,
    pub puzzle: &'a Puzzle,
    pub engine: Engine,
    pub state: SearchState,
    pub clock: SolveClock,
    /// The highest bound that has to be ruled out.
    pub last_bound: Length,
    pub saver: Saver<'a>,
}

impl<'a> Solving<'a> {
    /// `spent` of the time limit is already gone.
    pub fn new(
        context: Context<'a>,
        puzzle: &'a Puzzle,
        state: SearchState,
        spent: Duration,
    ) -> Result<Solving<'a>, TableError> {
        let limit = context.options.time_limit.on(puzzle);
        let clock = SolveClock::start(
            &context.control.cancel,
            limit.map(|it| it.saturating_sub(spent)),
            state.time,
        );
        let engine = Engine::choose(puzzle, context.options)?;
        let saver = Saver::new(context.control, puzzle, &context.cache.store);
        let last_bound = context.options.last_bound(puzzle);
        Ok(Solving { context, puzzle, engine, state, clock, last_bound, saver })
    }

    /// With nothing known yet.
    pub fn afresh(context: Context<'a>, puzzle: &'a Puzzle) -> Result<Solving<'a>, TableError> {
        Solving::new(context, puzzle, SearchState::new(puzzle), Duration::ZERO)
    }

    /// Whether a technique of [`Algorithm::Auto`] may be used. The other algorithms use none.
    pub fn may_use(&self, technique: Technique) -> bool {
        self.engine.algorithm == Algorithm::Auto && self.context.options.allows(technique)
    }

    pub fn is_past_last_bound(&self) -> bool {
        self.state.lower_bound() > self.last_bound
    }

    pub fn is_at_a_limit(&self) -> bool {
        self.is_past_last_bound() || self.clock.is_due()
    }

    pub fn progress(&self, stage: Stage) -> Progress {
        let (lower_bound, best, costs) = self.state.standing();
        Progress {
            stage,
            lower_bound,
            best,
            costs,
            expanded: self.state.expanded,
            time: self.clock.elapsed(),
            share_done: None,
            time_left: None,
        }
    }

    pub fn report(&self, stage: Stage) {
        if self.context.control.listener.is_some() {
            self.context.control.tell(Event::Progress(self.progress(stage)));
        }
    }

    /// Runs a stage that tells no progress itself on the workers, and keeps reporting meanwhile.
    pub fn run_stage<T: Send>(&self, stage: Stage, work: impl FnOnce() -> T + Send) -> T {
        self.context.workers.run_watched(work, REPORT_EVERY, || self.report(stage))
    }

    /// The state as of now.
    pub fn snapshot(&self) -> SearchState {
        SearchState { time: self.clock.elapsed(), ..self.state.clone() }
    }

    pub fn save_if_due(&self) -> Result<(), SolveError> {
        Ok(self.saver.save_if_due(|| self.snapshot())?)
    }

    /// Runs table work. Its time counts only if it `builds` under a time limit.
    pub fn table_work<T: Send>(
        &mut self,
        builds: bool,
        work: impl FnOnce(&Job<'_>) -> T + Send,
    ) -> T {
        let context = self.context;
        let run = |stop: &Stop| context.table_work(context.options.isa(), stop, work);
        if builds && self.clock.has_limit() {
            run(self.clock.stop())
        } else {
            self.clock.paused(run)
        }
    }
}
