//! Where a saved proof stands.

use serde::Serialize;

use super::problem::{Problem, ProblemReply};
use super::solving::CostReply;
use crate::{Cost, Length, ProofStatus};

/// A [`ProofStatus`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StatusReply {
    /// Its fields are written among the others.
    #[serde(flatten)]
    pub problem: ProblemReply,
    /// No solution is shorter. An unsolvable board has no bound.
    pub lower_bound: Option<Length>,
    /// The length of the best solution so far.
    pub length: Option<Length>,
    /// Whether it is proved that none is shorter.
    pub optimal: bool,
    /// Under tile costs. Its fields are written among the others.
    #[serde(flatten)]
    pub costs: Option<CostReply>,
    /// That of the iteration in hand, in moves or as a cost.
    pub bound: Option<Cost>,
    /// Of that iteration, or of the part. It is 1 for a board that is finished.
    pub share_done: Option<f64>,
    /// The expansions so far: of the whole solve, or for a part its own.
    pub expanded: u64,
    /// What the rest of that iteration or part would take, at the rate so far.
    pub predicted_seconds: Option<f64>,
    /// For a part. Its fields are written among the others.
    #[serde(flatten)]
    pub part: Option<PartReply>,
}

/// A [`PartStatus`](crate::PartStatus).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartReply {
    /// Its number, from 0.
    pub part: usize,
    /// How many parts the split has.
    pub parts: usize,
    /// Whether it has been searched to its end, or to a solution.
    pub complete: bool,
    /// What a sample predicted for the whole part.
    pub predicted_expansions: u64,
}

impl StatusReply {
    /// The reply that states a status.
    pub fn new(status: &ProofStatus) -> StatusReply {
        let (iteration, is_settled) = (status.iteration, status.is_settled());
        StatusReply {
            problem: ProblemReply::new(&Problem::from(status.puzzle.clone())),
            lower_bound: status.puzzle.is_solvable().then_some(status.lower_bound),
            length: status.length,
            optimal: status.is_optimal(),
            costs: CostReply::new(&status.puzzle, status.costs),
            bound: iteration.map(|it| status.puzzle.cost_of_bound(it.bound)),
            share_done: iteration.map(|it| it.share_done).or(is_settled.then_some(1.0)),
            expanded: status.expanded,
            predicted_seconds: iteration.map_or(is_settled.then_some(0.0), |it| it.seconds_left),
            part: status.part.map(|part| PartReply {
                part: part.number,
                parts: part.parts,
                complete: part.is_complete,
                predicted_expansions: part.predicted_expansions,
            }),
        }
    }
}
