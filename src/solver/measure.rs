//! Timing fixed amounts of work, for scaling studies.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::time::Duration;

use super::context::Solving;
use super::control::Control;
use super::facade::Solver;
use super::options::{Options, TimeLimit};
use super::outcome::SolveError;
use super::prepare::load_usual;
use super::state::SearchState;
use crate::board::{Length, Move, Puzzle};
use crate::container::TableError;
use crate::ida::{
    self, Aim, Effort, Iteration, Root, Supervisor, Task, TaskResult, Unit, pause_if,
    simulate_splitting,
};
use crate::sys::{Cancel, Instant, Stop, Workers};

/// A timed piece of work.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// Expansions in completed iterations, or table entries.
    pub work: u64,
    /// The wall time of that work.
    pub time: Duration,
    /// The threads' time without work, summed. Not measured for tables.
    pub idle: Option<Duration>,
    /// For a search, the length that it proved no solution to be under.
    pub lower_bound: Length,
    /// Whether the search then found and replayed a solution of that length.
    pub solved: bool,
}

/// An iteration, as it would run on more threads than the machine has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simulation {
    /// The share of the threads' time that goes to expanding nodes.
    pub busy: f64,
    /// The iteration's expansions.
    pub expanded: u64,
}

impl Solver {
    /// Times IDA* with the catalogue's partitions, up to the first iteration that brings the
    /// expansions to `enough`. An iteration that finds a solution is left out, so the work is the
    /// same for any number of threads.
    pub fn measure_search(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        enough: u64,
        control: &Control<'_>,
    ) -> Result<Measurement, SolveError> {
        self.with_root(puzzle, options, control, |root| {
            let solved = puzzle.start() == puzzle.goal();
            let total = Measurement {
                lower_bound: root.estimate(),
                idle: Some(Duration::ZERO),
                solved,
                ..Measurement::default()
            };
            if solved || enough == 0 {
                return Ok(total);
            }
            let (workers, cancel) = (&self.workers, &control.cancel);
            let mut timer =
                IterationTimer { workers, cancel, enough, last: Default::default(), total };
            let Ok(found) = ida::deepen(root, Iteration::new(root.estimate()), &mut timer);
            let is_right = |moves: &[Move]| {
                puzzle.is_solved_by(moves)
                    && puzzle.metric().length(moves) == timer.total.lower_bound
            };
            match found {
                Some(moves) if !is_right(&moves) => Err(SolveError::FailedCheck),
                found => Ok(Measurement { solved: found.is_some(), ..timer.total }),
            }
        })
    }

    /// Times generating, in memory, the largest table of the catalogue.
    pub fn measure_generation(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Measurement, SolveError> {
        self.with_root(puzzle, options, control, |root| {
            let patterns = root.rules().additive().patterns.iter();
            let Some(placed) = patterns.min_by_key(|it| Reverse(it.pattern.cells.len())) else {
                return Ok(Measurement::default());
            };
            let stop = Stop::on(&control.cancel);
            let start = Instant::now();
            let checksum =
                self.workers.run(|| placed.table.generate_again(options.isa(), &stop))?;
            if checksum != placed.table.checksum() {
                return Err(SolveError::FailedCheck);
            }
            Ok(Measurement {
                work: placed.table.histogram().iter().sum(),
                time: start.elapsed(),
                ..Measurement::default()
            })
        })
    }

    /// Simulates the last iteration within `bound` on `threads` threads, by running the real splitter
    /// in turns.
    pub fn simulate_threads(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        bound: Length,
        threads: usize,
        control: &Control<'_>,
    ) -> Result<Simulation, SolveError> {
        self.with_root(puzzle, options, control, |root| {
            let task = Task { root, bound: bound.min(root.highest_bound()), aim: &Aim::Any };
            let stop = Stop::on(&control.cancel);
            let (busy, expanded) =
                simulate_splitting(task, threads.max(1), &stop).ok_or(TableError::Stopped)?;
            Ok(Simulation { busy, expanded })
        })
    }

    fn with_root<T>(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
        work: impl FnOnce(&Root<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        if !puzzle.is_plain() {
            return Err(SolveError::PlainRulesOnly("measuring"));
        }
        if !puzzle.is_solvable() {
            return Err(TableError::Unreachable.into());
        }
        let options = &Options { time_limit: TimeLimit::None, ..options.clone() };
        let mut solving = Solving::new(
            self.context(options, control),
            puzzle,
            SearchState::new(puzzle),
            Duration::ZERO,
        );
        work(&Root::new(&load_usual(&mut solving)?.rules, puzzle)?)
    }
}

/// Adds up the completed iterations, until they have `enough` expansions.
struct IterationTimer<'a> {
    workers: &'a Workers,
    cancel: &'a Cancel,
    enough: u64,
    /// The wall time of the last iteration, and its threads' working time.
    last: (Duration, Duration),
    total: Measurement,
}

impl Supervisor for IterationTimer<'_> {
    type Error = Infallible;

    fn search(
        &mut self,
        task: Task<'_>,
        units: Vec<Unit>,
        _: Effort,
    ) -> Result<TaskResult, Infallible> {
        let start = Instant::now();
        let (result, busy) =
            ida::search_on(self.workers, task, units, |_| pause_if(self.cancel.is_cancelled()));
        self.last = (start.elapsed(), busy);
        Ok(result)
    }

    fn deepens(&mut self, completed: &Iteration, next: Length) -> Result<bool, Infallible> {
        let ((time, busy), total) = (self.last, &mut self.total);
        total.work += completed.effort.expanded;
        total.time += time;
        total.idle = total
            .idle
            .map(|idle| idle + (time * self.workers.threads() as u32).saturating_sub(busy));
        total.lower_bound = next;
        Ok(total.work < self.enough)
    }
}
