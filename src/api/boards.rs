//! Reading and shuffling sliding boards.

use serde::{Deserialize, Serialize};

use super::error::{ApiError, in_field, optional};
use super::problem::{Conventions, Problem};
use crate::{
    Board, BoardReader, Control, DistanceError, Length, Options, Puzzle, RandomWalks, ReadError,
    ReadOptions, Record, Shape, SlideMetric, Solver,
};

/// Enough to shuffle the largest board well, and too few to keep a server busy.
const LONGEST_WALK: u32 = 10_000_000;

/// One board as text, and how to read it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BoardRequest {
    /// The board, in any form that [`BoardReader`] takes. In JSON it may be a list of numbers.
    #[serde(deserialize_with = "super::written::board")]
    pub board: String,
    /// `WxH`, for a flat list that is not square.
    pub size: Option<String>,
    /// `last`, `first`, `snail` or a board. By default the text's own, else `last`.
    #[serde(default, deserialize_with = "super::written::goal")]
    pub goal: Option<String>,
    /// How the blank is written, if it is unusual.
    pub blank: Option<String>,
    /// What the columns of the line hold, such as `id,tiles,length`.
    pub columns: Option<String>,
    /// `stm` or `mtm`. By default the text's own, else `stm`.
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
    #[serde(default, deserialize_with = "super::written::goal")]
    pub goal: Option<String>,
    /// The same seed gives the same board.
    pub seed: Option<u64>,
    /// Make the board by this many random moves from the goal.
    pub walk: Option<u32>,
    /// The board's optimal length. Proving it takes a solver: see [`random_with`].
    pub distance: Option<u32>,
    /// How long the search for a board at that distance may take. By default 10 seconds.
    pub time_limit: Option<String>,
    /// `stm`, the default, or `mtm`: what `walk` and `distance` count.
    pub metric: Option<String>,
    /// As [`BoardRequest::colours`].
    #[serde(alias = "colors")]
    pub colours: Option<String>,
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
    /// What counts as one move, unless that is `stm`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<String>,
    /// The colours of the goal, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<String>,
    /// From [`parse`]: which of `goal`, `metric` and `colours` the board's own text gives.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stated: Vec<&'static str>,
}

impl BoardRequest {
    /// Reads the board, with its goal and its rules.
    pub fn problem(&self) -> Result<Problem, ApiError> {
        let (conventions, record) = self.read()?;
        Ok(conventions.problem_of(record)?)
    }

    fn read(&self) -> Result<(Conventions, Record), ApiError> {
        let reading = ReadOptions {
            size: optional("size", &self.size)?,
            columns: optional("columns", &self.columns)?,
            blank: self.blank.clone(),
            ..ReadOptions::default()
        };
        let mut conventions = Conventions::new(reading, self.goal.as_deref())?;
        conventions.metric = optional("metric", &self.metric)?;
        conventions.colours = optional("colours", &self.colours)?;
        let text = self.board.trim_start_matches('\u{feff}');
        let mut records = BoardReader::new(text.as_bytes(), conventions.reading.clone());
        let record = records.next().unwrap_or(Err(ReadError::NoBoard))?;
        if let Some(second) = records.next().transpose()? {
            return Err(ApiError::SecondBoard { line: second.line });
        }
        Ok((conventions, record))
    }
}

impl BoardReply {
    /// The reply that states a problem.
    pub fn new(problem: &Problem) -> BoardReply {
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
            metric: (puzzle.metric() != SlideMetric::SingleTile)
                .then(|| puzzle.metric().to_string()),
            colours: problem.colours(),
            stated: Vec::new(),
        }
    }
}

/// Reads a board, and tells whether it can be solved.
pub fn parse(request: &BoardRequest) -> Result<BoardReply, ApiError> {
    let (conventions, record) = request.read()?;
    let rules = [
        ("goal", record.goal.is_some()),
        ("metric", record.metric.is_some()),
        ("colours", record.colours.is_some()),
    ];
    let stated = rules.into_iter().filter_map(|(name, is_given)| is_given.then_some(name));
    Ok(BoardReply { stated: stated.collect(), ..BoardReply::new(&conventions.problem_of(record)?) })
}

impl RandomRequest {
    fn conventions(&self) -> Result<(Shape, Conventions), ApiError> {
        let shape = self.size.parse().map_err(in_field("size"))?;
        let mut conventions = Conventions::for_shape(shape, self.goal.as_deref())?;
        conventions.metric = optional("metric", &self.metric)?;
        conventions.colours = optional("colours", &self.colours)?;
        Ok((shape, conventions))
    }
}

/// Draws a board, uniform over the solvable ones unless it is a walk. It refuses a `distance`.
pub fn random(request: &RandomRequest) -> Result<BoardReply, ApiError> {
    if request.distance.is_some() {
        return Err(in_field("distance")("there is no solver here to prove it"));
    }
    let (shape, conventions) = request.conventions()?;
    let board = match request.walk {
        None => conventions.random_boards(shape, request.seed)?.next(),
        Some(moves @ ..=LONGEST_WALK) => {
            RandomWalks::new(conventions.goal_board(shape)?, Length(moves), request.seed)
                .with_metric(conventions.metric.unwrap_or_default())
                .next()
        }
        Some(_) => return Err(in_field("walk")(format!("expected at most {LONGEST_WALK} moves"))),
    };
    Ok(BoardReply::new(&conventions.problem(board.expect("the stream is endless"), None)?))
}

/// The same as [`random`], but it also takes a `distance`, as [`Solver::boards_at_distance`] does.
pub fn random_with(
    request: &RandomRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<BoardReply, ApiError> {
    let Some(distance) = request.distance.map(Length) else { return random(request) };
    if request.walk.is_some() {
        return Err(in_field("walk")("it cannot go with a distance"));
    }
    let (shape, conventions) = request.conventions()?;
    let time_limit = optional("time_limit", &request.time_limit)?.unwrap_or_default();
    let options = Options { time_limit, ..Options::default() };
    let goal = conventions.problem(conventions.goal_board(shape)?, None)?.puzzle;
    let mut boards = solver.boards_at_distance(goal, distance, request.seed, &options, control);
    match boards.next().expect("the stream ends only after an error") {
        Ok(board) => Ok(BoardReply::new(&conventions.problem(board, None)?)),
        Err(DistanceError::Solve(error)) => Err(error.into()),
        Err(error) => Err(in_field("distance")(error)),
    }
}
