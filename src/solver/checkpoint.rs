//! Saving the standing of every board of a batch, so that a killed run can go on.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::standing::{Setting, Standing};
use super::toolkit::automaton_depths;
use crate::board::{Length, Puzzle, Shape};
use crate::heuristic::Additive;
use crate::ida::Automaton;
use crate::pdb::{Blob, Damage, Draft, Kind, Label, TableError};
use crate::sys::{FileLock, LOCK_SUFFIX, PARTIAL_SUFFIX, with_suffix};

const SAVE_EVERY: Duration = Duration::from_secs(10);
/// A solution is saved at once, or else when the last save is this old.
const LEAST_GAP: Duration = Duration::from_millis(200);

/// Why a checkpoint cannot be used. The file is left as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum CheckpointError {
    #[error("checkpoint {0}")]
    File(#[from] TableError),
    #[error("checkpoint {} belongs to other boards or another goal", path.display())]
    #[non_exhaustive]
    OtherInput { path: PathBuf },
    #[error("checkpoint {} is in use by another process", path.display())]
    #[non_exhaustive]
    InUse { path: PathBuf },
}

#[derive(Debug, Serialize, Deserialize)]
struct Contents {
    /// A hash of all boards and goals, in order.
    input: u64,
    /// By [`key`].
    boards: BTreeMap<String, Standing>,
}

#[derive(Debug)]
struct State {
    contents: Contents,
    saved: Instant,
    /// How long the last save took.
    cost: Duration,
    /// Whether a solution has been noted since.
    has_news: bool,
}

/// A file that holds a batch's finished boards, and the search of the unfinished ones.
///
/// It is written whole or not at all: every 10 seconds, on cancelling, and as boards finish.
#[derive(Debug)]
pub struct Checkpoint {
    path: PathBuf,
    state: Mutex<State>,
    _lock: FileLock,
}

fn key(puzzle: &Puzzle) -> String {
    format!("{} to {}", puzzle.start(), puzzle.goal())
}

fn label() -> Label {
    Label::new(Kind::Checkpoint, Shape::new(2, 2).expect("the smallest shape"), 0)
}

impl Checkpoint {
    /// Opens the checkpoint of these puzzles, or starts one if there is no such file.
    pub fn open(path: &Path, puzzles: &[Puzzle]) -> Result<Checkpoint, CheckpointError> {
        let mut hasher = XxHash3_64::new();
        puzzles.iter().for_each(|puzzle| hasher.write((key(puzzle) + "\n").as_bytes()));
        let input = hasher.finish();
        let lock = Checkpoint::lock(path)?;
        let contents = match Blob::open(path) {
            Err(TableError::Io { source, .. }) if source.kind() == ErrorKind::NotFound => {
                Contents { input, boards: BTreeMap::new() }
            }
            opened => {
                let blob = opened?;
                let contents =
                    serde_json::from_slice(blob.body()).ok().filter(|_| blob.label == label());
                contents.ok_or(Damage::Contents).map_err(TableError::damaged(path))?
            }
        };
        if contents.input != input {
            return Err(CheckpointError::OtherInput { path: path.to_owned() });
        }
        let has_ended = |puzzle: &Puzzle| {
            contents
                .boards
                .get(&key(puzzle))
                .is_some_and(|it| it.is_proved() || it.timed_out.is_some())
        };
        let was_finished = puzzles.iter().filter(|puzzle| puzzle.is_solvable()).all(has_ended);
        let mut state =
            State { contents, saved: Instant::now(), cost: Duration::ZERO, has_news: false };
        if was_finished {
            // A new run over a finished batch gives its unproved boards more time.
            state.contents.boards.values_mut().for_each(|standing| standing.timed_out = None);
        }
        let checkpoint =
            Checkpoint { path: path.to_owned(), state: Mutex::new(state), _lock: lock };
        if !puzzles
            .iter()
            .all(|puzzle| checkpoint.standing_of(puzzle).is_none_or(|it| it.fits(puzzle)))
        {
            return Err(checkpoint.inconsistent());
        }
        // A path that cannot be written should fail now, not after the first ten seconds of work.
        if !path.exists() {
            checkpoint.save()?;
        }
        Ok(checkpoint)
    }

