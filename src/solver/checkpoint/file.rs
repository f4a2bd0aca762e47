//! The checkpoint file: opening, locking and writing it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use twox_hash::XxHash3_64;

use super::stored::{StoredBatch, StoredBoard};
use crate::board::{Puzzle, Shape};
use crate::container::{Blob, Damage, Draft, FileKind, Label, TableError};
use crate::solver::error::CheckpointError;
use crate::solver::state::SearchState;
use crate::sys::{FileLock, Instant, MissingSafeguard, files, partial, sleep};

const LOCK_SUFFIX: &str = ".tilestar-lock";
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// The least time between two saves, even when there is a new solution.
const LEAST_GAP: Duration = Duration::from_millis(200);

/// What the next save will write, and when the last one was.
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
    path: PathBuf,
    pending: Mutex<Pending>,
    lock: FileLock,
}

/// A board's name in the file.
fn key(puzzle: &Puzzle) -> String {
    let rules = rules(puzzle).map(|rules| format!(" in {rules}")).unwrap_or_default();
    format!("{} to {}{rules}", puzzle.start(), puzzle.goal())
}

/// `None` for single-tile moves without colours.
fn rules(puzzle: &Puzzle) -> Option<String> {
    let colours = puzzle.colours().map(|colours| format!(" with colours {colours}"));
    (!puzzle.is_plain())
        .then(|| format!("metric {}{}", puzzle.metric(), colours.unwrap_or_default()))
}

fn label() -> Label {
    Label::new(FileKind::Checkpoint, Shape::new(2, 2).expect("the smallest shape"), 0)
}

impl Checkpoint {
    /// Opens the checkpoint of these puzzles, or starts one if there is no such file.
    /// A symbolic link stands for its target.
    pub fn open(path: &Path, puzzles: &[Puzzle]) -> Result<Checkpoint, CheckpointError> {
        let mut hasher = XxHash3_64::new();
        puzzles.iter().for_each(|puzzle| hasher.write((key(puzzle) + "\n").as_bytes()));
        let input = hasher.finish();
        let rules = Vec::from_iter(BTreeSet::from_iter(puzzles.iter().filter_map(rules)));
        let rules = (!rules.is_empty()).then(|| rules.join(" and "));
        let path = &files::behind_links(path);
        let lock = Checkpoint::lock(path)?;
        let contents = match Blob::open(path) {
            Err(TableError::Io { source, .. }) if source.kind() == ErrorKind::NotFound => {
                StoredBatch { input, rules: rules.clone(), boards: BTreeMap::new() }
            }
            opened => {
                let blob = opened?;
                let contents =
                    serde_json::from_slice(blob.body()).ok().filter(|_| blob.label == label());
                contents.ok_or(Damage::Contents).map_err(TableError::damaged(path))?
            }
        };
        if contents.rules != rules {
            let named =
                |rules: Option<String>| rules.unwrap_or("metric stm without colours".into());
            let (stored, wanted) = (named(contents.rules), named(rules));
            return Err(CheckpointError::OtherRules { path: path.to_owned(), stored, wanted });
        }
        if contents.input != input {
            return Err(CheckpointError::OtherInput { path: path.to_owned() });
        }
        let mut was_finished = true;
        for puzzle in puzzles {
            let state = contents.boards.get(&key(puzzle)).map(|stored| stored.restore(puzzle));
            let state = state.map(|it| it.ok_or(Damage::Contents)).transpose();
            let state = state.map_err(TableError::damaged(path))?;
            was_finished &= !puzzle.is_solvable()
                || state.is_some_and(|it| it.is_proved() || it.timed_out.is_some());
        }
        let mut pending = Pending {
            contents,
            saved: Instant::now(),
            cost: Duration::ZERO,
            has_news: false,
            missing: None,
        };
        if was_finished {
            // A new run over a finished batch gives its unproved boards more time.
            pending.contents.boards.values_mut().for_each(|stored| stored.timed_out = None);
        }
        let checkpoint = Checkpoint { path: path.to_owned(), pending: Mutex::new(pending), lock };
        // A path that cannot be written should fail now, not after the first ten seconds of work.
        checkpoint.save()?;
        Ok(checkpoint)
    }

    /// A process that was killed a moment ago may still be letting go of the lock.
    fn lock(path: &Path) -> Result<FileLock, CheckpointError> {
        for _ in 0..100 {
            if let Some(lock) = FileLock::try_take(&files::with_suffix(path, LOCK_SUFFIX))
                .map_err(TableError::io(path))?
            {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                partial::remove_abandoned(&path.with_file_name("."), |it| it == name);
                return Ok(lock);
            }
            sleep(Duration::from_millis(20));
        }
        Err(CheckpointError::InUse { path: path.to_owned() })
    }

    /// The safeguards that the file's file system has been found to lack.
    pub fn missing_safeguards(&self) -> Vec<MissingSafeguard> {
        self.lock.missing.into_iter().chain(self.pending().missing).collect()
    }

    /// Writes the file now.
    pub fn save(&self) -> Result<(), CheckpointError> {
        let mut pending = self.pending();
        let started = Instant::now();
        let body =
            serde_json::to_vec(&pending.contents).expect("the contents have only string keys");
        pending.missing = Draft::with_body(label(), &body)?.seal().write(&self.path)?;
        (pending.saved, pending.cost, pending.has_news) =
            (Instant::now(), started.elapsed(), false);
        Ok(())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::solver) fn state_of(&self, puzzle: &Puzzle) -> Option<SearchState> {
        self.pending().contents.boards.get(&key(puzzle))?.restore(puzzle)
    }

    pub(super) fn note(&self, puzzle: &Puzzle, search: &SearchState) {
        let mut pending = self.pending();
        pending.has_news |= search.best.is_some();
        pending.contents.boards.insert(key(puzzle), StoredBoard::of(search));
    }

    /// News is saved as soon as that takes only a small share of the time since the last save.
    pub(in crate::solver) fn is_due(&self) -> bool {
        let pending = self.pending();
        let gap = if pending.has_news { 20 * pending.cost } else { SAVE_EVERY };
        pending.saved.elapsed() >= gap.clamp(LEAST_GAP, SAVE_EVERY)
    }

    pub(in crate::solver) fn inconsistent(&self) -> CheckpointError {
        TableError::damaged(&self.path)(Damage::Contents).into()
    }
}
