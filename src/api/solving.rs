//! Solving one board, or advising on its next move.

use serde::Serialize;

use super::error::ApiError;
use super::problem::{Problem, ProblemReply};
use super::request::SolveRequest;
use crate::{
    Answer, Control, Cost, CostBounds, Hint, IterationCount, Length, Move, Notation, Outcome,
    Puzzle, Solver,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Solves a board. An unsolvable one is a reply, not an error.
pub fn solve(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<SolveReply, ApiError> {
    let (problem, notation) = (request.problem()?, request.notation()?);
    let outcome = solver.solve(&problem.puzzle, &request.search.read()?, control)?;
    Ok(SolveReply::new(&problem, &outcome, notation))
}

/// Finds a board's distance, and every first move that keeps it optimal.
pub fn hint(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<HintReply, ApiError> {
    let (problem, notation) = (request.problem()?, request.notation()?);
    let hint = solver.hint(&problem.puzzle, &request.search.read()?, control)?;
    Ok(HintReply::new(&problem, &hint, notation))
}

/// How a search ended. It serializes in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is a solution, which may not be proved optimal.
    Solved,
    /// No moves reach the goal.
    Unsolvable,
    /// A limit came before any solution.
    Stopped,
    /// The board could not be read, or the search failed.
    #[default]
    Error,
}

/// The fields that a reply gains under tile costs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CostReply {
    /// That of the solution.
    pub cost: Option<Cost>,
    /// No solution is cheaper. An unsolvable board has no bound.
    pub cost_lower_bound: Option<Cost>,
}

impl CostReply {
    pub(super) fn new(puzzle: &Puzzle, bounds: Option<CostBounds>) -> Option<CostReply> {
        let bounds = bounds.filter(|_| puzzle.is_solvable());
        let (cost, cost_lower_bound) =
            (bounds.and_then(|it| it.best), bounds.map(|it| it.lower_bound));
        puzzle.costs().map(|_| CostReply { cost, cost_lower_bound })
    }
}

/// The result for one board.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolveReply {
    /// Its fields are written among the others.
    #[serde(flatten)]
    pub problem: ProblemReply,
    /// How the search ended.
    pub status: Status,
    /// The length of the solution.
    pub length: Option<Length>,
    /// Whether it is proved that no solution is shorter, or under tile costs cheaper.
    pub optimal: bool,
    /// No solution is shorter. An unsolvable board has no bound.
    pub lower_bound: Option<Length>,
    /// Under tile costs. Its fields are written among the others.
    #[serde(flatten)]
    pub costs: Option<CostReply>,
    /// The solution.
    pub moves: Option<String>,
    /// How moves are written.
    pub notation: String,
    /// The nodes whose children were generated.
    pub expanded: u64,
    /// The time of the search.
    pub seconds: f64,
    /// As [`Outcome::generated`].
    pub generated: u64,
    /// Those of IDA*.
    pub iterations: Vec<IterationReply>,
    /// The search that ran.
    pub algorithm: Option<&'static str>,
    /// The lower bound that it used last.
    pub heuristic: Option<&'static str>,
    /// That of Tilestar.
    pub version: &'static str,
    /// As [`Outcome::threads`].
    pub threads: Option<usize>,
    /// As [`Outcome::instruction_set`].
    pub instruction_set: Option<&'static str>,
    /// The [name](crate::Catalogue::name) of [`Outcome::catalogue`].
    pub catalogue: Option<String>,
    /// Every optimal solution, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// Whether `solutions` lacks none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// Why a board of a batch has no result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// An [`IterationCount`], with its bound as a cost and its time in seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `IterationCount`")]
pub struct IterationReply {
    pub bound: Cost,
    pub expanded: u64,
    pub generated: u64,
    pub seconds: f64,
    pub complete: bool,
}

impl IterationReply {
    fn new(puzzle: &Puzzle, count: &IterationCount) -> IterationReply {
        let IterationCount { bound, expanded, generated, time, complete } = *count;
        let bound = puzzle.cost_of_bound(bound);
        IterationReply { bound, expanded, generated, seconds: time.as_secs_f64(), complete }
    }
}

impl SolveReply {
    /// The reply that states an outcome.
    pub fn new(problem: &Problem, outcome: &Outcome, notation: Notation) -> SolveReply {
        let status = match outcome.answer {
            Answer::Optimal(_) | Answer::Unproved(_) => Status::Solved,
            Answer::Unsolvable => Status::Unsolvable,
            Answer::Stopped(_) => Status::Stopped,
        };
        SolveReply {
            problem: ProblemReply::new(problem),
            status,
            length: outcome.length(),
            optimal: outcome.is_optimal(),
            lower_bound: (status != Status::Unsolvable).then_some(outcome.lower_bound),
            costs: CostReply::new(&problem.puzzle, outcome.costs),
            moves: outcome.moves().map(|moves| notation.write(problem.puzzle.start(), moves)),
            notation: notation.to_string(),
            expanded: outcome.expanded,
            seconds: outcome.time.as_secs_f64(),
            generated: outcome.generated,
            iterations: outcome
                .iterations
                .iter()
                .map(|it| IterationReply::new(&problem.puzzle, it))
                .collect(),
            algorithm: Some(outcome.algorithm.into()),
            heuristic: outcome.heuristic.map(Into::into),
            version: VERSION,
            threads: Some(outcome.threads),
            instruction_set: Some(outcome.instruction_set),
            catalogue: Some(outcome.catalogue.name().to_owned()),
            ..SolveReply::default()
        }
    }

    /// The same with `solutions` and `complete`, for a solve with [`Options::all`](crate::Options::all).
    pub fn listing(problem: &Problem, outcome: &Outcome, notation: Notation) -> SolveReply {
        let written = |moves: &Vec<Move>| notation.write(problem.puzzle.start(), moves);
        let solutions = outcome.all.iter().flat_map(|all| &all.solutions);
        let is_complete = outcome.answer == Answer::Unsolvable
            || outcome.all.as_ref().is_some_and(|all| all.complete);
        SolveReply {
            solutions: Some(solutions.map(written).collect()),
            complete: Some(is_complete),
            ..SolveReply::new(problem, outcome, notation)
        }
    }

    /// Stands in for a board that could not be read or solved, so that all the replies of a batch
    /// have the same fields. `is_listing` tells that the others are [listings](SolveReply::listing).
    pub fn failed(
        error: String,
        problem: Option<&Problem>,
        notation: Notation,
        is_listing: bool,
    ) -> SolveReply {
        SolveReply {
            problem: problem.map(ProblemReply::new).unwrap_or_default(),
            notation: notation.to_string(),
            version: VERSION,
            solutions: is_listing.then(Vec::new),
            complete: is_listing.then_some(false),
            error: Some(error),
            ..SolveReply::default()
        }
    }
}

/// Advice for the next move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HintReply {
    /// The board's own solve. Its fields are written among those of the hint.
    #[serde(flatten)]
    pub solve: SolveReply,
    /// First moves of solutions as short as that one.
    pub first_moves: Vec<String>,
    /// Whether the length is proved, and no other first move keeps it.
    pub complete: bool,
}

impl HintReply {
    /// The reply that states a hint.
    pub fn new(problem: &Problem, hint: &Hint, notation: Notation) -> HintReply {
        let written = |slide: &Vec<Move>| notation.write(problem.puzzle.start(), slide);
        HintReply {
            solve: SolveReply::new(problem, &hint.outcome, notation),
            first_moves: hint.slides.iter().map(written).collect(),
            complete: hint.complete,
        }
    }
}
