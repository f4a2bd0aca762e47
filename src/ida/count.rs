//! The record of one iteration, for those who study a search.

use std::time::Duration;

use super::kernel::Effort;
use crate::board::Length;

/// What one iteration of IDA* took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IterationCount {
    /// The most that a path's length and its estimate could add up to.
    pub bound: Length,
    /// The nodes whose children were generated.
    pub expanded: u64,
    /// Those children, with the ones that were cut at once.
    pub generated: u64,
    /// Its search time.
    pub time: Duration,
    /// Whether it ran to its end. One that finds a solution or meets a limit does not.
    pub complete: bool,
}

impl IterationCount {
    pub(crate) fn unfinished(bound: Length, effort: Effort, time: Duration) -> IterationCount {
        let Effort { expanded, generated } = effort;
        IterationCount { bound, expanded, generated, time, complete: false }
    }
}
