//! One board's solve: its standing, its clock, and the choice of a way to go on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::standing::Standing;
use super::sweeper::Sweeper;
use super::toolkit::Gear;
use super::{Algorithm, Answer, Control, Event, Heuristic, Limit, Listing, Options, Outcome};
use super::{Progress, SolveError, Solver, Stage};
use crate::approx::staged;
use crate::board::Puzzle;
use crate::pdb::{MAX_CELLS, TableError};
use crate::sys::Stop;

/// What stays the same through a batch.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub solver: &'a Solver,
    pub options: &'a Options,
    pub control: &'a Control<'a>,
    pub sweeper: &'a dyn Sweeper,
}

pub(super) struct Attempt<'a> {
    pub context: Context<'a>,
    pub puzzle: &'a Puzzle,
    pub standing: Standing,
    pub stop: Stop,
    /// Since when the time is not yet in the standing. None once the search is over.
    since: Option<Instant>,
    pub out_of_memory: bool,
    pub all: Option<Listing>,
    /// Gear for the direction that the proof does not take.
    pub other_way: Option<Arc<Gear>>,
}

impl<'a> Attempt<'a> {
    /// `spent` of the time limit is already gone.
    pub fn new(
        context: Context<'a>,
        puzzle: &'a Puzzle,
        mut standing: Standing,
        spent: Duration,
    ) -> Attempt<'a> {
        let mut stop = Stop::on(&context.control.cancel);
        if let Some(limit) = context.options.time_limit.on(puzzle.shape()) {
            stop = stop.within(limit.saturating_sub(spent));
        }
        standing.prove(puzzle.manhattan());
        if puzzle.start() == puzzle.goal() {
            standing.offer(Vec::new());
        }
        Attempt {
            context,
            puzzle,
            standing,
            stop,
            since: Some(Instant::now()),
            out_of_memory: false,
            all: None,
            other_way: None,
        }
    }

    /// Searches until the answer is proved or a limit comes.
    pub fn run(&mut self) -> Result<(), SolveError> {
        let options = self.context.options;
        let limit = options.time_limit.on(self.puzzle.shape());
        let has_had_its_time = limit.is_some() && self.standing.timed_out == limit;
        if !self.standing.is_proved() && !has_had_its_time {
            self.search()?;
            let timed_out = !self.standing.is_proved() && !self.stop.cancel.is_cancelled();
            self.standing.timed_out = limit.filter(|_| timed_out);
        } else if !options.all {
            self.since = None;
        }
        if options.all {
            self.all = Some(self.list_all()?);
        }
        Ok(())
    }

    fn search(&mut self) -> Result<(), SolveError> {
        let algorithm = self.context.options.algorithm;
        let searched = match (algorithm, self.heuristic()) {
            (Algorithm::Auto | Algorithm::Ida, Heuristic::Pdb) => self.search_with_tables(),
            (Algorithm::Auto, heuristic) => return self.search_without_tables(heuristic),
            (_, heuristic) => {
                self.search_classically(algorithm, heuristic, self.stop.clone(), None)
            }
        };
        match searched {
            Ok(()) | Err(SolveError::Table(TableError::Stopped)) => {}
            Err(error) => return Err(error),
        }
        if algorithm == Algorithm::Auto && self.standing.best.is_none() {
            self.find_any_solution(&Stop::default());
        }
        Ok(())
    }

    pub fn heuristic(&self) -> Heuristic {
        let options = self.context.options;
        let has_tables =
            self.puzzle.shape().area() <= MAX_CELLS || !options.catalogue.is_automatic();
        options.heuristic.unwrap_or(if has_tables {
            Heuristic::Pdb
        } else {
            Heuristic::LinearConflict
        })
    }

    pub fn find_any_solution(&mut self, stop: &Stop) {
        if let Some(moves) = self.context.solver.pool.install(|| staged::quick(self.puzzle, stop)) {
            self.standing.offer(moves);
        }
    }

    /// Goes on without a step whose tables cannot be had, so that the search so far is not lost.
    pub fn optional<T>(&self, step: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
        match step {
            Err(SolveError::Table(TableError::Stopped)) => Ok(None),
            Err(SolveError::Table(error)) => {
                self.context.control.tell(Event::DoingWithout(&error));
                Ok(None)
            }
            step => step.map(Some),
        }
    }

    /// Leaves the time since `start` out of the search's time and its limit.
    pub fn discount(&mut self, start: Instant) {
        let pause = start.elapsed();
        self.since = self.since.map(|since| since + pause);
        self.stop.deadline = self.stop.deadline.map(|end| end + pause);
    }

    pub fn time(&self) -> Duration {
        self.standing.time + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub fn progress(&self, stage: Stage) -> Progress {
        Progress {
            stage,
            lower_bound: self.standing.lower_bound,
            best: self.standing.best_length(),
            expanded: self.standing.expanded,
            time: self.time(),
            time_left: None,
        }
    }

    pub fn report(&self, stage: Stage) {
        if self.context.control.listener.is_some() {
            self.context.control.tell(Event::Progress(self.progress(stage)));
        }
    }

    pub fn snapshot(&self) -> Standing {
        Standing { time: self.time(), ..self.standing.clone() }
    }

    pub fn save_if_due(&self) -> Result<(), SolveError> {
        if let Some(checkpoint) =
            self.context.control.checkpoint.filter(|checkpoint| checkpoint.is_due())
        {
            checkpoint.note(self.puzzle, self.snapshot());
            checkpoint.save()?;
        }
        Ok(())
    }

    /// Checks the answer against the puzzle as it was given, and hands it over.
    pub fn finish(mut self) -> Result<Outcome, SolveError> {
        (self.standing.time, self.since) = (self.time(), None);
        let listed = self.all.iter().flat_map(|all| &all.solutions);
        let replays = self
            .standing
            .best
            .iter()
            .map(|best| &best.0)
            .chain(listed)
            .all(|moves| self.puzzle.is_solved_by(moves));
        if !replays
            || self.standing.best_length().is_some_and(|best| best < self.standing.lower_bound)
        {
            return Err(SolveError::FailedCheck);
        }
        let proved = self.standing.is_proved();
        if let Some(checkpoint) = self.context.control.checkpoint {
            if proved {
                (self.standing.setting, self.standing.iteration) = (None, None);
            }
            checkpoint.note(self.puzzle, self.snapshot());
        }
        let answer = match self.standing.best {
            Some(best) if proved => Answer::Optimal(best.0),
            Some(best) => Answer::Unproved(best.0),
            None if self.out_of_memory => {
                Answer::Stopped(Limit::Memory(self.context.solver.store.limits().memory))
            }
            None if self.stop.cancel.is_cancelled() => Answer::Stopped(Limit::Cancelled),
            None => Answer::Stopped(Limit::Time),
        };
        Ok(Outcome {
            answer,
            lower_bound: self.standing.lower_bound,
            expanded: self.standing.expanded,
            time: self.standing.time,
            all: self.all,
        })
    }
}
