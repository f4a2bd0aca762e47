//! The functions for many boards. Each gives the bytes of an array, with a row for each board.

use std::ops::ControlFlow;

use itertools::Itertools;
use pyo3::{PyResult, Python, pyfunction};
use tilestar::{
    Answer, Heuristic, Hint, Length, Move, Options, Outcome, Puzzle, SolveError, UnknownName,
};

use crate::boards::Boards;
use crate::call::{self, Call, go_on};
use crate::failure::Failure;
use crate::settings::Settings;

/// So many boards at a time become puzzles, which take far more room than an array's rows.
const CHUNK: usize = 1 << 14;
const UNSOLVABLE: i64 = -1;
const COLUMNS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// The result so far.
#[derive(Default)]
struct Rows {
    bytes: Vec<u8>,
    count: usize,
    failure: Option<Failure>,
}

impl Rows {
    fn push<const N: usize>(&mut self, row: Result<[u8; N], Failure>) -> ControlFlow<()> {
        match row {
            Ok(row) => {
                self.bytes.extend(row);
                self.count += 1;
                ControlFlow::Continue(())
            }
            Err(failure) => {
                self.failure = Some(failure.in_row(self.count));
                ControlFlow::Break(())
            }
        }
    }
}

/// Every board is checked before any is searched, so that a bad one wastes no work.
fn label(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    label_chunk: impl Fn(&Call<'_>, &[Puzzle], &Options, &mut Rows) -> Result<(), SolveError>
    + Send
    + 'static,
) -> PyResult<Vec<u8>> {
    call::search(py, settings.threads, move |call| {
        let request = settings.request()?;
        let options = request.search.read()?;
        let puzzles = || {
            let problems = boards.iter().flat_map(|boards| boards.problems(&request));
            problems.enumerate().map(|(row, problem)| {
                go_on(call.cancel)?;
                Ok::<_, Failure>(problem.map_err(|failure| failure.in_row(row))?.puzzle)
            })
        };
        puzzles().try_for_each(|puzzle| puzzle.map(drop))?;
        let mut rows = Rows::default();
        for chunk in &puzzles().chunks(CHUNK) {
            label_chunk(call, &chunk.collect::<Result<Vec<_>, _>>()?, &options, &mut rows)?;
            rows.failure.take().map_or(Ok(()), Err)?;
        }
        // A cancelled batch ends early with no error.
        go_on(call.cancel).map(|()| rows.bytes)
    })
}

fn number(length: Option<Length>) -> [u8; 8] {
    length.map_or(UNSOLVABLE, |length| length.0.into()).to_ne_bytes()
}

/// `unproved` stands in for a distance that there was no time to prove.
#[pyfunction]
pub fn distances(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    unproved: Option<i64>,
) -> PyResult<Vec<u8>> {
    let row = move |outcome: Result<Outcome, SolveError>| {
        let outcome = outcome?;
        match outcome.answer {
            Answer::Optimal(_) | Answer::Unsolvable => Ok(number(outcome.length())),
            _ => unproved.map(i64::to_ne_bytes).ok_or_else(|| Failure::unproved(&outcome)),
        }
    };
    label(py, boards, settings, move |call, puzzles, options, rows| {
        call.solver.solve_batch(puzzles, options, call.control, |_, it| rows.push(row(it)))
    })
}

#[pyfunction]
pub fn best_moves(py: Python<'_>, boards: Vec<Boards>, settings: Settings) -> PyResult<Vec<u8>> {
    let row = |hint: Result<Hint, SolveError>| {
        let hint = hint?;
        match hint.complete || hint.outcome.answer == Answer::Unsolvable {
            true => Ok(COLUMNS.map(|step| hint.moves.contains(&step).into())),
            false => Err(Failure::unproved(&hint.outcome)),
        }
    };
    label(py, boards, settings, move |call, puzzles, options, rows| {
        call.solver.hint_batch(puzzles, options, call.control, |_, it| rows.push(row(it)))
    })
}

#[pyfunction]
pub fn heuristic(
    py: Python<'_>,
    boards: Vec<Boards>,
    name: &str,
    settings: Settings,
) -> PyResult<Vec<u8>> {
    let unknown =
        |error: UnknownName| Failure::keyword("name", error.to_string().replace('-', "_"));
    let heuristic: Heuristic = name.replace('_', "-").parse().map_err(unknown)?;
    let row = |puzzle: &Puzzle, value: Option<Length>| match value {
        None if puzzle.is_solvable() => {
            Err(Failure::board(format_args!("there are no tables for {}", puzzle.shape())))
        }
        value => Ok(number(value)),
    };
    label(py, boards, settings, move |call, puzzles, options, rows| {
        if let Some(place) = puzzles.iter().position(|it| !it.is_plain()) {
            let reason = "the heuristics count single-tile moves, with no colours";
            rows.failure = Some(Failure::board(reason).in_row(rows.count + place));
            return Ok(());
        }
        let values = call.solver.heuristic_values(puzzles, heuristic, options, call.control)?;
        let _ = puzzles.iter().zip(values).try_for_each(|(it, value)| rows.push(row(it, value)));
        Ok(())
    })
}
