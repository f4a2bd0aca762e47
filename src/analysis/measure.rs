//! Timing fixed amounts of work, for scaling studies.

use std::time::Duration;

use crate::board::{Length, Puzzle};
use crate::container::TableError;
use crate::search::ida::{Aim, Task, simulate_splitting};
use crate::solver::{Control, Engine, LoadedSetting, Options, SolveError, Solver, Solving, drive};
use crate::sys::{Instant, Stop};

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
        self.with_tables(puzzle, options, control, |solving, loaded| {
            let mut total = Measurement { idle: Some(Duration::ZERO), ..Measurement::default() };
            // One iteration at a time, so that the threads' working time is known for each.
            loop {
                let (done, busy) =
                    (solving.state.counters.iterations.len(), solving.state.counters.busy);
                let goes_on = |now: &Solving<'_>| {
                    total.work < enough && now.state.counters.iterations.len() == done
                };
                drive(solving, loaded, &|now, _, step| goes_on(now).then_some(step))?;
                let counters = &solving.state.counters;
                let Some(last) = counters.iterations.get(done).filter(|it| it.complete) else {
                    break;
                };
                let idle = (last.time * self.threads() as u32).saturating_sub(counters.busy - busy);
                (total.work, total.time) = (total.work + last.expanded, total.time + last.time);
                total.idle = total.idle.map(|sum| sum + idle);
            }
            let (state, lower_bound) = (&solving.state, solving.state.lower_bound());
            match &state.best {
                Some(moves)
                    if !puzzle.is_solved_by(moves) || state.best_length() != Some(lower_bound) =>
                {
                    Err(SolveError::FailedCheck)
                }
                best => Ok(Measurement { lower_bound, solved: best.is_some(), ..total }),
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
        self.with_tables(puzzle, options, control, |_, loaded| {
            let patterns = loaded.additive().into_iter().flat_map(|additive| &additive.patterns);
            let Some(placed) = patterns.rev().max_by_key(|it| it.pattern.cells.len()) else {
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

    /// Simulates the last iteration within `bound` on `threads` threads, which take turns on this one.
    pub fn simulate_threads(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        bound: Length,
        threads: usize,
        control: &Control<'_>,
    ) -> Result<Simulation, SolveError> {
        self.with_tables(puzzle, options, control, |_, loaded| {
            let tree = loaded.tree(puzzle, Default::default())?;
            let task = Task {
                tree: tree.tree(),
                bound: bound.min(tree.tree().highest_bound()),
                aim: &Aim::Any,
            };
            let stop = Stop::on(&control.cancel);
            let (busy, expanded) =
                simulate_splitting(task, threads.max(1), &stop).ok_or(TableError::Stopped)?;
            Ok(Simulation { busy, expanded })
        })
    }

    /// Sets up plain IDA* over the usual tables.
    fn with_tables<T>(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
        work: impl FnOnce(&mut Solving<'_>, &LoadedSetting) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        if !puzzle.is_plain() {
            return Err(SolveError::PlainRulesOnly("measuring"));
        }
        if !puzzle.is_solvable() {
            return Err(TableError::Unreachable.into());
        }
        let (options, control) = (&options.for_one_proof(None), &control.unsaved());
        let solving = &mut Solving::afresh(self.context(options, control), puzzle)?;
        solving.engine = Engine::over_tables(puzzle, options)?;
        let loaded = solving.load_usual()?;
        work(solving, &loaded)
    }
}
