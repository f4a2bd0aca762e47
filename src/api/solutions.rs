//! Working with moves that the user brings.

use serde::Serialize;

use super::boards::BoardReply;
use super::error::{ApiError, in_field};
use super::picture::picture;
use super::playing::{play, solving_notation};
use super::problem::{Problem, ProblemReply};
use super::request::SolveRequest;
use super::solving::SolveReply;
use crate::{Control, Grade, Length, Mistake, Move, Notation, Solver};

/// The board after the moves, or with `inverse` the one before them.
pub fn apply(request: &SolveRequest) -> Result<BoardReply, ApiError> {
    let problem = request.problem()?;
    let board = play(problem.puzzle.start(), &request.moves, request.notation()?, request.inverse);
    Ok(BoardReply::new(&problem.starting_at(board.map_err(in_field("moves"))?)))
}

/// Names each move of a solution that lost ground, and a better one.
pub fn grade(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<GradeReply, ApiError> {
    let (problem, moves, notation) = read_moves(request)?;
    let grade = solver.grade(&problem.puzzle, &moves, &request.search.read()?, control)?;
    Ok(GradeReply::new(&problem, &moves, &grade, notation))
}

/// Finds a solution that is no longer than the one given.
pub fn shorten(
    request: &SolveRequest,
    solver: &Solver,
    control: &Control<'_>,
) -> Result<SolveReply, ApiError> {
    let (problem, moves, notation) = read_moves(request)?;
    let outcome = solver.shorten(&problem.puzzle, &moves, &request.search.read()?, control)?;
    Ok(SolveReply::new(&problem, &outcome, notation))
}

/// The board's [`picture`].
pub fn render(request: &SolveRequest) -> Result<String, ApiError> {
    let (problem, moves, _) = read_moves(request)?;
    picture(&problem.puzzle, &moves).map_err(in_field("moves"))
}

/// Without a notation, the moves are in the one that makes them a solution.
fn read_moves(request: &SolveRequest) -> Result<(Problem, Vec<Move>, Notation), ApiError> {
    if request.inverse {
        return Err(in_field("inverse")("only apply takes it"));
    }
    let problem = request.problem()?;
    let found = || solving_notation(&problem.puzzle, &request.moves);
    let notation = request.notation.is_none().then(found).flatten().unwrap_or(request.notation()?);
    let moves = notation.read(problem.puzzle.start(), &request.moves).map_err(in_field("moves"))?;
    Ok((problem, moves, notation))
}

/// How good a solution is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GradeReply {
    /// Its fields are written among the others.
    #[serde(flatten)]
    pub problem: ProblemReply,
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
            problem: ProblemReply::new(problem),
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
