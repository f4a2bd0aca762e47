//! Replaying a solution for each of many boards.

use pyo3::{PyResult, Python, pyfunction};
use tilestar::api::{Problem, Verdict};

use crate::batch::number;
use crate::boards::Boards;
use crate::call::{self, go_on};
use crate::failure::Failure;
use crate::settings::Settings;

/// The bytes of each solution's length, and the index and the fault of each row that has none.
type Replays = (Vec<u8>, Vec<(usize, String)>);

#[pyfunction]
pub fn replay_all(
    py: Python<'_>,
    boards: Vec<Boards>,
    solutions: Vec<String>,
    settings: Settings,
) -> PyResult<Replays> {
    let request = settings.request;
    let notation = request.notation().map_err(Failure::from)?;
    request.input.conventions(&request.rules).map_err(Failure::from)?;
    boards.iter().try_for_each(|boards| boards.check_layout(&request))?;
    let replay = move |problem: Result<Problem, Failure>, text: &str| {
        let verdict = Verdict::on(&problem?.puzzle, text, notation).map_err(Failure::board)?;
        match verdict {
            Verdict::Solved { length, .. } => Ok(length),
            verdict => Err(Failure::board(verdict)),
        }
    };
    Ok(call::run(py, call::NO_TICK, move |cancel| {
        let (mut lengths, mut faults) = Replays::default();
        let problems = boards.iter().flat_map(|boards| boards.problems(&request));
        for (row, (problem, text)) in problems.zip(solutions).enumerate() {
            go_on(cancel)?;
            let length = replay(problem, &text);
            lengths.extend(number(length.as_ref().ok().copied()));
            match length.map_err(|failure| failure.in_row(row)) {
                Ok(_) => {}
                Err(Failure::Board { reason, .. }) => faults.push((row, reason)),
                Err(failure) => return Err(failure),
            }
        }
        Ok((lengths, faults))
    })??)
}
