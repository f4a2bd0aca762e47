//! What a solve returns.

use std::time::Duration;

use super::options::{Algorithm, Heuristic};
use crate::board::{Cost, CostStep, Length, Move, SlideMetric};
use crate::pdb::Catalogue;
use crate::search::LowerBound;
use crate::search::ida::IterationCount;
use crate::sys::ByteSize;

/// The result of solving one board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What was found.
    pub answer: Answer,
    /// It is proved that no solution is shorter.
    pub lower_bound: Length,
    /// If the puzzle has costs. An optimal solution is then a cheapest one, and not a shortest.
    pub costs: Option<CostBounds>,
    /// The nodes whose children were generated, in all parts of the solve.
    pub expanded: u64,
    /// Those children, with the ones that were cut at once. Beams and samples do not count theirs,
    /// and add one for each node that they expand.
    pub generated: u64,
    /// The iterations of IDA*, in the order in which they ran.
    pub iterations: Vec<IterationCount>,
    /// The search that ran.
    pub algorithm: Algorithm,
    /// The lower bound that it used last. The breadth-first searches use none.
    pub heuristic: Option<Heuristic>,
    /// The time of the search, without that of loading tables.
    pub time: Duration,
    /// With [`Options::all`](crate::Options::all), the optimal solutions.
    pub all: Option<Listing>,
    /// How many threads the solver had.
    pub threads: usize,
    /// `portable`, `avx2` or `avx512`.
    pub instruction_set: &'static str,
    /// The one in the options, or the stronger one that a long batch has moved on to.
    pub catalogue: Catalogue,
    pub(crate) metric: SlideMetric,
    /// `lower_bound`, for a solve of a neighbouring board to start from.
    pub(crate) proved: LowerBound,
}

/// What is known of the cost of a puzzle's cheapest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CostBounds {
    /// That of the best solution so far.
    pub best: Option<Cost>,
    /// No solution is cheaper.
    pub lower_bound: Cost,
    pub(crate) step: CostStep,
}

impl CostBounds {
    pub(crate) fn or_moves(
        costs: Option<CostBounds>,
        lower_bound: Length,
        length: Option<Length>,
    ) -> (Cost, Option<Cost>) {
        costs.map_or((lower_bound.into(), length.map(Cost::from)), |it| (it.lower_bound, it.best))
    }
}

/// A solution, or why there is none. Every solution has been replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// No solution is shorter.
    Optimal(Vec<Move>),
    /// A limit came before the proof: a shorter solution may exist.
    Unproved(Vec<Move>),
    /// No moves lead to the goal.
    Unsolvable,
    /// A limit came before any solution.
    Stopped(Limit),
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// [`Options::max_bound`](crate::Options::max_bound).
    Bound,
    /// The stored states would have passed this much memory.
    Memory(ByteSize),
    /// A [`Cancel`](crate::Cancel).
    Cancelled,
}

/// The optimal solutions of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Sorted, each once.
    pub solutions: Vec<Vec<Move>>,
    /// False if time ran out, or there are more than 100,000.
    pub complete: bool,
}

impl Outcome {
    /// Adds the nodes and the time of another board's solve.
    pub(crate) fn add_work_of(&mut self, other: &Outcome) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.time += other.time;
    }

    /// The solution, proved or not.
    pub fn moves(&self) -> Option<&[Move]> {
        match &self.answer {
            Answer::Optimal(moves) | Answer::Unproved(moves) => Some(moves),
            Answer::Unsolvable | Answer::Stopped(_) => None,
        }
    }

    /// The lower bound and the best solution: in costs where there are any, and else in moves.
    pub fn range(&self) -> (Cost, Option<Cost>) {
        CostBounds::or_moves(self.costs, self.lower_bound, self.length())
    }

    /// The solution's length.
    pub fn length(&self) -> Option<Length> {
        self.moves().map(|moves| self.metric.length(moves))
    }

    /// Whether there is a solution, and it is proved that none is shorter.
    pub fn is_optimal(&self) -> bool {
        matches!(self.answer, Answer::Optimal(_))
    }
}
