//! Seeking shorter solutions without the kernel's tables.

use std::sync::{Mutex, PoisonError};

use super::context::{Context, REPORT_EVERY, Solving};
use super::control::{Event, Progress, Stage};
use super::state::SearchState;
use crate::approx::{self, BestSoFar, Means};
use crate::board::{Move, Puzzle};
use crate::sys::{ByteSize, Instant, Stop};

/// Beams take no more than this and so much for each thread. Past that, more of them do as well as
/// wider ones.
const BASE_MEMORY: u64 = 256 << 20;
const MEMORY_A_THREAD: u64 = 64 << 20;

pub(super) fn find_any_solution(solving: &mut Solving<'_>, stop: &Stop) {
    if let Some(moves) = approx::quick(solving.puzzle, stop) {
        // Each move was chosen at a node.
        solving.state.expanded += moves.len() as u64;
        solving.state.offer(moves);
    }
}

/// Searches until `stop`, or until the best solution meets the lower bound.
pub(super) fn seek_shorter(solving: &mut Solving<'_>, stop: Stop) {
    run_watched(solving, stop, approx::improve);
}

/// Runs a search that takes the best solution so far, and keeps the listener and the checkpoint up
/// to date.
pub(super) fn run_watched(
    solving: &mut Solving<'_>,
    stop: Stop,
    search: fn(&Puzzle, Means<'_>, &BestSoFar<'_>) -> u64,
) {
    if solving.state.best.is_none() {
        find_any_solution(solving, &stop);
    }
    let Some(first) =
        solving.state.best.clone().filter(|_| !solving.state.is_proved() && !stop.is_due())
    else {
        return;
    };
    let (Context { workers, cache, options, control, .. }, puzzle) =
        (solving.context, solving.puzzle);
    let tables = workers.run(|| cache.scoring_quads(puzzle.shape()));
    let Ok(tables) = tables.inspect_err(|error| control.tell(Event::DoingWithout(error))) else {
        return;
    };
    let (before, start, saver) =
        (solving.progress(Stage::Improving), Instant::now(), solving.saver);
    let state = Mutex::new(solving.snapshot());
    let locked = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let report = |state: &mut SearchState| {
        state.time = before.time + start.elapsed();
        let (best, time) = (state.best_length(), state.time);
        control.tell(Event::Progress(Progress { best, time, ..before }));
    };
    let improved = |moves: &[Move]| {
        let mut state = locked();
        state.offer(moves.to_vec());
        report(&mut state);
        saver.note(&state);
        // A failure shows at the save that follows the search.
        let _ = saver.save_if_due(|| state.clone());
    };
    let record = BestSoFar::new(first, puzzle.metric(), before.lower_bound, &improved);
    let useful = ByteSize(BASE_MEMORY + MEMORY_A_THREAD * workers.threads_at_once() as u64);
    let memory = cache.store.limits().memory.min(useful);
    let means = Means { tables: &tables, memory, isa: options.isa(), stop: &stop };
    let search = || search(puzzle, means, &record);
    solving.state.expanded += workers.run_watched(search, REPORT_EVERY, || report(&mut locked()));
    solving.state.offer(record.moves());
}
