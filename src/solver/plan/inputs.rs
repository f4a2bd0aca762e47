//! What a plan goes by, beside the board's state.

use std::time::Duration;

use crate::board::Length;
use crate::solver::engine::Improver;

/// Expansions a second on one thread, on the slow side.
pub(crate) const THREAD_RATE: f64 = 8e6;
/// The share of that rate that is left with walking distance.
const WALKING_PACE: f64 = 0.6;
/// Without a time limit, passes take over from beams at this width.
const BEAM_WIDTH_A_THREAD_PAIR: usize = 4096;

/// What has been measured and done under the present setting.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// The sampled sizes of iterations.
    pub sizes: Vec<(Length, f64)>,
    /// Expansions a second of the last beam.
    pub beam_rate: Option<f64>,
    /// The bound after the last complete iteration. Only a weight puts it above the lower bound.
    pub next_bound: Length,
    /// Whether an open iteration has had its beams, and has only to be finished.
    pub finishes_open: bool,
    /// The work that walking distance was last tried for.
    pub walking_tried_for: f64,
    pub proving_time: Duration,
    /// The number of [`Shorten`](super::Step::Shorten) steps, and the time that they were given.
    pub shortenings: u32,
    pub shortening_time: Duration,
}

/// The machine that a search has, and the techniques that it may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    /// On all machines together.
    pub threads: usize,
    /// Those of this machine, which alone runs beams.
    pub own_threads: usize,
    pub time_left: Option<Duration>,
    pub improver: Improver,
    /// The widest beam that fits in memory.
    pub beam_room: usize,
    /// The highest bound that the tree has room for.
    pub highest_bound: Length,
    /// The highest that the user wants ruled out.
    pub last_bound: Length,
    /// Whether shorter solutions are sought from both ends.
    pub is_two_way: bool,
    /// Whether IDA* over the most promising nodes may stand in for a beam that is too wide.
    pub may_pass: bool,
    /// As in the engine.
    pub most_tuned_work: f64,
    pub may_add_walking: bool,
    pub has_walking: bool,
    /// Whether the state's open iteration is one of this tree.
    pub may_resume: bool,
}

impl Resources {
    /// Expansions a second, on all threads.
    pub fn rate(&self) -> f64 {
        THREAD_RATE * self.threads as f64 * if self.has_walking { WALKING_PACE } else { 1.0 }
    }

    /// How many times each width of beam is searched.
    pub fn directions(&self) -> f64 {
        if self.is_two_way { 2.0 } else { 1.0 }
    }

    /// More threads speed the search up more than they do the choosing. So it takes this many
    /// times the work to justify the same choosing.
    pub fn tuning_scale(&self) -> f64 {
        (self.threads as f64 / 2.0).sqrt().max(1.0)
    }

    /// Beyond this width, a pass stands in for a beam.
    pub fn widest_beam(&self) -> usize {
        // A beam takes longer strides towards the optimum, but passes take the last ones for less.
        match self.time_left.is_none() && self.may_pass {
            true => self.beam_room.min(BEAM_WIDTH_A_THREAD_PAIR * self.own_threads.div_ceil(2)),
            false => self.beam_room,
        }
    }

    /// The expansions that fit in the time left.
    pub fn affordable(&self) -> f64 {
        self.time_left.map_or(f64::INFINITY, |left| left.as_secs_f64() * self.rate())
    }
}
