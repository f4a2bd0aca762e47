//! Solving one board, or advising on its next move.

use serde::Deserialize;

use super::boards::BoardRequest;
use super::error::{ApiError, optional};
use super::problem::Problem;
use super::reply::{HintReply, SolveReply};
use crate::{Control, Notation, Options, Solver};

/// Asks for a solution or a hint.
// It repeats the fields of `BoardRequest`, since serde cannot both flatten a struct and refuse a
// misspelt field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SolveRequest {
    /// As [`BoardRequest::board`].
    #[serde(deserialize_with = "super::written::board")]
    pub board: String,
    /// As [`BoardRequest::size`].
    pub size: Option<String>,
    /// As [`BoardRequest::goal`].
    #[serde(default, deserialize_with = "super::written::goal")]
    pub goal: Option<String>,
    /// As [`BoardRequest::blank`].
    pub blank: Option<String>,
    /// As [`BoardRequest::columns`].
    pub columns: Option<String>,
    /// As [`BoardRequest::metric`].
    pub metric: Option<String>,
    /// As [`BoardRequest::colours`].
    #[serde(alias = "colors")]
    pub colours: Option<String>,
    /// `blank`, the default, `tile` or `numbers`.
    pub notation: Option<String>,
    /// A [`TimeLimit`](crate::TimeLimit), such as `250ms` or `none`.
    pub time_limit: Option<String>,
    /// A name by which to cancel the search. It is for the front end, which makes the [`Control`].
    pub job: Option<String>,
    /// Whether to send progress before the answer. It is for the front end too.
    #[serde(default)]
    pub stream: bool,
}

/// A request whose fields have been read, so that it can be refused before it waits for a solver.
pub(crate) struct CheckedRequest {
    problem: Problem,
    options: Options,
    notation: Notation,
}

impl CheckedRequest {
    pub fn new(request: SolveRequest) -> Result<CheckedRequest, ApiError> {
        let SolveRequest {
            board,
            size,
            goal,
            blank,
            columns,
            metric,
            colours,
            notation,
            time_limit,
            ..
        } = request;
        let time_limit = optional("time_limit", &time_limit)?.unwrap_or_default();
        Ok(CheckedRequest {
            options: Options { time_limit, ..Options::default() },
            notation: optional("notation", &notation)?.unwrap_or_default(),
            problem: BoardRequest { board, size, goal, blank, columns, metric, colours }
                .problem()?,
        })
    }

    pub fn solve(&self, solver: &Solver, control: &Control<'_>) -> Result<SolveReply, ApiError> {
        let outcome = solver.solve(&self.problem.puzzle, &self.options, control)?;
        Ok(SolveReply::new(&self.problem, &outcome, self.notation))
    }

    pub fn hint(&self, solver: &Solver, control: &Control<'_>) -> Result<HintReply, ApiError> {
        let hint = solver.hint(&self.problem.puzzle, &self.options, control)?;
        Ok(HintReply::new(&self.problem, &hint, self.notation))
    }
}

/// Solves a board. An unsolvable one is a reply, not an error.
pub fn solve(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<SolveReply, ApiError> {
    CheckedRequest::new(request.clone())?.solve(solver, control)
}

/// Finds a board's distance, and every first move that keeps it optimal.
pub fn hint(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<HintReply, ApiError> {
    CheckedRequest::new(request.clone())?.hint(solver, control)
}
