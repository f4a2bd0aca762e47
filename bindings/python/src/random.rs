//! Drawing boards.

use pyo3::{PyResult, Python, pyfunction};
use tilestar::{Board, Cancel, Control, DistanceError, Solver, TableStore, api};

use crate::call;
use crate::failure::Failure;
use crate::rows::Collector;
use crate::settings::Settings;

/// A row is a board's tiles, as 16-bit integers. `distances` are the least and the greatest.
#[pyfunction]
pub fn random(
    py: Python<'_>,
    count: usize,
    seed: u64,
    distances: Option<(u32, u32)>,
    walk: Option<u32>,
    settings: Settings,
    collector: Collector<'_>,
) -> PyResult<()> {
    let Settings { mut request, threads } = settings;
    (request.distance, request.greatest_distance) = distances.unzip();
    (request.seed, request.walk) = (Some(seed), walk);
    let bytes =
        |board: Board| Vec::from_iter(board.tiles().iter().flat_map(|it| it.0.to_ne_bytes()));
    collector.collect(|rows, tick| {
        let draw = move |solver: &Solver, control: &Control<'_>, cancel: &Cancel| {
            for board in api::random_boards(&request, solver, control)?.take(count) {
                rows.push(Ok(bytes(board.map_err(failure_of)?)), cancel)?;
            }
            Ok(())
        };
        if distances.is_some() {
            call::search(py, threads, tick, move |call| {
                draw(call.solver, call.control, call.cancel)
            })
        } else {
            let idle = || Solver::without_threads(TableStore::in_memory());
            Ok(call::run(py, tick, move |cancel| draw(&idle(), &Control::new(), cancel))??)
        }
    })
}

/// The height and the width of the boards that [`random`] draws.
#[pyfunction]
pub fn random_shape(settings: Settings) -> PyResult<(usize, usize)> {
    let shape = settings.request.solved_problem().map_err(Failure::from)?.puzzle.shape();
    Ok((shape.height(), shape.width()))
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
