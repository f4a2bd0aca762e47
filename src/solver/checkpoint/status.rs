//! Where a saved proof stands.

use std::time::Duration;

use crate::board::{Cost, Length, Puzzle};
use crate::solver::outcome::CostBounds;
use crate::solver::state::SearchState;

/// An iteration that has outgrown its estimate is still not done.
const MOST_SHARE: f64 = 0.99;

/// What a checkpoint holds about one board, or a part about its share of one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProofStatus {
    /// The board, its goal and its rules.
    pub puzzle: Puzzle,
    /// No solution is shorter.
    pub lower_bound: Length,
    /// The length of the best solution so far.
    pub length: Option<Length>,
    /// The same in costs, if the puzzle has any.
    pub costs: Option<CostBounds>,
    /// The expansions so far: of the whole solve, or for a part its own.
    pub expanded: u64,
    /// The iteration in hand. A part always has one.
    pub iteration: Option<IterationStatus>,
    /// Which part it is, if it is one.
    pub part: Option<PartStatus>,
}

/// How far an iteration has come, going by a sample of its tree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct IterationStatus {
    /// It rules out solutions of up to this length.
    pub bound: Length,
    /// From 0 to 1.
    pub share_done: f64,
    /// What the rest would take at the rate so far, if there is one.
    pub seconds_left: Option<f64>,
}

/// A part's place in its split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartStatus {
    /// From 0.
    pub number: usize,
    /// How many parts the split has.
    pub parts: usize,
    /// Whether it has been searched to its end, or to a solution.
    pub is_complete: bool,
    /// Whether it has found a solution within its bound.
    pub has_solution: bool,
    /// The expansions that a sample predicted for the whole part.
    pub predicted_expansions: u64,
}

impl ProofStatus {
    pub(super) fn of(puzzle: &Puzzle, state: &SearchState) -> ProofStatus {
        let iteration = state.open.as_ref().map(|open| {
            let (bound, done) = (open.iteration.bound(), open.iteration.effort.expanded);
            let own = state.counters.iterations.last().filter(|it| it.bound == bound);
            let pace = own.map_or((state.expanded, state.time), |it| (it.expanded, it.time));
            IterationStatus::new(bound, done, open.expected, pace)
        });
        let ((lower_bound, length, costs), expanded) = (state.standing(), state.expanded);
        ProofStatus {
            puzzle: puzzle.clone(),
            lower_bound,
            length,
            costs,
            expanded,
            iteration,
            part: None,
        }
    }

    /// The lower bound and the best solution: in costs where there are any, and else in moves.
    pub fn range(&self) -> (Cost, Option<Cost>) {
        CostBounds::or_moves(self.costs, self.lower_bound, self.length)
    }

    /// Whether it is proved that no solution is better than the best.
    pub fn is_optimal(&self) -> bool {
        let (least, best) = self.range();
        best == Some(least)
    }

    /// Whether the board needs no more search.
    pub fn is_settled(&self) -> bool {
        self.is_optimal() || !self.puzzle.is_solvable()
    }
}

impl IterationStatus {
    /// `pace` is some expansions, and the time that they took.
    pub(in crate::solver) fn new(
        bound: Length,
        done: u64,
        expected: f64,
        pace: (u64, Duration),
    ) -> IterationStatus {
        let whole = expected.max(done as f64 / MOST_SHARE).max(1.0);
        let each = (pace.0 > 0).then(|| pace.1.as_secs_f64() / pace.0 as f64);
        let seconds_left = each.map(|each| each * (whole - done as f64));
        IterationStatus { bound, share_done: done as f64 / whole, seconds_left }
    }
}
