//! Reading and shuffling sliding boards.

use serde::{Deserialize, Serialize};

use super::error::{ApiError, in_field, optional};
use super::problem::{Conventions, Problem};
use crate::{Board, BoardReader, Puzzle, ReadError, ReadOptions};

/// One board as text, and how to read it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BoardRequest {
    /// The board, in any form that [`BoardReader`] takes.
    pub board: String,
    /// `WxH`, for a flat list that is not square.
    pub size: Option<String>,
    /// `last`, `first`, `snail` or a board. By default the text's own, else `last`.
    pub goal: Option<String>,
    /// How the blank is written, if it is unusual.
    pub blank: Option<String>,
    /// What the columns of the line hold, such as `id,tiles,length`.
    pub columns: Option<String>,
    /// `stm`, the default, or `mtm`.
    pub metric: Option<String>,
    /// [`Colours`](crate::Colours), such as `rows` or `AAB/AAB/CC.`.
    #[serde(alias = "colors")]
    pub colours: Option<String>,
}

/// Asks for a random board.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RandomRequest {
    /// `WxH`.
    pub size: String,
    /// The goal that the board reaches. By default `last`.
    pub goal: Option<String>,
    /// The same seed gives the same board.
    pub seed: Option<u64>,
}

/// A board and its goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardReply {
    /// `WxH`.
    pub size: String,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The board as a request takes it.
    pub board: String,
    /// The board row by row, with 0 for the blank.
    pub tiles: Vec<u16>,
    /// The goal as a request takes it.
    pub goal: String,
    /// The goal row by row.
    pub goal_tiles: Vec<u16>,
    /// Whether any moves reach the goal.
    pub solvable: bool,
    /// The named goals that the board can reach.
    pub reaches: Vec<String>,
}

impl BoardRequest {
    pub(super) fn problem(&self) -> Result<Problem, ApiError> {
        let reading = ReadOptions {
            size: optional("size", &self.size)?,
            columns: optional("columns", &self.columns)?,
            blank: self.blank.clone(),
            ..ReadOptions::default()
        };
        let mut conventions = Conventions::new(reading, self.goal.as_deref())?;
        conventions.metric = optional("metric", &self.metric)?;
        conventions.colours = optional("colours", &self.colours)?;
        let mut records = BoardReader::new(self.board.as_bytes(), conventions.reading.clone());
        let record = records.next().unwrap_or(Err(ReadError::NoBoard))?;
        if let Some(second) = records.next().transpose()? {
            return Err(ApiError::SecondBoard { line: second.line });
        }
        Ok(conventions.problem(record.board, record.goal)?)
    }
}

impl BoardReply {
    fn new(problem: &Problem) -> BoardReply {
        let Problem { puzzle, goal } = problem;
        let numbers = |board: &Board| board.tiles().iter().map(|tile| tile.0).collect();
        BoardReply {
            size: puzzle.shape().to_string(),
            width: puzzle.shape().width(),
            height: puzzle.shape().height(),
            board: puzzle.start().to_string(),
            tiles: numbers(puzzle.start()),
            goal: goal.to_string(),
            goal_tiles: numbers(puzzle.goal()),
            solvable: puzzle.is_solvable(),
            reaches: problem.named_goals(Puzzle::is_solvable),
        }
    }
}

/// Reads a board, and tells whether it can be solved.
pub fn parse(request: &BoardRequest) -> Result<BoardReply, ApiError> {
    Ok(BoardReply::new(&request.problem()?))
}

/// Draws a board, uniform over the solvable ones.
pub fn random(request: &RandomRequest) -> Result<BoardReply, ApiError> {
    let shape = request.size.parse().map_err(in_field("size"))?;
    let conventions = Conventions::for_shape(shape, request.goal.as_deref())?;
    let mut boards = conventions.random_boards(shape, request.seed)?;
    let board = boards.next().expect("the stream is endless");
    Ok(BoardReply::new(&conventions.problem(board, None)?))
}
