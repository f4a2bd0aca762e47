//! The functions for one board, which are routes of the JSON API.

use pyo3::{PyResult, Python, pyfunction};
use tilestar::api::Route;

use crate::boards::Boards;
use crate::call;
use crate::failure::Failure;
use crate::settings::Settings;

/// Gives the JSON of the reply.
#[pyfunction]
pub fn answer(
    py: Python<'_>,
    route: &str,
    board: Boards,
    moves: String,
    settings: Settings,
) -> PyResult<String> {
    let route = Route::named(route).map_err(Failure::from)?;
    let mut request = board.put_in(settings.request)?;
    request.moves = moves;
    if route.searches(&request) {
        call::search(py, settings.threads, call::NO_TICK, move |call| {
            Ok(route.answer(&request, call.solver, call.control)?)
        })
    } else {
        Ok(call::run(py, call::NO_TICK, move |_| route.answer_at_once(&request))?
            .map_err(Failure::from)?)
    }
}
