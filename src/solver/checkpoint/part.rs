//! A share of one iteration in a file of its own, to be searched anywhere.
//!
//! Every part of a split has the same *origin*: the board, all that was known about it, and the
//! setting. The split's identity is a hash of that and of all shares. So a set of parts whose shares
//! hash to the identity that each of them states is exactly the set that was cut.
//!
//! The stored structs are frozen, as those of `stored.rs` are.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use twox_hash::XxHash3_64;

use super::disk::{self, OwnFile, inconsistent};
use super::key::{key, puzzle_of};
use super::status::{IterationStatus, PartStatus, ProofStatus};
use super::stored::{StoredBoard, StoredOptions, is_possible_length};
use crate::board::{Length, Move, Puzzle};
use crate::container::{FileKind, TableError};
use crate::search::ida::{Effort, Iteration, Share, Unit};
use crate::solver::engine::Setting;
use crate::solver::error::CheckpointError;
use crate::solver::options::Options;
use crate::solver::state::SearchState;
use crate::sys::files;

const EXTENSION: &str = "part";

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredPart {
    pub split: u64,
    pub number: usize,
    /// A [`StoredOrigin`]. It stays text, so that its hash outlasts every save.
    pub origin: Box<RawValue>,
    pub share: StoredShare,
    pub progress: StoredProgress,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredOrigin {
    board: String,
    parts: usize,
    bound: Length,
    /// The checksum of the setting's files.
    tables: u64,
    /// It tells two splits of one checkpoint apart.
    nonce: u64,
    options: StoredOptions,
    /// It has the setting, and no iteration.
    state: StoredBoard,
}

/// What a part was given.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredShare {
    units: Vec<Unit>,
    /// Its even share of the iteration's work before the split, so that all parts add up to the whole.
    pub credit: Effort,
    /// With that credit.
    pub predicted: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredProgress {
    pub units: Vec<Unit>,
    pub effort: Effort,
    /// From the start to the goal, whichever way the search ran.
    pub solution: Option<Unit>,
    pub time: Duration,
}

/// What all parts of a split have in common.
#[derive(Debug)]
pub(crate) struct Origin {
    pub puzzle: Puzzle,
    pub parts: usize,
    pub bound: Length,
    pub tables: u64,
    pub options: Options,
    /// It has a setting, and no open iteration.
    pub state: SearchState,
}

pub(super) fn split_identity<'s>(
    origin: &RawValue,
    shares: impl IntoIterator<Item = &'s StoredShare>,
) -> u64 {
    let mut hasher = XxHash3_64::new();
    hasher.write(origin.get().as_bytes());
    for share in shares {
        hasher.write(&serde_json::to_vec(share).expect("it is a plain struct"));
    }
    hasher.finish()
}

impl Origin {
    /// Fails if the folder has parts, whose work new ones would destroy or be mixed with.
    pub fn check_folder(folder: &Path) -> Result<(), CheckpointError> {
        let files = files::list(folder).map_err(TableError::io(folder))?;
        match files.iter().any(|path| path.extension().is_some_and(|it| it == EXTENSION)) {
            true => Err(CheckpointError::HasParts { folder: folder.to_owned() }),
            false => Ok(()),
        }
    }

    /// Writes a part for each share. `earlier` is the iteration's work so far, and a `solution`
    /// that has turned up in it goes to the first part.
    pub fn write_parts(
        &self,
        shares: Vec<Share>,
        earlier: Effort,
        mut solution: Option<Vec<Move>>,
        folder: &Path,
    ) -> Result<Vec<PathBuf>, CheckpointError> {
        let origin = StoredOrigin {
            board: key(&self.puzzle),
            parts: self.parts,
            bound: self.bound,
            tables: self.tables,
            nonce: fastrand::u64(..),
            options: StoredOptions::of(&self.options),
            state: StoredBoard::of(&self.state),
        };
        let origin = to_raw_value(&origin).expect("it is a plain struct");
        let stored = |(Share { units, weight }, number): (Share, u64)| {
            let of = |all: u64| (all + number) / self.parts as u64;
            let credit =
                Effort { expanded: of(earlier.expanded), generated: of(earlier.generated) };
            StoredShare { units, credit, predicted: credit.expanded.saturating_add(weight as u64) }
        };
        let shares: Vec<StoredShare> = shares.into_iter().zip(0..).map(stored).collect();
        let split = split_identity(&origin, &shares);
        files::make_folder(folder).map_err(TableError::io(folder))?;
        let mut paths = Vec::new();
        for (number, share) in shares.into_iter().enumerate() {
            let progress = StoredProgress { solution: solution.take().map(Unit), ..share.start() };
            let part = StoredPart { split, number, origin: origin.clone(), share, progress };
            let path = folder.join(format!("{number}.{EXTENSION}"));
            if let Err(error) = disk::write(&path, FileKind::Part, &part) {
                // Half a split is of no use, and would stand in the way of the next.
                paths.iter().for_each(|path| drop(files::remove(path)));
                return Err(error);
            }
            paths.push(path);
        }
        Ok(paths)
    }

    pub fn setting(&self) -> &Setting {
        self.state.setting.as_ref().expect("an origin has a setting")
    }
}

