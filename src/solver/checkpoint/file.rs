//! The checkpoint of a run: opening it, and saving it when that is due.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::disk::{OwnFile, SAVE_EVERY, inconsistent};
use super::key::{identity, key};
use super::status::ProofStatus;
use super::stored::{StoredBatch, StoredBoard, StoredOptions};
use crate::board::Puzzle;
use crate::container::FileKind;
use crate::solver::error::CheckpointError;
use crate::solver::options::Options;
use crate::solver::state::SearchState;
use crate::sys::{Instant, MissingSafeguard};

/// The least time between two saves, even when there is a new solution.
const LEAST_GAP: Duration = Duration::from_millis(200);

/// What the next save will write, and when the last one was tried.
#[derive(Debug)]
struct Pending {
    contents: StoredBatch,
    saved: Instant,
    /// How long the last save took.
    cost: Duration,
    /// Whether a solution has been noted since.
    has_news: bool,
    /// What the last save had to do without.
    missing: Option<MissingSafeguard>,
}

/// A file that holds a batch's finished boards, and the search of the unfinished ones.
///
/// It is written whole or not at all: every 10 seconds, on cancelling, and as boards finish.
#[derive(Debug)]
pub struct Checkpoint {
    file: OwnFile,
    puzzles: Vec<Puzzle>,
    pending: Mutex<Pending>,
}

impl Checkpoint {
    /// Opens the checkpoint of these puzzles, or starts one if there is no such file.
    /// A symbolic link stands for its target.
    pub fn open(path: &Path, puzzles: &[Puzzle]) -> Result<Checkpoint, CheckpointError> {
        let (file, fresh) = (OwnFile::take(path, FileKind::Checkpoint)?, StoredBatch::of(puzzles));
        let (path, mut contents) =
            (file.path.clone(), file.read()?.unwrap_or_else(|| StoredBatch::of(puzzles)));
        if contents.rules != fresh.rules {
            let named = |rules: Option<String>| {
                rules.unwrap_or("metric stm without colours or costs".into())
            };
            let (stored, wanted) = (named(contents.rules), named(fresh.rules));
            return Err(CheckpointError::OtherRules { path, stored, wanted });
        }
        if contents.input != fresh.input {
            return Err(CheckpointError::OtherInput { path });
        }
        contents.order = fresh.order;
        Checkpoint::take_over(file, contents, puzzles.to_vec())
    }

    /// Opens a checkpoint for the [`puzzles`](Checkpoint::puzzles) that it holds itself.
    pub fn reopen(path: &Path) -> Result<Checkpoint, CheckpointError> {
        let file = OwnFile::take(path, FileKind::Checkpoint)?;
        let contents: StoredBatch = super::disk::read(&file.path, FileKind::Checkpoint)?;
        let puzzles = contents.puzzles().ok_or_else(|| inconsistent(&file.path))?;
        Checkpoint::take_over(file, contents, puzzles)
    }

    fn take_over(
        file: OwnFile,
        mut contents: StoredBatch,
        puzzles: Vec<Puzzle>,
    ) -> Result<Checkpoint, CheckpointError> {
        let mut was_finished = true;
        for puzzle in &puzzles {
            let state = contents.state_of(puzzle).ok_or_else(|| inconsistent(&file.path))?;
            was_finished &= !puzzle.is_solvable() || state.is_proved() || state.timed_out.is_some();
        }
        if was_finished {
            // A new run over a finished batch gives its unproved boards more time.
            contents.boards.values_mut().for_each(|stored| stored.timed_out = None);
        }
        let (saved, cost) = (Instant::now(), Duration::ZERO);
        let pending = Pending { contents, saved, cost, has_news: false, missing: None };
        let checkpoint = Checkpoint { file, puzzles, pending: Mutex::new(pending) };
        // A path that cannot be written should fail now, not after the first ten seconds of work.
        checkpoint.save()?;
        Ok(checkpoint)
    }

    /// The boards of its run, in order.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// Whether those are known to be all. A checkpoint of release 0.1 holds only the boards that its
    /// run had reached, and not their order.
    pub fn has_whole_run(&self) -> bool {
        identity(&self.puzzles).0 == self.pending().contents.input
    }

    /// The algorithm, the heuristic, the catalogue and the techniques of its last run, with no limits.
    pub fn options(&self) -> Result<Options, CheckpointError> {
        self.pending().contents.options.restore().ok_or_else(|| self.inconsistent())
    }

    /// Where each of its boards stands.
    pub fn statuses(&self) -> Vec<ProofStatus> {
        let status = |puzzle: &Puzzle| {
            ProofStatus::of(
                puzzle,
                &self.state_of(puzzle).unwrap_or_else(|| SearchState::new(puzzle)),
            )
        };
        self.puzzles.iter().map(status).collect()
    }

    /// The safeguards that the file's file system has been found to lack.
    pub fn missing_safeguards(&self) -> Vec<MissingSafeguard> {
        self.file.lock.missing.into_iter().chain(self.pending().missing).collect()
    }

    /// Writes the file now.
    pub fn save(&self) -> Result<(), CheckpointError> {
        let (mut pending, started) = (self.pending(), Instant::now());
        let written = self.file.write(&pending.contents);
        (pending.saved, pending.cost, pending.has_news) =
            (Instant::now(), started.elapsed(), false);
        pending.missing = written?;
        Ok(())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::solver) fn state_of(&self, puzzle: &Puzzle) -> Option<SearchState> {
        self.pending().contents.boards.get(&key(puzzle))?.restore(puzzle)
    }

    pub(in crate::solver) fn note(&self, puzzle: &Puzzle, search: &SearchState) {
        let mut pending = self.pending();
        pending.has_news |= search.best.is_some();
        pending.contents.boards.insert(key(puzzle), StoredBoard::of(search));
    }

    pub(in crate::solver) fn note_options(&self, options: &Options) {
        self.pending().contents.options = StoredOptions::of(options);
    }

    /// News is saved as soon as that takes only a small share of the time since the last save.
    pub(in crate::solver) fn is_due(&self) -> bool {
        let pending = self.pending();
        let gap = if pending.has_news { 20 * pending.cost } else { SAVE_EVERY };
        pending.saved.elapsed() >= gap.clamp(LEAST_GAP, SAVE_EVERY)
    }

    pub(in crate::solver) fn inconsistent(&self) -> CheckpointError {
        inconsistent(&self.file.path)
    }
}
