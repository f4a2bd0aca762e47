//! Whether moves solve a board.

use serde::Serialize;

use super::error::{ApiError, in_field};
use super::problem::{Problem, ProblemReply};
use super::request::SolveRequest;
use crate::{Board, Cost, Length, MovesError, Notation, Puzzle};

/// Replays moves. Those that cannot be played or do not solve the board are a reply, not an error.
pub fn verify(request: &SolveRequest) -> Result<VerifyReply, ApiError> {
    let (problem, notation) = (request.problem()?, request.notation()?);
    let verdict =
        Verdict::on(&problem.puzzle, &request.moves, notation).map_err(in_field("moves"))?;
    Ok(VerifyReply::new(&problem, &verdict, notation))
}

/// What comes of playing some moves. It prints as a short sentence.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Verdict {
    /// They solve the board, in so many moves of its metric.
    #[display("solved in {length}")]
    #[non_exhaustive]
    Solved {
        /// How many they are.
        length: Length,
        /// What they cost, under tile costs.
        cost: Option<Cost>,
    },
    /// They are legal, and end elsewhere.
    #[display("after the moves, {misplaced} cells differ from the goal")]
    #[non_exhaustive]
    Short {
        /// How many they are.
        length: Length,
        /// The board after them.
        end: Board,
        /// How many of its cells differ from the goal.
        misplaced: usize,
    },
    /// One of them cannot be played.
    Illegal(MovesError),
}

impl Verdict {
    /// Fails only if the text is no moves at all.
    pub fn on(puzzle: &Puzzle, text: &str, notation: Notation) -> Result<Verdict, MovesError> {
        let moves = match notation.read(puzzle.start(), text) {
            Err(error) if !error.is_syntax() => return Ok(Verdict::Illegal(error)),
            moves => moves?,
        };
        let length = puzzle.metric().length(&moves);
        if puzzle.is_solved_by(&moves) {
            return Ok(Verdict::Solved { length, cost: puzzle.cost(&moves) });
        }
        let end = puzzle.start().after(&moves).expect("the moves have been checked");
        Ok(Verdict::Short { length, misplaced: puzzle.misplaced_cells(&end), end })
    }
}

/// A [`Verdict`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VerifyReply {
    /// Its fields are written among the others.
    #[serde(flatten)]
    pub problem: ProblemReply,
    /// How the moves were read.
    pub notation: Option<String>,
    /// Whether they solve the board.
    pub solved: bool,
    /// Their length, if they do.
    pub length: Option<Length>,
    /// Their cost, if they do and the tiles have costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    /// Why they do not.
    pub error: Option<String>,
}

impl VerifyReply {
    /// The reply that states a verdict.
    pub fn new(problem: &Problem, verdict: &Verdict, notation: Notation) -> VerifyReply {
        let (length, cost) = match *verdict {
            Verdict::Solved { length, cost } => (Some(length), cost),
            _ => (None, None),
        };
        VerifyReply {
            problem: ProblemReply::new(problem),
            notation: Some(notation.to_string()),
            solved: length.is_some(),
            length,
            cost,
            error: length.is_none().then(|| verdict.to_string()),
        }
    }

    /// Stands in for a board or moves that could not be read.
    pub fn failed(error: String, problem: Option<&Problem>) -> VerifyReply {
        let problem = problem.map(ProblemReply::new).unwrap_or_default();
        VerifyReply { problem, error: Some(error), ..VerifyReply::default() }
    }
}
