//! Drawing boards.

use pyo3::exceptions::PyMemoryError;
use pyo3::{PyResult, Python, pyfunction};
use tilestar::{Cancel, Control, DistanceError, Solver, TableStore, api};

use crate::call::{self, go_on};
use crate::failure::Failure;
use crate::settings::Settings;

/// Gives the boards' height and width, and their tiles as the bytes of 16-bit integers.
#[pyfunction]
pub fn random(
    py: Python<'_>,
    count: usize,
    seed: u64,
    distance: Option<u32>,
    walk: Option<u32>,
    settings: Settings,
) -> PyResult<(usize, usize, Vec<u8>)> {
    let mut request = settings.request()?;
    (request.seed, request.distance, request.walk) = (Some(seed), distance, walk);
    let shape = request.solved_problem().map_err(Failure::from)?.puzzle.shape();
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(count.saturating_mul(shape.area() * size_of::<u16>()))
        .map_err(|_| PyMemoryError::new_err(format!("no room for {count} boards of {shape}")))?;
    let draw = move |solver: &Solver, control: &Control<'_>, cancel: &Cancel| {
        for board in api::random_boards(&request, solver, control)?.take(count) {
            go_on(cancel)?;
            bytes.extend(
                board.map_err(failure_of)?.tiles().iter().flat_map(|it| it.0.to_ne_bytes()),
            );
        }
        Ok(bytes)
    };
    let tiles = if distance.is_some() {
        call::search(py, settings.threads, |call| draw(call.solver, call.control, call.cancel))?
    } else {
        let idle = || Solver::without_threads(TableStore::in_memory());
        call::run(py, move |cancel| draw(&idle(), &Control::new(), cancel))??
    };
    Ok((shape.height(), shape.width(), tiles))
}

fn failure_of(error: DistanceError) -> Failure {
    match error {
        DistanceError::Solve(error) => error.into(),
        DistanceError::OutOfReach { .. } => {
            let reason = format!("{error}; try a smaller distance, a longer time_limit, or walk");
            Failure::Unproved { reason, row: None }
        }
        _ => Failure::keyword("distance", error),
    }
}
