//! The 2×2×2 cube. Its searches take milliseconds, so they need no thread of their own.

use pyo3::{PyResult, Python, pyfunction};
use tilestar::api::{SolveRequest, cube};

use crate::failure::Failure;

#[pyfunction]
pub fn cube_solve(
    py: Python<'_>,
    cube: String,
    form: Option<String>,
    metric: String,
) -> PyResult<String> {
    let mut request = SolveRequest::default();
    (request.cube, request.form, request.rules.metric) = (Some(cube), form, Some(metric));
    let reply = py.detach(|| cube::solve(&request)).map_err(Failure::from)?;
    Ok(serde_json::to_string(&reply).expect("a reply is plain data"))
}

#[pyfunction]
pub fn cube_turn(cube: String, form: Option<String>, moves: String) -> PyResult<String> {
    let mut request = SolveRequest::default();
    (request.cube, request.form, request.moves) = (Some(cube), form, moves);
    Ok(cube::turn(&request).map_err(Failure::from)?.facelets)
}

#[pyfunction]
pub fn cube_random(seed: u64) -> String {
    let mut request = SolveRequest::default();
    request.seed = Some(seed);
    cube::random(&request).facelets
}
