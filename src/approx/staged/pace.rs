//! Choosing the beam's width as a pass goes, so that it ends in time.

use super::beam::Beam;
use crate::approx::work::WorkMeter;
use crate::sys::{Cancel, Stop};

/// The clock is read about once in this many expansions.
const POLL_INTERVAL: u64 = 256;
/// A narrower beam loses its way so often that it is no faster.
pub(super) const NARROWEST: usize = 4;
/// The tour may have this many tokens for each place in the widest beam, which bounds its memory.
const TOKENS_PER_NODE: usize = 32;
const TOKENS_ALWAYS_ALLOWED: usize = 1 << 17;
/// Until so many expansions, start-up costs hide the true rate.
const WARM_UP: u64 = 4096;

/// What a pass may spend.
#[derive(Clone, Debug)]
pub(super) struct PassBudget {
    pub stop: Stop,
    /// Thrown when no shorter solution is wanted.
    pub settled: Cancel,
    /// The width to begin with, and to keep if there is no deadline.
    pub width: usize,
    pub widest: usize,
    /// How many times the beam is likely to advance.
    pub expected_steps: usize,
}

/// The budget has run out.
pub(super) struct OutOfTime;

pub(super) struct Pace {
    budget: PassBudget,
    work: WorkMeter,
    next_poll: u64,
}

impl Pace {
    pub fn new(budget: PassBudget) -> Pace {
        Pace { budget, work: WorkMeter::new(u64::MAX), next_poll: 0 }
    }

    /// The width for the beam's next step.
    pub fn width(&mut self, beam: &Beam) -> Result<usize, OutOfTime> {
        let PassBudget { stop, settled, width, widest, expected_steps } = &mut self.budget;
        if beam.expanded >= self.next_poll {
            self.next_poll = beam.expanded + POLL_INTERVAL;
            if stop.is_due() || settled.is_cancelled() {
                return Err(OutOfTime);
            }
            if stop.deadline.is_some() && beam.expanded > WARM_UP {
                self.work.expanded = beam.expanded;
                // The margin keeps time in hand for a pass that runs longer than expected.
                let margin = *expected_steps / 16 + 16;
                let steps = expected_steps.saturating_sub(beam.steps) + margin;
                let affordable = self.work.left(stop) / steps as u64;
                *width = (affordable as usize).max(NARROWEST).min(*widest);
            }
        }
        let is_overgrown = beam.tour_len() > TOKENS_ALWAYS_ALLOWED + TOKENS_PER_NODE * *widest;
        Ok(if is_overgrown { width.div_ceil(4) } else { *width })
    }
}