    /// A process that was killed a moment ago may still be letting go of the lock.
    fn lock(path: &Path) -> Result<FileLock, CheckpointError> {
        for _ in 0..100 {
            if let Some(lock) =
                FileLock::try_take(&with_suffix(path, LOCK_SUFFIX)).map_err(TableError::io(path))?
            {
                let _ = std::fs::remove_file(with_suffix(path, PARTIAL_SUFFIX));
                return Ok(lock);
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Err(CheckpointError::InUse { path: path.to_owned() })
    }

    /// Writes the file now.
    pub fn save(&self) -> Result<(), CheckpointError> {
        let mut state = self.state();
        let started = Instant::now();
        let body = serde_json::to_vec(&state.contents).expect("the contents have only string keys");
        Draft::with_body(label(), &body)?.seal()?.write(&self.path)?;
        (state.saved, state.cost, state.has_news) = (Instant::now(), started.elapsed(), false);
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn standing_of(&self, puzzle: &Puzzle) -> Option<Standing> {
        self.state().contents.boards.get(&key(puzzle)).cloned()
    }

    pub(super) fn note(&self, puzzle: &Puzzle, standing: Standing) {
        let mut state = self.state();
        state.has_news |= standing.best.is_some();
        state.contents.boards.insert(key(puzzle), standing);
    }

    /// News is saved as soon as that takes only a small share of the time since the last save.
    pub(super) fn is_due(&self) -> bool {
        let state = self.state();
        let gap = if state.has_news { 20 * state.cost } else { SAVE_EVERY };
        state.saved.elapsed() >= gap.clamp(LEAST_GAP, SAVE_EVERY)
    }

    pub(super) fn inconsistent(&self) -> CheckpointError {
        TableError::damaged(&self.path)(Damage::Contents).into()
    }
}

impl Standing {
    /// Whether it could have come from a search of `puzzle`.
    fn fits(&self, puzzle: &Puzzle) -> bool {
        const LONGEST: u32 = 1 << 24;
        let has_parity =
            |length: Length| length.0 < LONGEST && length.0 % 2 == puzzle.manhattan().0 % 2;
        let setting_fits = |setting: &Setting| {
            let (shape, home) = (puzzle.shape(), setting.orient(puzzle).goal().blank());
            Automaton::label(shape, setting.automaton_depth).is_possible()
                && setting.automaton_depth <= automaton_depths(shape)[1]
                && Additive::fits_a_node(&setting.partitions)
                && setting.partitions.iter().all(|partition| partition.is_sound(shape, home))
        };
        has_parity(self.lower_bound)
            && self.expanded < u64::MAX / 2
            && self.time.as_secs() < u64::MAX / 2
            && self.best.as_ref().is_none_or(|best| puzzle.is_solved_by(&best.0))
            && self.best_length().is_none_or(|best| best >= self.lower_bound)
            && self.setting.as_ref().is_none_or(setting_fits)
            && self.iteration.as_ref().is_none_or(|it| {
                has_parity(it.bound) && it.expanded <= self.expanded && self.setting.is_some()
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Goal;

    #[test]
    fn an_automaton_that_no_search_uses_is_refused_and_not_built() {
        let puzzle =
            Puzzle::new("1 2 3 4/5 6 7 8/9 10 0 11".parse().unwrap(), &Goal::Last).unwrap();
        let with_depth = |automaton_depth| {
            let partitions = serde_json::from_str("[[3]]").unwrap();
            let setting = Some(Setting { reversed: false, partitions, automaton_depth });
            Standing { lower_bound: Length(1), setting, ..Standing::default() }
        };
        assert!(with_depth(10).fits(&puzzle) && !with_depth(20).fits(&puzzle));
    }
}
