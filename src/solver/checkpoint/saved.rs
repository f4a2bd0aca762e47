//! Looking into a checkpoint or a part, also while a run has it.

use std::path::Path;

use super::disk::{self, inconsistent};
use super::part::StoredPart;
use super::status::ProofStatus;
use super::stored::StoredBatch;
use crate::board::Puzzle;
use crate::container::FileKind;
use crate::solver::error::CheckpointError;
use crate::solver::options::Options;
use crate::solver::state::SearchState;

/// A checkpoint as of its last save.
pub(crate) struct SavedRun {
    pub options: Options,
    pub boards: Vec<(Puzzle, SearchState)>,
}

impl SavedRun {
    pub fn read(path: &Path) -> Result<SavedRun, CheckpointError> {
        let contents: StoredBatch = disk::read(path, FileKind::Checkpoint)?;
        let restore = || {
            let with_state = |puzzle| contents.state_of(&puzzle).map(|state| (puzzle, state));
            let boards = contents.puzzles()?.into_iter().map(with_state).collect::<Option<_>>()?;
            Some(SavedRun { options: contents.options.restore()?, boards })
        };
        restore().ok_or_else(|| inconsistent(path))
    }

    pub fn inconsistent(path: &Path) -> CheckpointError {
        inconsistent(path)
    }
}

impl ProofStatus {
    /// That of each board of a checkpoint, or the one of a part. It needs no tables and no lock.
    pub fn read(path: &Path) -> Result<Vec<ProofStatus>, CheckpointError> {
        if disk::is_part(path) {
            let (part, origin) = StoredPart::read(path)?;
            return Ok(vec![part.status(&origin)]);
        }
        let boards = SavedRun::read(path)?.boards;
        Ok(boards.iter().map(|(puzzle, state)| ProofStatus::of(puzzle, state)).collect())
    }
}
