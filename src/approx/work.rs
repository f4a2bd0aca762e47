//! How many more expansions a search for shorter solutions may make.

use crate::sys::{Instant, Stop};

/// The expansions for each thread when there is no deadline: a few seconds' worth.
pub(super) const DEFAULT_WORK: u64 = 20_000_000;
/// Expansions a second, until some have been measured.
const ASSUMED_RATE: f64 = 5e6;

pub(super) struct WorkMeter {
    pub expanded: u64,
    /// The expansions that may be made when there is no deadline.
    allowed: u64,
    began: Instant,
}

impl WorkMeter {
    pub fn new(allowed: u64) -> WorkMeter {
        WorkMeter { expanded: 0, allowed, began: Instant::now() }
    }

    /// Those that fit before the deadline at the rate so far, or else those still allowed.
    pub fn left(&self, stop: &Stop) -> u64 {
        let Some(time) = stop.time_left() else {
            return self.allowed.saturating_sub(self.expanded);
        };
        let rate = match self.expanded {
            0 => ASSUMED_RATE,
            expanded => expanded as f64 / self.began.elapsed().as_secs_f64(),
        };
        (rate * time.as_secs_f64()) as u64
    }
}
