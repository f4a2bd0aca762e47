//! All that is known about one board's search. A checkpoint stores it as it is.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Length, Move, Puzzle};
use crate::ida::Unit;
use crate::pdb::Partition;

/// Each iteration is about this many times the one before, until two have been measured.
const USUAL_GROWTH: f64 = 7.0;

/// What fixes the tree of an iteration. Units add up to a proof only under one setting.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Setting {
    /// Whether the search runs from the goal to the start.
    pub reversed: bool,
    pub partitions: Vec<Partition>,
    pub automaton_depth: usize,
}

impl Setting {
    pub fn orient(&self, puzzle: &Puzzle) -> Puzzle {
        if self.reversed { puzzle.reversed() } else { puzzle.clone() }
    }
}

/// An iteration that has begun.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Iteration {
    pub bound: Length,
    /// All that has not been searched.
    pub units: Vec<Unit>,
    pub expanded: u64,
    pub predicted: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Standing {
    pub lower_bound: Length,
    pub best: Option<Unit>,
    pub expanded: u64,
    pub time: Duration,
    /// The limit, if the search ran into one.
    pub timed_out: Option<Duration>,
    /// Set once it differs from the usual one, or an iteration is saved.
    pub setting: Option<Setting>,
    pub iteration: Option<Iteration>,
    /// The sizes of the last two iterations, the later one second.
    pub sizes: [u64; 2],
    /// The widest search for a shorter solution so far.
    pub width: usize,
    /// That width when the best solution was found.
    pub width_at_best: usize,
    /// The work ahead when partitions were last chosen.
    pub tuned_for: f64,
}

impl Standing {
    pub fn best_length(&self) -> Option<Length> {
        self.best.as_ref().map(|unit| Length::of(&unit.0))
    }

    pub fn is_proved(&self) -> bool {
        self.best_length().is_some_and(|length| length <= self.lower_bound)
    }

    pub fn offer(&mut self, moves: Vec<Move>) {
        if self.best_length().is_none_or(|best| Length::of(&moves) < best) {
            self.best = Some(Unit(moves));
            self.width_at_best = self.width;
        }
    }

    pub fn prove(&mut self, lower_bound: Length) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    /// The size of the iteration at `bound`, extrapolated from the last two.
    pub fn predicted(&self, bound: Length) -> f64 {
        let growth = match self.sizes {
            [before, last] if before > 100 => (last as f64 / before as f64).clamp(2.0, 10.0),
            _ => USUAL_GROWTH,
        };
        self.sizes[1].max(1) as f64
            * growth.powi(1 + bound.0.saturating_sub(self.lower_bound.0) as i32 / 2)
    }
}
