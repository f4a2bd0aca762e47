//! Seeking shorter solutions without the kernel's tables.

use std::sync::{Mutex, PoisonError};

use super::context::{Context, REPORT_EVERY, Solving};
use crate::approx::{self, BeamResources, BestSoFar};
use crate::board::{Move, Puzzle};
use crate::pdb::{Job, Quads};
use crate::solver::control::{Event, Progress, Stage};
use crate::solver::state::SearchState;
use crate::sys::{ByteSize, Instant, Stop};

/// Beams take no more than this and so much for each thread. Past that, more of them do as well as
/// wider ones.
const BASE_MEMORY: u64 = 256 << 20;
const MEMORY_A_THREAD: u64 = 64 << 20;

impl Solving<'_> {
    pub fn find_any_solution(&mut self, stop: &Stop) {
        if let Some(moves) = approx::quick(self.puzzle, stop) {
            // Each move was chosen at a node.
            self.state.expanded += moves.len() as u64;
            self.state.offer(moves);
        }
    }

    /// Searches until `stop`, or until the best solution meets the lower bound.
    pub fn seek_shorter(&mut self, stop: Stop) {
        self.seek_shorter_by(stop, approx::improve);
    }

    /// Runs a search that takes the best solution so far, and keeps the listener and the checkpoint up
    /// to date.
    pub fn seek_shorter_by(
        &mut self,
        stop: Stop,
        search: fn(&Puzzle, BeamResources<'_>, &BestSoFar<'_>) -> u64,
    ) {
        if self.state.best.is_none() {
            self.find_any_solution(&stop);
        }
        let Some(first) =
            self.state.best.clone().filter(|_| !self.state.is_proved() && !stop.is_due())
        else {
            return;
        };
        let (Context { workers, cache, options, control, .. }, puzzle) =
            (self.context, self.puzzle);
        // They take a few milliseconds to build, and then serve every later board.
        let label = Quads::label(approx::scoring_frame(puzzle.shape()));
        let load = |job: &Job<'_>| cache.store.load_one::<Quads>(label, job);
        let tables = self.context.table_work(options.isa(), &Stop::default(), load);
        let Ok(tables) = tables.inspect_err(|error| control.tell(Event::DoingWithout(error)))
        else {
            return;
        };
        let (before, start, saver) = (self.progress(Stage::Improving), Instant::now(), self.saver);
        let state = Mutex::new(self.snapshot());
        let locked = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let report = |state: &mut SearchState| {
            state.time = before.time + start.elapsed();
            let ((_, best, costs), time) = (state.standing(), state.time);
            control.tell(Event::Progress(Progress { best, costs, time, ..before }));
        };
        let improved = |moves: &[Move]| {
            let mut state = locked();
            state.offer(moves.to_vec());
            report(&mut state);
            // A failure shows again before the answer is given.
            let _ = saver.check_tables().and_then(|()| {
                saver.note(&state);
                saver.save_if_due(|| state.clone())
            });
        };
        let record = BestSoFar::new(first, puzzle, self.state.lower_bound(), &improved);
        let useful = ByteSize(BASE_MEMORY + MEMORY_A_THREAD * workers.threads_at_once() as u64);
        let memory = cache.store.limits().memory.min(useful);
        let resources = BeamResources { tables: &tables, memory, isa: options.isa(), stop: &stop };
        let search = || search(puzzle, resources, &record);
        self.state.expanded += workers.run_watched(search, REPORT_EVERY, || report(&mut locked()));
        self.state.offer(record.moves());
    }
}
