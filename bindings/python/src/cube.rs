//! The 2×2×2 cube. Its searches take milliseconds, so they need no thread of their own.

use pyo3::{PyResult, Python, pyfunction};
use tilestar::api::cube::{self, CubeSolveRequest, RandomCubeRequest, TurnRequest};

use crate::failure::Failure;
use crate::single::json;

#[pyfunction]
pub fn cube_solve(
    py: Python<'_>,
    cube: String,
    form: Option<String>,
    metric: String,
) -> PyResult<String> {
    let mut request = CubeSolveRequest::default();
    (request.cube, request.form, request.metric) = (cube, form, Some(metric));
    Ok(json(&py.detach(|| cube::solve(&request)).map_err(Failure::from)?))
}

#[pyfunction]
pub fn cube_turn(cube: String, form: Option<String>, moves: String) -> PyResult<String> {
    let mut request = TurnRequest::default();
    (request.cube, request.form, request.moves) = (cube, form, moves);
    Ok(cube::turn(&request).map_err(Failure::from)?.facelets)
}

#[pyfunction]
pub fn cube_random(seed: u64) -> String {
    let mut request = RandomCubeRequest::default();
    request.seed = Some(seed);
    cube::random(&request).facelets
}
