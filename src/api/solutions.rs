//! Working with moves that the user brings.

use serde::{Deserialize, Serialize};

use super::boards::{BoardReply, BoardRequest};
use super::error::{ApiError, in_field, optional};
use super::picture::picture;
use super::playing::play;
use super::problem::Problem;
use super::reply::SolveReply;
use crate::{Control, Grade, Length, Mistake, Move, Notation, Options, Puzzle, SolveError, Solver};

/// A board, and moves to play on it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MovesRequest {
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
    /// The moves.
    #[serde(default)]
    pub moves: String,
    /// `blank`, the default, `tile` or `numbers`.
    pub notation: Option<String>,
    /// For [`grade`] and [`shorten`]. By default 10 seconds.
    pub time_limit: Option<String>,
    /// For [`apply`]: undo the moves.
    #[serde(default)]
    pub inverse: bool,
}

impl MovesRequest {
    fn problem(&self) -> Result<(Problem, Notation), ApiError> {
        let MovesRequest { board, size, goal, blank, columns, metric, colours, .. } = self.clone();
        let problem =
            BoardRequest { board, size, goal, blank, columns, metric, colours }.problem()?;
        Ok((problem, optional("notation", &self.notation)?.unwrap_or_default()))
    }

    /// For all but [`apply`].
    fn moves(&self, puzzle: &Puzzle, notation: Notation) -> Result<Vec<Move>, ApiError> {
        if self.inverse {
            return Err(in_field("inverse")("only apply takes it"));
        }
        notation.read(puzzle.start(), &self.moves).map_err(in_field("moves"))
    }

    /// Runs a search that takes the moves for a solution.
    fn search<T>(
        &self,
        search: impl FnOnce(&Puzzle, &[Move], &Options) -> Result<T, SolveError>,
    ) -> Result<(Problem, T, Notation), ApiError> {
        let (problem, notation) = self.problem()?;
        let time_limit = optional("time_limit", &self.time_limit)?.unwrap_or_default();
        let options = Options { time_limit, ..Options::default() };
        match search(&problem.puzzle, &self.moves(&problem.puzzle, notation)?, &options) {
            Err(error @ SolveError::NotASolution) => Err(in_field("moves")(error)),
            found => Ok((problem, found?, notation)),
        }
    }
}

/// How good a solution is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GradeReply {
    /// `WxH`.
    pub size: String,
    /// The board as a request takes it.
    pub board: String,
    /// The goal as a request takes it.
    pub goal: String,
    /// The colours of the goal, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<String>,
    /// What counts as one move.
    pub metric: String,
    /// How moves are written.
    pub notation: String,
    /// The length of the solution that was given.
    pub length: Length,
    /// The length of the best that was found.
    pub optimal_length: Length,
    /// Whether it is proved that none is shorter than that.
    pub optimal: bool,
    /// No solution is shorter.
    pub lower_bound: Length,
    /// The best solution that was found.
    pub best_moves: String,
    /// Each is proved.
    pub mistakes: Vec<MistakeReply>,
    /// How many of the first moves there was no time to grade.
    pub ungraded: Length,
}

/// A move that lost ground.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MistakeReply {
    /// Its place among the moves, counted from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// The move.
    pub played: String,
    /// An optimal move in its place. It is empty if the board was already solved.
    pub better: String,
    /// How much longer it made the solution.
    pub lost: Length,
}

impl GradeReply {
    /// The reply that states the grade of `moves`.
    ///
    /// # Panics
    ///
    /// If the grade is that of other moves.
    pub fn new(problem: &Problem, moves: &[Move], grade: &Grade, notation: Notation) -> GradeReply {
        let (puzzle, outcome) = (&problem.puzzle, &grade.outcome);
        let (mut board, mut played) = (puzzle.start().clone(), 0);
        let written = |mistake: &Mistake| {
            board = board.after(&moves[played..mistake.offset]).expect("graded moves are legal");
            played = mistake.offset;
            MistakeReply {
                number: mistake.number,
                played: notation.write(&board, &mistake.played),
                better: notation.write(&board, &mistake.better),
                lost: mistake.lost,
            }
        };
        GradeReply {
            size: puzzle.shape().to_string(),
            board: puzzle.start().to_string(),
            goal: problem.goal.to_string(),
            colours: problem.colours(),
            metric: puzzle.metric().to_string(),
            notation: notation.to_string(),
            length: grade.length,
            optimal_length: outcome.length().unwrap_or(grade.length),
            optimal: outcome.is_optimal(),
            lower_bound: outcome.lower_bound,
            best_moves: notation.write(puzzle.start(), outcome.moves().unwrap_or(moves)),
            mistakes: grade.mistakes.iter().map(written).collect(),
            ungraded: grade.ungraded,
        }
    }
}

/// The board after the moves, or with `inverse` the one before them.
pub fn apply(request: &MovesRequest) -> Result<BoardReply, ApiError> {
    let (problem, notation) = request.problem()?;
    let board = play(problem.puzzle.start(), &request.moves, notation, request.inverse);
    Ok(BoardReply::new(&problem.starting_at(board.map_err(in_field("moves"))?)?))
}

/// Names each move of a solution that lost ground, and a better one.
pub fn grade(
    request: &MovesRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<GradeReply, ApiError> {
    let (problem, (moves, grade), notation) = request.search(|puzzle, moves, options| {
        Ok((moves.to_vec(), solver.grade(puzzle, moves, options, control)?))
    })?;
    Ok(GradeReply::new(&problem, &moves, &grade, notation))
}

/// Finds a solution that is no longer than the one given.
pub fn shorten(
    request: &MovesRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<SolveReply, ApiError> {
    let (problem, outcome, notation) =
        request.search(|puzzle, moves, options| solver.shorten(puzzle, moves, options, control))?;
    Ok(SolveReply::new(&problem, &outcome, notation))
}

/// The board's [`picture`].
pub fn render(request: &MovesRequest) -> Result<String, ApiError> {
    let (Problem { puzzle, .. }, notation) = request.problem()?;
    picture(&puzzle, &request.moves(&puzzle, notation)?).map_err(in_field("moves"))
}
