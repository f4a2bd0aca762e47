//! Reading and shuffling sliding boards.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::error::{ApiError, in_field};
use super::problem::Problem;
use super::request::SolveRequest;
use crate::{
    Board, Control, DistanceError, Length, Puzzle, RandomBoards, RandomWalks, SlideMetric, Solver,
};

/// Enough to shuffle the largest board well, and too few to keep a server busy.
const LONGEST_WALK: u32 = 10_000_000;

/// Reads a board, and tells whether it can be solved.
pub fn parse(request: &SolveRequest) -> Result<BoardReply, ApiError> {
    let conventions = request.input.conventions(&request.rules)?;
    let record = request.record(&conventions)?;
    let rules = [
        ("goal", record.goal.is_some()),
        ("metric", record.metric.is_some()),
        ("colours", record.colours.is_some()),
        ("costs", record.costs.is_some()),
    ];
    let stated = rules.into_iter().filter_map(|(name, is_given)| is_given.then_some(name));
    Ok(BoardReply { stated: stated.collect(), ..BoardReply::new(&conventions.problem_of(record)?) })
}

/// Draws the first of the [`random_boards`].
pub fn random(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<BoardReply, ApiError> {
    if request.walk > Some(LONGEST_WALK) {
        return Err(in_field("walk")(format!("expected at most {LONGEST_WALK} moves")));
    }
    match random_boards(request, solver, control)?.next().expect("only an error ends the stream") {
        Ok(board) => Ok(BoardReply::new(&request.solved_problem()?.starting_at(board))),
        Err(DistanceError::Solve(error)) => Err(error.into()),
        Err(error) => Err(in_field("distance")(error)),
    }
}

/// Boards at a `distance`, after a `walk`, or else uniform over the solvable ones. Only a distance
/// uses the solver.
pub fn random_boards<'a>(
    request: &SolveRequest,
    solver: &'a Solver,
    control: &Control<'a>,
) -> Result<Box<dyn Iterator<Item = Result<Board, DistanceError>> + 'a>, ApiError> {
    let (solved, seed) = (request.solved_problem()?.puzzle, request.seed);
    let (goal, options) = (solved.goal().clone(), request.search.read()?);
    Ok(match (request.distance.map(Length), request.walk.map(Length)) {
        (Some(_), Some(_)) => return Err(in_field("walk")("it cannot go with a distance")),
        (Some(Length(least)), _) if request.greatest_distance.is_some_and(|it| it != least) => {
            let range = least..=request.greatest_distance.unwrap_or(least);
            if range.is_empty() {
                return Err(in_field("distance")("the smaller end of a range comes first"));
            }
            let control = control.clone();
            Box::new(mixed(range, seed, move |moves, seed| {
                solver.boards_at_distance(solved.clone(), moves, Some(seed), &options, &control)
            }))
        }
        (Some(moves), _) => {
            Box::new(solver.boards_at_distance(solved, moves, seed, &options, control))
        }
        (_, Some(moves)) => {
            Box::new(RandomWalks::new(goal, moves, seed).with_metric(solved.metric()).map(Ok))
        }
        (None, None) => Box::new(RandomBoards::new(goal, seed).map(Ok)),
    })
}

/// Takes each item from the stream of a random distance. A stream starts when it is first drawn.
fn mixed<I: Iterator>(
    distances: RangeInclusive<u32>,
    seed: Option<u64>,
    stream_at: impl Fn(Length, u64) -> I,
) -> impl Iterator<Item = I::Item> {
    let mut rng = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let mut streams = BTreeMap::new();
    std::iter::from_fn(move || {
        let distance = Length(rng.u32(distances.clone()));
        streams.entry(distance).or_insert_with(|| stream_at(distance, rng.u64(..))).next()
    })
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
    /// What the tiles cost to move, if that is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<String>,
    /// From [`parse`]: which of `goal`, `metric`, `colours` and `costs` the board's own text gives.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stated: Vec<&'static str>,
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
            colours: puzzle.colours().map(ToString::to_string),
            costs: puzzle.costs().map(ToString::to_string),
            stated: Vec::new(),
        }
    }
}