impl StoredShare {
    fn start(&self) -> StoredProgress {
        let (units, effort) = (self.units.clone(), self.credit);
        StoredProgress { units, effort, solution: None, time: Duration::ZERO }
    }
}

impl StoredPart {
    pub fn read(path: &Path) -> Result<(StoredPart, Origin), CheckpointError> {
        let part: StoredPart = disk::read(path, FileKind::Part)?;
        let origin = part.checked_origin().ok_or_else(|| inconsistent(path))?;
        Ok((part, origin))
    }

    /// None unless a split and its runs could have left this part.
    fn checked_origin(&self) -> Option<Origin> {
        let StoredOrigin { board, parts, bound, tables, options, state, .. } =
            serde_json::from_str(self.origin.get()).ok()?;
        let puzzle = puzzle_of(&board).filter(Puzzle::is_solvable)?;
        let (state, options) = (state.restore(&puzzle)?, options.restore()?);
        let (credit, StoredProgress { effort, solution, time, .. }) =
            (self.share.credit, &self.progress);
        // All parts together must leave room in a count.
        let most = u64::MAX / 16 / parts.max(1) as u64;
        let solves = |moves: &Unit| {
            let possible = state.lower_bound()..=bound;
            puzzle.is_solved_by(moves) && possible.contains(&state.length_of(moves))
        };
        let is_sound = self.number < parts
            && state.setting.is_some()
            && state.open.is_none()
            && is_possible_length(bound, &puzzle)
            && bound >= state.lower_bound()
            && !state.is_solved_within(bound)
            && (credit.expanded..most).contains(&effort.expanded)
            && (credit.generated..most).contains(&effort.generated)
            && time.as_secs() < most
            && solution.as_ref().is_none_or(solves);
        is_sound.then_some(Origin { puzzle, parts, bound, tables, options, state })
    }

    pub fn status(&self, origin: &Origin) -> ProofStatus {
        let (Origin { puzzle, parts, bound, state, .. }, progress) = (origin, &self.progress);
        let is_complete = progress.units.is_empty() || progress.solution.is_some();
        let (expanded, predicted) = (progress.effort.expanded, self.share.predicted);
        let pace = match expanded - self.share.credit.expanded {
            0 => (state.expanded, state.time),
            own => (own, progress.time),
        };
        let iteration = match is_complete {
            true => IterationStatus { bound: *bound, share_done: 1.0, seconds_left: Some(0.0) },
            false => IterationStatus::new(*bound, expanded, predicted as f64, pace),
        };
        let mut state = state.clone();
        progress.solution.iter().for_each(|moves| state.offer(moves.to_vec()));
        let part = PartStatus {
            number: self.number,
            parts: *parts,
            is_complete,
            has_solution: progress.solution.is_some(),
            predicted_expansions: predicted,
        };
        ProofStatus {
            expanded,
            iteration: Some(iteration),
            part: Some(part),
            ..ProofStatus::of(puzzle, &state)
        }
    }
}

/// One of the files that [`Solver::split`](crate::Solver::split) has cut an iteration into, opened
/// for [`Solver::run_part`](crate::Solver::run_part).
#[derive(Debug)]
pub struct Part {
    /// None for a second search, which is not saved.
    file: Option<OwnFile>,
    path: PathBuf,
    stored: StoredPart,
    pub(crate) origin: Origin,
}

impl Part {
    /// Whether the file is a part, and not a checkpoint.
    pub fn is_at(path: &Path) -> bool {
        disk::is_part(path)
    }

    /// Opens a part to go on with it. No other process can do so meanwhile.
    pub fn open(path: &Path) -> Result<Part, CheckpointError> {
        let file = OwnFile::take(path, FileKind::Part)?;
        let (stored, origin) = StoredPart::read(&file.path)?;
        Ok(Part { file: Some(file), path: path.to_owned(), stored, origin })
    }

    /// The part as it was cut, to search it once more. Its file is not changed.
    pub fn afresh(path: &Path) -> Result<Part, CheckpointError> {
        let (mut stored, origin) = StoredPart::read(path)?;
        stored.progress = stored.share.start();
        Ok(Part { file: None, path: path.to_owned(), stored, origin })
    }

    /// How far it has come.
    pub fn status(&self) -> ProofStatus {
        self.stored.status(&self.origin)
    }

    /// What is left of it, and its likely size in all.
    pub(crate) fn open_iteration(&self) -> Option<(Iteration, f64)> {
        let StoredProgress { units, effort, solution, .. } = &self.stored.progress;
        let iteration = Iteration::resumed(self.origin.bound, units.clone(), *effort);
        Some((iteration.filter(|_| solution.is_none())?, self.stored.share.predicted as f64))
    }

    pub(crate) fn note(
        &mut self,
        iteration: &Iteration,
        solution: Option<Vec<Move>>,
        more: Duration,
    ) {
        let (units, time) = (iteration.units().to_vec(), self.stored.progress.time + more);
        let (effort, solution) = (iteration.effort, solution.map(Unit));
        self.stored.progress = StoredProgress { units, effort, solution, time };
    }

    pub(crate) fn save(&self) -> Result<(), CheckpointError> {
        self.file.iter().try_for_each(|file| file.write(&self.stored).map(drop))
    }

    pub(crate) fn inconsistent(&self) -> CheckpointError {
        inconsistent(&self.path)
    }
}
