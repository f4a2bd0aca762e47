//! A board's heuristic values, and the likely cost of its proof.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::error::ApiError;
use super::problem::{Problem, ProblemReply};
use super::request::SolveRequest;
use super::solving::CostReply;
use crate::{
    Control, Cost, CostEstimates, Estimates, Forecast, Length, Options, Puzzle, SolveError, Solver,
    TimeLimit,
};

/// Evaluates a board.
pub fn estimate(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<EstimateReply, ApiError> {
    let (problem, options) = (request.problem()?, request.search.read()?);
    let evaluation = Evaluation::of(&problem.puzzle, request.effort, &options, solver, control)?;
    Ok(EstimateReply::new(&problem, &evaluation))
}

/// What an estimate finds out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// There are none under other rules, where they would be no bounds.
    pub estimates: Option<Estimates>,
    /// Those under tile costs.
    pub cost_estimates: Option<CostEstimates>,
    /// If the effort was asked for.
    pub forecast: Option<Forecast>,
}

impl Evaluation {
    /// The two values that there are with and without tile costs.
    pub fn manhattan_and_pdb(&self) -> (Option<Cost>, Option<Cost>) {
        match (&self.estimates, self.cost_estimates) {
            (Some(moves), _) => (Some(moves.manhattan.into()), moves.pdb.map(Cost::from)),
            (None, costs) => (costs.map(|it| it.manhattan), costs.and_then(|it| it.pdb)),
        }
    }

    /// In the multi-tile metric and with colours there is only the effort to tell, so without it they are refused.
    pub fn of(
        puzzle: &Puzzle,
        has_effort: bool,
        options: &Options,
        solver: &Solver,
        control: &Control<'_>,
    ) -> Result<Evaluation, SolveError> {
        let has_values = puzzle.costs().is_none() && (puzzle.is_plain() || !has_effort);
        let forecast = has_effort.then(|| solver.forecast(puzzle, options, control)).transpose()?;
        let time_limit = match options.time_limit {
            // The forecast has had it all.
            TimeLimit::After(_) if has_effort => TimeLimit::After(Duration::ZERO),
            limit => limit,
        };
        let options = &Options { time_limit, ..options.clone() };
        let estimates =
            has_values.then(|| solver.estimate(puzzle, options, control)).transpose()?;
        let cost_estimates = solver.estimate_costs(puzzle, options, control)?;
        Ok(Evaluation { estimates, cost_estimates, forecast })
    }
}

/// What the heuristics say about one board. All but `error` is null if the board could not be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EstimateReply {
    /// Its fields are written among the others.
    #[serde(flatten)]
    pub problem: ProblemReply,
    /// Whether any moves reach the goal.
    pub solvable: Option<bool>,
    /// As [`Estimates::hamming`].
    pub hamming: Option<Length>,
    /// As [`Estimates::manhattan`], or under tile costs as [`CostEstimates::manhattan`].
    pub manhattan: Option<Cost>,
    /// As [`Estimates::linear_conflict`].
    pub linear_conflict: Option<Length>,
    /// As [`Estimates::walking`].
    pub walking: Option<Length>,
    /// As [`Estimates::pdb`], or [`CostEstimates::pdb`].
    pub pdb: Option<Cost>,
    /// As [`Estimates::partitions`].
    pub partitions: Vec<Length>,
    /// Under tile costs: the best of these values, or what the effort has found.
    #[serde(flatten)]
    pub costs: Option<CostReply>,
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
    /// The low end of the range that most solves fall in.
    #[serde(serialize_with = "as_count")]
    pub predicted_expansions_low: Option<f64>,
    /// Its high end.
    #[serde(serialize_with = "as_count")]
    pub predicted_expansions_high: Option<f64>,
    /// The low end for the time.
    pub predicted_seconds_low: Option<f64>,
    /// Its high end.
    pub predicted_seconds_high: Option<f64>,
    /// As [`Forecast::gain_of_full`].
    pub gain_of_full: Option<f64>,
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
    pub fn new(problem: &Problem, evaluation: &Evaluation) -> EstimateReply {
        let (estimates, is_solvable) =
            (evaluation.estimates.as_ref(), problem.puzzle.is_solvable());
        let effort = |forecast: &Forecast| {
            let range =
                |value: Option<f64>| value.map_or([None; 3], |it| forecast.range(it).map(Some));
            let [predicted_expansions_low, predicted_expansions, predicted_expansions_high] =
                range(forecast.expansions);
            let [predicted_seconds_low, predicted_seconds, predicted_seconds_high] =
                range(forecast.seconds);
            EffortReply {
                lower_bound: is_solvable.then_some(forecast.lower_bound),
                length: forecast.length,
                optimal: forecast.is_optimal(),
                predicted_expansions,
                predicted_seconds,
                predicted_expansions_low,
                predicted_expansions_high,
                predicted_seconds_low,
                predicted_seconds_high,
                gain_of_full: forecast.expansions.map(|_| forecast.range(forecast.gain_of_full)[1]),
            }
        };
        let (manhattan, pdb) = evaluation.manhattan_and_pdb();
        let mut costs =
            CostReply::new(&problem.puzzle, evaluation.forecast.and_then(|it| it.costs));
        if let Some(costs) = costs.as_mut().filter(|_| is_solvable) {
            costs.cost_lower_bound = costs.cost_lower_bound.or(pdb).or(manhattan);
        }
        EstimateReply {
            costs,
            problem: ProblemReply::new(problem),
            solvable: Some(is_solvable),
            hamming: estimates.map(|it| it.hamming),
            manhattan,
            linear_conflict: estimates.map(|it| it.linear_conflict),
            walking: estimates.and_then(|it| it.walking),
            pdb,
            partitions: estimates.map(|it| it.partitions.clone()).unwrap_or_default(),
            effort: evaluation.forecast.as_ref().map(effort),
            error: None,
        }
    }

    /// Stands in for a board that could not be read or evaluated.
    pub fn failed(error: String, problem: Option<&Problem>, has_effort: bool) -> EstimateReply {
        EstimateReply {
            problem: problem.map(ProblemReply::new).unwrap_or_default(),
            solvable: problem.map(|it| it.puzzle.is_solvable()),
            effort: has_effort.then(EffortReply::default),
            error: Some(error),
            ..EstimateReply::default()
        }
    }
}
