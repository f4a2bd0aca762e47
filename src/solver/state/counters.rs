//! Generated nodes, and the record of each iteration.

use std::time::Duration;

use crate::search::ida::{Effort, Iteration, IterationCount};
use crate::solver::options::Heuristic;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Counters {
    /// The work of the searches that count their children. Beams and samples do not.
    pub counted: Effort,
    pub iterations: Vec<IterationCount>,
    /// The time that threads have spent in iterations during this run, summed.
    pub busy: Duration,
    /// That of the last informed search.
    pub heuristic: Option<Heuristic>,
}

impl Counters {
    /// A node whose children nobody counted was at least generated itself.
    pub fn generated(&self, expanded: u64) -> u64 {
        self.counted.generated + expanded.saturating_sub(self.counted.expanded)
    }

    /// Brings the record of an iteration up to date, after `time` more of it.
    pub fn record(&mut self, iteration: &Iteration, is_new: bool, time: Duration, complete: bool) {
        let (bound, Effort { expanded, generated }) = (iteration.bound(), iteration.effort);
        let earlier =
            self.iterations.pop_if(|last| !is_new && last.bound >= bound && !last.complete);
        let time = time.saturating_add(earlier.map_or(Duration::ZERO, |last| last.time));
        self.iterations.push(IterationCount { bound, expanded, generated, time, complete });
    }
}
