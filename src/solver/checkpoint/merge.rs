//! Putting the parts of a split together again.
//!
//! This is where a false proof could enter. So a bound is ruled out only by the same rule as in a
//! single run, that no unit is left, and only once the parts are known to be all of one split.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk::{OwnFile, inconsistent};
use super::file::Checkpoint;
use super::key::key;
use super::part::{Origin, StoredPart, split_identity};
use super::status::ProofStatus;
use super::stored::{StoredBatch, StoredBoard, StoredOptions};
use crate::container::FileKind;
use crate::search::ida::{Aim, Effort, Iteration, TaskResult};
use crate::solver::error::CheckpointError;
use crate::solver::state::{OpenIteration, SearchState};

impl Checkpoint {
    /// Writes the checkpoint that all parts of one split add up to, and returns where its board
    /// stands. What they have left undone stays open. If `output` is a checkpoint of the board
    /// already, it keeps all that it knows.
    pub fn merge(parts: &[PathBuf], output: &Path) -> Result<ProofStatus, CheckpointError> {
        let (parts, Origin { puzzle, bound, options, mut state, .. }) = read_split(parts)?;
        let (mut all, mut own, mut expected) = (TaskResult::default(), Effort::default(), 0.0);
        for StoredPart { share, progress, .. } in parts {
            let (effort, credit) = (progress.effort, share.credit);
            own.expanded += effort.expanded - credit.expanded;
            own.generated += effort.generated - credit.generated;
            let is_done = progress.units.is_empty();
            expected += effort.expanded.max(if is_done { 0 } else { share.predicted }) as f64;
            let solutions = Vec::from_iter(progress.solution);
            all.absorb(TaskResult { effort, solutions, left: progress.units, busy: progress.time });
        }
        let (mut iteration, time) = (Iteration::new(bound, Aim::Any), all.busy);
        iteration.take_in(all);
        state.count(own);
        take_in(&mut state, iteration, expected, time);

        let file = OwnFile::take(output, FileKind::Checkpoint)?;
        let (fresh, options) = (std::slice::from_ref(&puzzle), StoredOptions::of(&options));
        let mut contents =
            file.read()?.unwrap_or_else(|| StoredBatch { options, ..StoredBatch::of(fresh) });
        if !contents.puzzles().is_some_and(|all| all.iter().any(|it| key(it) == key(&puzzle))) {
            return Err(CheckpointError::OtherInput { path: file.path });
        }
        add_known(&mut state, contents.state_of(&puzzle).ok_or_else(|| inconsistent(output))?);
        let stored = StoredBoard::of(&state);
        // Among other things, this refuses a bound above a solution.
        stored.restore(&puzzle).ok_or(CheckpointError::Contradiction)?;
        contents.boards.insert(key(&puzzle), stored);
        file.write(&contents)?;
        Ok(ProofStatus::of(&puzzle, &state))
    }
}

/// Every part of one split, each once and in order.
fn read_split(paths: &[PathBuf]) -> Result<(Vec<StoredPart>, Origin), CheckpointError> {
    let Some(first_path) = paths.first() else {
        return Err(CheckpointError::MissingParts { first: 0, count: 1, parts: 1 });
    };
    let (first, origin) = StoredPart::read(first_path)?;
    let mut parts = Vec::new();
    for path in paths {
        let (part, _) = StoredPart::read(path)?;
        if part.split != first.split || part.origin.get() != first.origin.get() {
            return Err(CheckpointError::ForeignPart {
                path: path.clone(),
                first: first_path.clone(),
            });
        }
        parts.push((part, path));
    }
    parts.sort_by_key(|(part, _)| part.number);
    if let Some([(part, one), (_, other)]) =
        parts.windows(2).find(|it| it[0].0.number == it[1].0.number)
    {
        let paths = [one.to_path_buf(), other.to_path_buf()];
        return Err(CheckpointError::DoubledPart { number: part.number, paths });
    }
    let parts = Vec::from_iter(parts.into_iter().map(|(part, _)| part));
    if parts.len() != origin.parts {
        let first = parts.iter().zip(0..).take_while(|(part, place)| part.number == *place).count();
        let count = origin.parts - parts.len();
        return Err(CheckpointError::MissingParts { first, count, parts: origin.parts });
    }
    if split_identity(&first.origin, parts.iter().map(|part| &part.share)) != first.split {
        return Err(CheckpointError::Contradiction);
    }
    Ok((parts, origin))
}

/// The iteration's solutions lead from the start to the goal.
fn take_in(state: &mut SearchState, iteration: Iteration, expected: f64, time: Duration) {
    let proved = iteration.unweighted_bound(state.metric);
    state.counters.record(&iteration, false, time, proved.is_some());
    (state.time, state.timed_out) = (state.time + time, None);
    iteration.solutions().iter().for_each(|moves| state.offer(moves.to_vec()));
    match proved {
        Some(proved) => state.rule_out(&iteration, proved),
        None if iteration.solutions().is_empty() => {
            state.open = Some(OpenIteration { iteration, expected })
        }
        None => {}
    }
}

/// Adds what another state of the same board knows. Of two open iterations, the further one stays.
fn add_known(state: &mut SearchState, mut other: SearchState) {
    let how_far = |state: &SearchState| {
        state.open.as_ref().map(|open| (open.iteration.bound(), open.iteration.effort.expanded))
    };
    let learn = |state: &mut SearchState, from: &SearchState| {
        state.prove(from.proved);
        from.best.iter().for_each(|moves| state.offer(moves.clone()));
    };
    let is_ahead = other.lower_bound() > state.lower_bound();
    learn(state, &other);
    learn(&mut other, state);
    if is_ahead && state.open.is_none() || how_far(&other) > how_far(state) {
        *state = other;
    }
}
