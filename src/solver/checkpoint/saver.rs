//! One board's link to the checkpoint, if there is one.

use super::file::Checkpoint;
use crate::board::Puzzle;
use crate::solver::error::CheckpointError;
use crate::solver::state::SearchState;

/// Without a checkpoint it does nothing, so searches need not ask.
#[derive(Clone, Copy)]
pub(crate) struct Saver<'a> {
    checkpoint: Option<&'a Checkpoint>,
    puzzle: &'a Puzzle,
}

impl<'a> Saver<'a> {
    pub fn new(checkpoint: Option<&'a Checkpoint>, puzzle: &'a Puzzle) -> Saver<'a> {
        Saver { checkpoint, puzzle }
    }

    pub fn is_due(self) -> bool {
        self.checkpoint.is_some_and(Checkpoint::is_due)
    }

    /// Keeps the state for the next save.
    pub fn note(self, state: &SearchState) {
        if let Some(checkpoint) = self.checkpoint {
            checkpoint.note(self.puzzle, state);
        }
    }

    pub fn save_if_due(self, state: impl FnOnce() -> SearchState) -> Result<(), CheckpointError> {
        let Some(checkpoint) = self.checkpoint.filter(|it| it.is_due()) else { return Ok(()) };
        checkpoint.note(self.puzzle, &state());
        checkpoint.save()
    }

    /// The error for a state that no search could have left.
    pub fn inconsistent(self) -> CheckpointError {
        self.checkpoint.expect("only a checkpoint brings a state from outside").inconsistent()
    }
}
