//! The one request that all functions take.

use serde::Deserialize;

use super::error::{ApiError, optional, required};
use super::options::{InputOptions, RuleOptions, SearchOptions, text_or_tiles};
use super::problem::{Conventions, Problem};
use crate::{Board, BoardReader, Notation, ReadError, Record, Shape};

/// A puzzle, and what to do with it. Each function reads the fields that concern it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SolveRequest {
    /// The board, in any form that [`BoardReader`] takes. In JSON it may be a list of numbers.
    #[serde(deserialize_with = "text_or_tiles")]
    pub board: Option<String>,
    /// In place of `board`, one that the caller already has.
    #[serde(skip)]
    pub start: Option<Board>,
    /// In JSON its fields stand among the others, as do those of the next two.
    #[serde(flatten)]
    pub input: InputOptions,
    /// The metric, the colours and the costs. For a cube the metric is `htm`, the default, or `qtm`.
    #[serde(flatten)]
    pub rules: RuleOptions,
    /// The algorithm and its limits.
    #[serde(flatten)]
    pub search: SearchOptions,
    /// How moves are written: `blank`, the default, `tile` or `numbers`.
    pub notation: Option<String>,
    /// Moves to play, grade, shorten or draw, or a cube's turns.
    pub moves: String,
    /// For `apply`: undo the moves.
    pub inverse: bool,
    /// For `estimate`: add a few seconds' [forecast](crate::Solver::forecast).
    pub effort: bool,
    /// For `random`: the same seed gives the same board or cube.
    pub seed: Option<u64>,
    /// For `random`: make the board by this many random moves from the goal.
    pub walk: Option<u32>,
    /// For `random`: the board's optimal length, which the solver proves.
    pub distance: Option<u32>,
    /// For `random`: each board's length is drawn evenly from `distance` up to this.
    #[serde(skip)]
    pub greatest_distance: Option<u32>,
    /// A scramble, or 24 facelets.
    pub cube: Option<String>,
    /// `scramble` or `facelets`, where `cube` could be either. In JSON it is `as`.
    #[serde(rename = "as")]
    pub form: Option<String>,
    /// A name by which to cancel the search. It is for the front end, which makes the `Control`.
    pub job: Option<String>,
    /// Whether to send progress before the answer. It is for the front end too.
    pub stream: bool,
}

impl SolveRequest {
    /// For boards of one shape that are made, not read.
    pub fn for_shape(shape: Shape, goal: String, rules: RuleOptions) -> SolveRequest {
        let (size, goal) = (Some(shape.to_string()), Some(goal));
        let input = InputOptions { size, goal, ..InputOptions::default() };
        SolveRequest { input, rules, ..SolveRequest::default() }
    }

    /// The board, with its goal and its rules.
    pub fn problem(&self) -> Result<Problem, ApiError> {
        let conventions = self.input.conventions(&self.rules)?;
        Ok(match &self.start {
            Some(start) => conventions.problem(start.clone())?,
            None => conventions.problem_of(self.record(&conventions)?)?,
        })
    }

    /// The problem that starts on the goal of this `size`.
    pub fn solved_problem(&self) -> Result<Problem, ApiError> {
        let shape = *required("size", &optional::<Shape>("size", &self.input.size)?)?;
        let conventions = self.input.conventions(&self.rules)?;
        Ok(conventions.problem(conventions.goal_board(shape)?)?)
    }

    /// Refuses what any search would: a bad board, or a bad option.
    pub fn check(&self) -> Result<(), ApiError> {
        if self.distance.is_some() { self.solved_problem() } else { self.problem() }?;
        self.notation().and(self.search.read()).map(drop)
    }

    pub(super) fn record(&self, conventions: &Conventions) -> Result<Record, ApiError> {
        let text = required("board", &self.board)?.trim_start_matches('\u{feff}');
        let mut records = BoardReader::new(text.as_bytes(), conventions.reading.clone());
        let record = records.next().unwrap_or(Err(ReadError::NoBoard))?;
        match records.next().transpose()? {
            Some(second) => Err(ApiError::SecondBoard { line: second.line }),
            None => Ok(record),
        }
    }

    /// How its moves are written.
    pub fn notation(&self) -> Result<Notation, ApiError> {
        Ok(optional("notation", &self.notation)?.unwrap_or_default())
    }
}
