//! All that is known about one board's search.

use std::ops::Range;
use std::time::Duration;

use super::counters::Counters;
use super::setting::Setting;
use crate::board::{Length, Move, Puzzle, SlideMetric};
use crate::ida::{Effort, Iteration};

/// Each iteration is about this many times the one before, until two have been measured.
const USUAL_GROWTH: f64 = 7.0;

/// An iteration that was paused, with the size that it is expected to reach.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenIteration {
    pub iteration: Iteration,
    pub expected: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SearchState {
    pub metric: SlideMetric,
    /// No solution is shorter.
    pub lower_bound: Length,
    pub best: Option<Vec<Move>>,
    pub expanded: u64,
    pub counters: Counters,
    /// The search time when the state was last saved or handed over.
    pub time: Duration,
    /// The limit, if the search ran into one.
    pub timed_out: Option<Duration>,
    /// Set once it differs from the usual one, or an iteration is open.
    pub setting: Option<Setting>,
    pub open: Option<OpenIteration>,
    /// The sizes of the last two iterations, the later one second.
    pub sizes: [u64; 2],
    /// The widest search for a shorter solution so far.
    pub width: usize,
    /// That width when the best solution was found.
    pub width_at_best: usize,
    /// The expansions that lay ahead when partitions were last chosen, or 0.
    pub tuned_for: f64,
}

impl SearchState {
    pub fn new(puzzle: &Puzzle) -> SearchState {
        SearchState { metric: puzzle.metric(), ..SearchState::default() }
    }

    pub fn best_length(&self) -> Option<Length> {
        self.best.as_ref().map(|moves| self.metric.length(moves))
    }

    pub fn is_proved(&self) -> bool {
        self.best_length().is_some_and(|length| length <= self.lower_bound)
    }

    /// The lengths that a solution shorter than the best could have.
    pub fn open_lengths(&self) -> Range<Length> {
        self.lower_bound..self.best_length().unwrap_or(Length(u32::MAX))
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&mut self, moves: Vec<Move>) {
        if self.best_length().is_none_or(|best| self.metric.length(&moves) < best) {
            self.best = Some(moves);
            self.width_at_best = self.width;
        }
    }

    /// Adds the work of a search that counts its children.
    pub fn count(&mut self, effort: Effort) {
        self.expanded += effort.expanded;
        self.counters.counted += effort;
    }

    pub fn prove(&mut self, lower_bound: Length) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    /// Records that an iteration has been searched to its end without a solution.
    pub fn rule_out(&mut self, iteration: &Iteration) {
        assert!(iteration.units.is_empty());
        self.counters.complete_iteration(iteration.bound);
        let follows_last = iteration.bound == self.lower_bound;
        self.sizes = [if follows_last { self.sizes[1] } else { 0 }, iteration.effort.expanded];
        self.prove(self.metric.above(iteration.bound));
    }

    /// The size of the iteration at `bound`, extrapolated from the last two.
    pub fn extrapolated(&self, bound: Length) -> f64 {
        let growth = match self.sizes {
            [before, last] if before > 100 => (last as f64 / before as f64).clamp(2.0, 10.0),
            _ => USUAL_GROWTH,
        };
        self.sizes[1].max(1) as f64
            * growth.powi(1 + self.metric.strides(self.lower_bound, bound) as i32)
    }
}
