//! The functions for one board. Each gives the JSON of its reply.

use pyo3::{PyResult, Python, pyfunction};
use serde::Serialize;
use tilestar::api::{self, GradeReply, HintReply, Problem, SolveReply};
use tilestar::{Move, SolveError};

use crate::boards::Boards;
use crate::call;
use crate::failure::Failure;
use crate::settings::Settings;

pub fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("a reply is plain data")
}

#[pyfunction]
pub fn solve(py: Python<'_>, board: Boards, settings: Settings) -> PyResult<String> {
    call::search(py, settings.threads, move |call| {
        let (problem, notation) = (board.only_problem(&settings)?, settings.notation()?);
        let outcome = call.solver.solve(&problem.puzzle, &settings.options()?, call.control)?;
        Ok(json(&SolveReply::new(&problem, &outcome, notation)))
    })
}

#[pyfunction]
pub fn hint(py: Python<'_>, board: Boards, settings: Settings) -> PyResult<String> {
    call::search(py, settings.threads, move |call| {
        let (problem, notation) = (board.only_problem(&settings)?, settings.notation()?);
        let hint = call.solver.hint(&problem.puzzle, &settings.options()?, call.control)?;
        Ok(json(&HintReply::new(&problem, &hint, notation)))
    })
}

#[pyfunction]
pub fn grade(py: Python<'_>, board: Boards, moves: String, settings: Settings) -> PyResult<String> {
    call::search(py, settings.threads, move |call| {
        let (problem, moves) = played(&board, &moves, &settings)?;
        match call.solver.grade(&problem.puzzle, &moves, &settings.options()?, call.control) {
            Err(error @ SolveError::NotASolution) => Err(Failure::board(error)),
            grade => Ok(json(&GradeReply::new(&problem, &moves, &grade?, settings.notation()?))),
        }
    })
}

/// Gives SVG.
#[pyfunction]
pub fn render(
    py: Python<'_>,
    board: Boards,
    moves: String,
    settings: Settings,
) -> PyResult<String> {
    let picture = call::run(py, move |_| {
        let (problem, moves) = played(&board, &moves, &settings)?;
        api::picture(&problem.puzzle, &moves).map_err(|error| Failure::keyword("moves", error))
    })?;
    Ok(picture?)
}

fn played(
    board: &Boards,
    moves: &str,
    settings: &Settings,
) -> Result<(Problem, Vec<Move>), Failure> {
    let problem = board.only_problem(settings)?;
    let moves = settings.notation()?.read(problem.puzzle.start(), moves);
    Ok((problem, moves.map_err(|error| Failure::keyword("moves", error))?))
}
