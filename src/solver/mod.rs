//! The one facade over all searches.

mod attempt;
mod batch;
mod checkpoint;
mod classic;
mod control;
mod hint;
mod improve;
mod iterate;
mod listing;
mod measure;
mod options;
mod outcome;
mod proof;
mod standing;
mod sweeper;
mod tables;
#[cfg(test)]
mod tests;
mod toolkit;
mod tune;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use attempt::Context;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use control::{Control, Event, Progress, Stage};
pub use hint::Hint;
pub use measure::{Measurement, Simulation};
pub use options::{
    Algorithm, Heuristic, Options, ParseTimeError, Technique, TimeLimit, UnknownTechnique,
};
pub use outcome::{Answer, Limit, Listing, Outcome, SolveError};
pub(crate) use standing::Setting;
#[cfg(feature = "cluster")]
pub(crate) use {
    sweeper::{Assignment, Sweeper, Watch},
    toolkit::Gear,
};

use crate::board::Puzzle;
use crate::pdb::TableStore;

/// Threads and tables, to keep for as many boards as possible.
///
/// Solves that run at the same time should each have a solver, over clones of one store.
#[derive(Debug)]
pub struct Solver {
    store: TableStore,
    pub(crate) pool: ThreadPool,
    kept: Mutex<toolkit::Kept>,
    /// Held during table work.
    table_turn: Mutex<()>,
}

impl Solver {
    /// Starts `threads` threads, by default one for each core.
    pub fn new(store: TableStore, threads: Option<NonZeroUsize>) -> Result<Solver, SolveError> {
        let threads =
            threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| SolveError::Threads(error.into()))?;
        Ok(Solver { store, pool, kept: Mutex::default(), table_turn: Mutex::default() })
    }

    /// How many threads it searches on.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Where its tables are.
    pub fn store(&self) -> &TableStore {
        &self.store
    }

    /// Solves one board, building the tables that it lacks.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Outcome, SolveError> {
        let outcome =
            Context { solver: self, options, control, sweeper: self }.solve_from(puzzle, None)?;
        control.checkpoint.map(Checkpoint::save).transpose()?;
        Ok(outcome)
    }

    /// Solves many boards, the easy ones side by side. `deliver` hears each result with its
    /// board's index, in order, and may end the batch. A cancelled batch ends after delivering the
    /// board in hand. The batch itself fails only if its checkpoint cannot be written.
    pub fn solve_batch(
        &self,
        puzzles: &[Puzzle],
        options: &Options,
        control: &Control<'_>,
        mut deliver: impl FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        Context { solver: self, options, control, sweeper: self }.solve_batch(puzzles, &mut deliver)
    }
}
