//! Generated nodes, and the record of each iteration.

use std::time::Duration;

use super::options::Heuristic;
use crate::board::Length;
use crate::ida::{Effort, IterationCount};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Counters {
    /// The work of the searches that count their children. Beams and samples do not.
    pub counted: Effort,
    pub iterations: Vec<IterationCount>,
    /// That of the last informed search.
    pub heuristic: Option<Heuristic>,
}

impl Counters {
    /// A node whose children nobody counted was at least generated itself.
    pub fn generated(&self, expanded: u64) -> u64 {
        self.counted.generated + expanded.saturating_sub(self.counted.expanded)
    }

    /// Records `more` work on an iteration over tables, which had `done` so much before.
    pub fn extend_iteration(
        &mut self,
        bound: Length,
        mut done: Effort,
        more: Effort,
        time: Duration,
    ) {
        let goes_on = |last: &mut IterationCount| done.expanded > 0 && last.bound == bound;
        let earlier = self.iterations.pop_if(goes_on).map_or(Duration::ZERO, |last| last.time);
        done += more;
        self.iterations.push(IterationCount::unfinished(bound, done, earlier.saturating_add(time)));
    }

    pub fn complete_iteration(&mut self, bound: Length) {
        if let Some(last) = self.iterations.last_mut().filter(|last| last.bound == bound) {
            last.complete = true;
        }
    }
}
