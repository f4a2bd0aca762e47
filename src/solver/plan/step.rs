//! What a plan can ask for.

use std::time::Duration;

use crate::board::Length;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// Rule this bound out, or find a solution within it. It may take about `expected` expansions.
    Iterate { bound: Length, expected: f64, quota: Quota },
    /// Estimate the size of an iteration.
    Sample(Length),
    /// Seek a shorter solution among about `width` nodes of each depth.
    Beam { width: usize },
    /// Seek a shorter solution without the proof's tables, for this long.
    Shorten(Duration),
    /// See whether walking distance pays on an iteration of about `work` expansions.
    AddWalking { bound: Length, work: f64 },
    /// Choose partitions and a direction for an iteration of about `work` expansions.
    Tune { bound: Length, work: f64 },
}

impl Step {
    /// The same step under a further quota, if it is an iteration.
    pub fn iterating_within(self, Quota { time, expansions }: Quota) -> Option<Step> {
        let Step::Iterate { bound, expected, quota } = self else { return None };
        let quota =
            Quota { time: time.min(quota.time), expansions: expansions.min(quota.expansions) };
        Some(Step::Iterate { bound, expected, quota })
    }
}

/// When an iteration is paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quota {
    pub time: Duration,
    pub expansions: u64,
}

impl Quota {
    pub const ALL: Quota = Quota { time: Duration::MAX, expansions: u64::MAX };

    pub fn of_time(time: Duration) -> Quota {
        Quota { time, ..Quota::ALL }
    }

    pub fn of_expansions(expansions: u64) -> Quota {
        Quota { expansions, ..Quota::ALL }
    }
}
