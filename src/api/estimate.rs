//! A board's heuristic values, and the likely cost of its proof.

use serde::{Serialize, Serializer};

use super::boards::BoardRequest;
use super::error::ApiError;
use super::problem::Problem;
use crate::{Control, Estimates, Forecast, Length, Options, Solver};

/// What the heuristics say about one board. All but `error` is null if the board could not be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EstimateReply {
    /// `WxH`.
    pub size: Option<String>,
    /// The board as a request takes it.
    pub board: Option<String>,
    /// The goal as a request takes it.
    pub goal: Option<String>,
    /// The colours of the goal, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<String>,
    /// What counts as one move.
    pub metric: Option<String>,
    /// Whether any moves reach the goal.
    pub solvable: Option<bool>,
    /// As [`Estimates::hamming`].
    pub hamming: Option<Length>,
    /// As [`Estimates::manhattan`].
    pub manhattan: Option<Length>,
    /// As [`Estimates::linear_conflict`].
    pub linear_conflict: Option<Length>,
    /// As [`Estimates::pdb`].
    pub pdb: Option<Length>,
    /// As [`Estimates::partitions`].
    pub partitions: Vec<Length>,
    /// If it was asked for. Its fields are written among the others.
    #[serde(flatten)]
    pub effort: Option<EffortReply>,
    /// Why a board of a batch has no result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A [`Forecast`]. An unsolvable board has none, and all of its fields are null.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EffortReply {
    /// No solution is shorter.
    pub lower_bound: Option<Length>,
    /// The best solution so far, on which the predictions rest.
    pub length: Option<Length>,
    /// Whether the look has already proved that none is shorter.
    pub optimal: bool,
    /// Those of a whole solve.
    #[serde(serialize_with = "as_count")]
    pub predicted_expansions: Option<f64>,
    /// Its search time on this machine.
    pub predicted_seconds: Option<f64>,
}

/// A whole number, unless it is too large for one.
fn as_count<S: Serializer>(count: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *count {
        Some(count) if count < u64::MAX as f64 => serializer.serialize_u64(count as u64),
        _ => count.serialize(serializer),
    }
}

impl EstimateReply {
    /// The reply that states these values.
    pub fn new(
        problem: &Problem,
        estimates: &Estimates,
        forecast: Option<&Forecast>,
    ) -> EstimateReply {
        let is_solvable = problem.puzzle.is_solvable();
        let effort = |forecast: &Forecast| EffortReply {
            lower_bound: is_solvable.then_some(forecast.lower_bound),
            length: forecast.length,
            optimal: forecast.length == Some(forecast.lower_bound),
            predicted_expansions: forecast.expansions,
            predicted_seconds: forecast.seconds,
        };
        EstimateReply {
            hamming: Some(estimates.hamming),
            manhattan: Some(estimates.manhattan),
            linear_conflict: Some(estimates.linear_conflict),
            pdb: estimates.pdb,
            partitions: estimates.partitions.clone(),
            effort: forecast.map(effort),
            ..EstimateReply::bare(Some(problem))
        }
    }

    /// Stands in for a board that could not be read or evaluated.
    pub fn failed(error: String, problem: Option<&Problem>, has_effort: bool) -> EstimateReply {
        let effort = has_effort.then(EffortReply::default);
        EstimateReply { effort, error: Some(error), ..EstimateReply::bare(problem) }
    }

    fn bare(problem: Option<&Problem>) -> EstimateReply {
        EstimateReply {
            size: problem.map(|it| it.puzzle.shape().to_string()),
            board: problem.map(|it| it.puzzle.start().to_string()),
            goal: problem.map(|it| it.goal.to_string()),
            colours: problem.and_then(Problem::colours),
            metric: problem.map(|it| it.puzzle.metric().to_string()),
            solvable: problem.map(|it| it.puzzle.is_solvable()),
            ..EstimateReply::default()
        }
    }
}

/// Evaluates a board. `with_effort` adds a few seconds' [forecast](Solver::forecast).
pub fn estimate(
    request: &BoardRequest,
    with_effort: bool,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<EstimateReply, ApiError> {
    let (problem, options) = (request.problem()?, Options::default());
    let estimates = solver.estimate(&problem.puzzle, &options, control)?;
    let forecast = with_effort.then(|| solver.forecast(&problem.puzzle, &options, control));
    Ok(EstimateReply::new(&problem, &estimates, forecast.transpose()?.as_ref()))
}
