//! Timing fixed amounts of work, for scaling studies.

use std::time::{Duration, Instant};

use super::attempt::{Attempt, Context};
use super::iterate::pause_if;
use super::standing::Standing;
use super::{Control, Options, SolveError, Solver, TimeLimit};
use crate::board::{Length, Puzzle};
use crate::ida::{Aim, Root, Task, Unit, simulate_splitting};
use crate::pdb::TableError;
use crate::sys::Stop;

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
            let mut total = Measurement {
                lower_bound: root.estimate(),
                idle: Some(Duration::ZERO),
                solved,
                ..Measurement::default()
            };
            while total.work < enough && !total.solved && total.lower_bound <= root.highest_bound()
            {
                let task = Task { root, bound: total.lower_bound, aim: &Aim::Any };
                let start = Instant::now();
                let (swept, busy) = self.sweep_timed(task, Unit::whole(), &mut |_| {
                    pause_if(control.cancel.is_cancelled())
                });
                let time = start.elapsed();
                match swept.solutions.first() {
                    Some(Unit(moves))
                        if puzzle.is_solved_by(moves) && Length::of(moves) == task.bound =>
                    {
                        total.solved = true
                    }
                    Some(_) => return Err(SolveError::FailedCheck),
                    None if !swept.left.is_empty() => break,
                    None => {
                        total.work += swept.effort.expanded;
                        total.time += time;
                        total.idle = total
                            .idle
                            .map(|idle| idle + (time * self.threads() as u32).saturating_sub(busy));
                        total.lower_bound = task.bound + 2;
                    }
                }
            }
            Ok(total)
        })
    }

    /// Times generating, in memory, the first table of the catalogue.
    pub fn measure_generation(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Measurement, SolveError> {
        self.with_root(puzzle, options, control, |root| {
            let Some(placed) = root.rules().additive().patterns.first() else {
                return Ok(Measurement::default());
            };
            let stop = Stop::on(&control.cancel);
            let start = Instant::now();
            let checksum =
                self.pool.install(|| placed.table.generate_again(options.isa(), &stop))?;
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

    /// Simulates the iteration at `bound` on `threads` threads, by running the real splitter in turns.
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
        if !puzzle.is_solvable() {
            return Err(TableError::Unreachable.into());
        }
        let options = &Options { time_limit: TimeLimit::None, ..options.clone() };
        let context = Context { solver: self, options, control, sweeper: self };
        let gear =
            Attempt::new(context, puzzle, Standing::default(), Duration::ZERO).usual_gear()?;
        work(&Root::new(&gear.rules, puzzle)?)
    }
}
