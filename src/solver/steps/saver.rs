//! One board's link to the checkpoint, if there is one.

use crate::board::Puzzle;
use crate::container::TableError;
use crate::pdb::{Epoch, TableStore};
use crate::solver::checkpoint::Checkpoint;
use crate::solver::control::Control;
use crate::solver::error::CheckpointError;
use crate::solver::state::SearchState;

/// Without a checkpoint it saves nothing, so searches need not ask.
#[derive(Clone, Copy)]
pub(crate) struct Saver<'a> {
    control: &'a Control<'a>,
    puzzle: &'a Puzzle,
    store: &'a TableStore,
    /// The store's, when the search began.
    epoch: Epoch,
}

impl<'a> Saver<'a> {
    pub fn new(control: &'a Control<'a>, puzzle: &'a Puzzle, store: &'a TableStore) -> Saver<'a> {
        Saver { control, puzzle, store, epoch: store.epoch() }
    }

    pub fn is_due(self) -> bool {
        self.control.checkpoint.is_some_and(Checkpoint::is_due)
    }

    /// Nothing that the search has found may be kept or told before this has passed.
    pub fn check_tables(self) -> Result<(), TableError> {
        self.store.check_unchanged(self.epoch)
    }

    /// Keeps a state for the next save, once the tables have been checked.
    pub fn note(self, state: &SearchState) {
        if let Some(checkpoint) = self.control.checkpoint {
            checkpoint.note(self.puzzle, state);
        }
    }

    pub fn save_if_due(self, state: impl FnOnce() -> SearchState) -> Result<(), TableError> {
        if self.is_due() {
            self.check_tables()?;
            self.note(&state());
            self.control.save_or_warn();
        }
        Ok(())
    }

    /// The error for a state that no search could have left.
    pub fn inconsistent(self) -> CheckpointError {
        let checkpoint = self.control.checkpoint;
        checkpoint.expect("only a checkpoint brings a state from outside").inconsistent()
    }
}
