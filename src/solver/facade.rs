//! The solver: workers and tables, and the ways to solve with them.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::batch::solve_in_order;
use super::control::Control;
use super::engine::TableCache;
use super::error::SolveError;
use super::options::Options;
use super::outcome::Outcome;
use super::solve::solve_board;
use super::steps::Context;
use crate::board::Puzzle;
use crate::pdb::TableStore;
use crate::sys::Workers;

/// Threads and tables, to keep for as many boards as possible.
///
/// Solves that run at the same time should each have a solver, over clones of one store.
#[derive(Debug)]
pub struct Solver {
    pub(crate) workers: Workers,
    pub(crate) cache: TableCache,
}

impl Solver {
    /// Starts `threads` threads, by default one for each core. It starts at most 64, or two for
    /// each core if that is more: [`threads`](Solver::threads) tells.
    pub fn new(store: TableStore, threads: Option<NonZeroUsize>) -> Result<Solver, SolveError> {
        let workers = Workers::start(threads).map_err(|error| SolveError::Threads(error.into()))?;
        Ok(Solver { workers, cache: TableCache::new(store) })
    }

    /// A solver that has no threads of its own, and works on the one that calls it.
    ///
    /// ```
    /// use tilestar::{Control, Goal, Length, Options, Puzzle, Solver, TableStore};
    ///
    /// let solver = Solver::without_threads(TableStore::in_memory());
    /// let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?;
    /// let outcome = solver.solve(&puzzle, &Options::default(), &Control::new())?;
    /// assert_eq!(outcome.length(), Some(Length(31)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn without_threads(store: TableStore) -> Solver {
        Solver { workers: Workers::Caller, cache: TableCache::new(store) }
    }

    /// How many threads it searches on.
    pub fn threads(&self) -> usize {
        self.workers.threads()
    }

    /// Where its tables are.
    pub fn store(&self) -> &TableStore {
        &self.cache.store
    }

    /// Solves one board, building the tables that it lacks. A checkpoint that cannot be written is an
    /// [`Event`](crate::Event), so that the answer is not lost with it.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        control: &Control<'_>,
    ) -> Result<Outcome, SolveError> {
        control.checkpoint.inspect(|checkpoint| checkpoint.note_options(options));
        let outcome = solve_board(self.context(options, control), puzzle, None);
        control.save_or_warn();
        outcome
    }

    /// Solves many boards, the easy ones side by side. `deliver` hears each result with its
    /// board's index, in order, and may end the batch. A cancelled batch ends after delivering the
    /// board in hand. The batch itself fails only if it ends with work to go on with, and its
    /// checkpoint cannot be written then.
    pub fn solve_batch(
        &self,
        puzzles: &[Puzzle],
        options: &Options,
        control: &Control<'_>,
        mut deliver: impl FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        solve_in_order(self.context(options, control), puzzles, &mut deliver)
    }

    pub(crate) fn context<'a>(
        &'a self,
        options: &'a Options,
        control: &'a Control<'a>,
    ) -> Context<'a> {
        Context {
            workers: &self.workers,
            machines: &self.workers,
            cache: &self.cache,
            options,
            control,
        }
    }
}
