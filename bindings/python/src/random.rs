//! Drawing boards.

use pyo3::exceptions::PyMemoryError;
use pyo3::{PyResult, Python, pyfunction};
use tilestar::{Board, Cancel, DistanceError, Length, RandomBoards, RandomWalks};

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
    let shape = settings.size()?.ok_or_else(|| Failure::keyword("size", "expected WxH"))?;
    let conventions = settings.conventions(Some(shape))?;
    let solved = conventions.goal_board(shape).and_then(|goal| conventions.problem(goal, None));
    let rules = solved.map_err(Failure::from)?.puzzle;
    let goal = rules.goal().clone();
    let options = settings.options()?;
    let mut room = Vec::new();
    room.try_reserve_exact(count.saturating_mul(shape.area() * size_of::<u16>()))
        .map_err(|_| PyMemoryError::new_err(format!("no room for {count} boards of {shape}")))?;
    let seed = Some(seed);
    let tiles = match (distance.map(Length), walk.map(Length)) {
        (Some(_), Some(_)) => Err(Failure::keyword("walk", "it cannot go with a distance"))?,
        (Some(distance), None) => call::search(py, settings.threads, move |call| {
            let boards =
                call.solver.boards_at_distance(rules, distance, seed, &options, call.control);
            pack(room, boards.take(count).map(|board| board.map_err(failure_of)), call.cancel)
        })?,
        (None, Some(moves)) => call::run(py, move |cancel| {
            let walks = RandomWalks::new(goal, moves, seed).with_metric(rules.metric());
            pack(room, walks.take(count).map(Ok), cancel)
        })??,
        (None, None) => call::run(py, move |cancel| {
            pack(room, RandomBoards::new(goal, seed).take(count).map(Ok), cancel)
        })??,
    };
    Ok((shape.height(), shape.width(), tiles))
}

fn pack(
    mut bytes: Vec<u8>,
    boards: impl Iterator<Item = Result<Board, Failure>>,
    cancel: &Cancel,
) -> Result<Vec<u8>, Failure> {
    for board in boards {
        go_on(cancel)?;
        bytes.extend(board?.tiles().iter().flat_map(|tile| tile.0.to_ne_bytes()));
    }
    Ok(bytes)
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
