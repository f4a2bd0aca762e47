//! The functions that search many boards. Each gives its collector a row of bytes for each board.

use std::ops::ControlFlow;

use itertools::Itertools;
use pyo3::{PyResult, Python, pyfunction};
use tilestar::api::{self, Problem, SolveReply};
use tilestar::{
    Answer, Heuristic, Hint, Length, Options, Outcome, Puzzle, SolveError, UnknownName,
};

use crate::boards::Boards;
use crate::call::{self, Call, go_on};
use crate::failure::Failure;
use crate::rows::{Collector, Rows};
use crate::settings::Settings;

/// So many boards at a time become puzzles, which take far more room than an array's rows.
const CHUNK: usize = 1 << 14;
pub const NO_LENGTH: i64 = -1;

/// Some boards, and the way to give their rows.
struct Chunk<'a> {
    call: &'a Call<'a>,
    options: &'a Options,
    rows: &'a Rows,
    /// The index of its first board.
    start: usize,
    /// A bad board has none, if the function goes on past those.
    problems: Vec<Option<Problem>>,
}

impl Chunk<'_> {
    fn puzzles(&self) -> Vec<Puzzle> {
        self.problems.iter().flatten().map(|problem| problem.puzzle.clone()).collect()
    }

    fn refuse(&self, is_bad: impl Fn(&Puzzle) -> bool, reason: &str) -> Result<(), Failure> {
        let is_bad = |row: &Option<Problem>| row.as_ref().is_some_and(|it| is_bad(&it.puzzle));
        match self.problems.iter().position(is_bad) {
            Some(place) => Err(Failure::board(reason).in_row(self.start + place)),
            None => Ok(()),
        }
    }

    fn plain_puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        let reason = "the heuristics count single-tile moves, with no colours or costs";
        self.refuse(|it| !it.is_plain(), reason).map(|()| self.puzzles())
    }

    fn push(&self, row: Result<impl AsRef<[u8]>, Failure>) -> Result<(), Failure> {
        self.rows.push(row, self.call.cancel)
    }

    /// Runs a batch of the solver, and makes a row of each of its findings. That of a bad board is
    /// [`NO_LENGTH`].
    fn search<T, R: AsRef<[u8]>>(
        &self,
        batch: impl FnOnce(
            &[Puzzle],
            &mut dyn FnMut(usize, Result<T, SolveError>) -> ControlFlow<()>,
        ) -> Result<(), SolveError>,
        row: impl Fn(&Problem, T) -> Result<R, Failure>,
    ) -> Result<(), Failure> {
        let (mut problems, mut pushed) = (self.problems.iter(), Ok(()));
        let mut next_good = || loop {
            match problems.next() {
                Some(None) => self.push(Ok(number(None)))?,
                next => return Ok(next.and_then(Option::as_ref)),
            }
        };
        batch(&self.puzzles(), &mut |_, found| {
            pushed = next_good().and_then(|problem| {
                self.push(row(problem.expect("each finding has its board"), found?))
            });
            if pushed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        pushed.and_then(|()| next_good().map(drop))
    }

    fn solve<R: AsRef<[u8]>>(
        &self,
        row: impl Fn(&Problem, Outcome) -> Result<R, Failure>,
    ) -> Result<(), Failure> {
        let Call { solver, control, .. } = self.call;
        self.search(
            |puzzles, deliver| solver.solve_batch(puzzles, self.options, control, deliver),
            row,
        )
    }
}

/// Unless `skips_bad` is set, every board is checked before any is searched, so that a bad one wastes
/// no work.
fn label(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    collector: Collector<'_>,
    skips_bad: bool,
    label_chunk: impl Fn(&Chunk<'_>) -> Result<(), Failure> + Send + 'static,
) -> PyResult<()> {
    collector.collect(|rows, tick| {
        call::search(py, settings.threads, tick, move |call| {
            let request = &settings.request;
            let options = &request.search.read()?;
            let problems = || boards.iter().flat_map(|boards| boards.problems(request));
            for (row, problem) in problems().enumerate().take_while(|_| !skips_bad) {
                go_on(call.cancel).and(problem.map_err(|failure| failure.in_row(row)))?;
            }
            for (start, chunk) in (0..).step_by(CHUNK).zip(&problems().chunks(CHUNK)) {
                let problems = chunk.map(Result::ok).collect();
                label_chunk(&Chunk { call, options, rows: &rows, start, problems })?;
                // A cancelled batch may end early with no error.
                go_on(call.cancel)?;
            }
            Ok(())
        })
    })
}

pub fn number(length: Option<Length>) -> [u8; 8] {
    length.map_or(NO_LENGTH, |length| length.0.into()).to_ne_bytes()
}

/// `unproved` stands in for a distance that there was no time to prove. With the keyword `costs`, a
/// distance is a floating-point cost.
#[pyfunction]
pub fn distances(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    collector: Collector<'_>,
    unproved: Option<i64>,
    skips_bad: bool,
) -> PyResult<()> {
    let has_costs = settings.request.rules.costs.is_some();
    let whole = move |it: i64| if has_costs { (it as f64).to_ne_bytes() } else { it.to_ne_bytes() };
    label(py, boards, settings, collector, skips_bad, move |chunk| {
        let reason = "its text gives tile costs, but the other distances count moves";
        chunk.refuse(|it| it.costs().is_some() != has_costs, reason)?;
        chunk.solve(|_, outcome| match (&outcome.answer, outcome.costs.and_then(|it| it.best)) {
            (Answer::Optimal(_), Some(cost)) => Ok(cost.0.to_ne_bytes()),
            (Answer::Optimal(_), None) => Ok(number(outcome.length())),
            (Answer::Unsolvable, _) => Ok(whole(NO_LENGTH)),
            _ => unproved.map(whole).ok_or_else(|| Failure::unproved(&outcome)),
        })
    })
}

/// A row is a line of JSON.
#[pyfunction]
pub fn solve_all(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    collector: Collector<'_>,
) -> PyResult<()> {
    let notation = settings.request.notation().map_err(Failure::from)?;
    label(py, boards, settings, collector, false, move |chunk| {
        chunk.solve(|problem, outcome| {
            let reply = SolveReply::new(problem, &outcome, notation);
            Ok(serde_json::to_string(&reply).expect("it is a plain struct") + "\n")
        })
    })
}

/// `unproved` stands in for all four flags of a board that there was no time to settle.
#[pyfunction]
pub fn best_moves(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    collector: Collector<'_>,
    unproved: Option<i8>,
) -> PyResult<()> {
    let row = move |_: &Problem, hint: Hint| match hint.complete
        || hint.outcome.answer == Answer::Unsolvable
    {
        true => Ok(api::ACTIONS.map(|step| hint.moves.contains(&step).into())),
        false => unproved
            .map(|it| [it.cast_unsigned(); 4])
            .ok_or_else(|| Failure::unproved(&hint.outcome)),
    };
    label(py, boards, settings, collector, false, move |chunk| {
        let Call { solver, control, .. } = chunk.call;
        chunk.search(
            |puzzles, deliver| solver.hint_batch(puzzles, chunk.options, control, deliver),
            row,
        )
    })
}

#[pyfunction]
pub fn heuristic(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    collector: Collector<'_>,
    name: &str,
) -> PyResult<()> {
    let unknown =
        |error: UnknownName| Failure::keyword("name", error.to_string().replace('-', "_"));
    let heuristic: Heuristic = name.replace('_', "-").parse().map_err(unknown)?;
    let row = |puzzle: &Puzzle, value: Option<Length>| match value {
        None if puzzle.is_solvable() => {
            Err(Failure::board(format_args!("there are no tables for {}", puzzle.shape())))
        }
        value => Ok(number(value)),
    };
    label(py, boards, settings, collector, false, move |chunk| {
        let (Call { solver, control, .. }, puzzles) = (chunk.call, chunk.plain_puzzles()?);
        let values = solver.heuristic_values(&puzzles, heuristic, chunk.options, control)?;
        puzzles.iter().zip(values).try_for_each(|(puzzle, value)| chunk.push(row(puzzle, value)))
    })
}

/// A row is the number of patterns, and then their values.
#[pyfunction]
pub fn pattern_values(
    py: Python<'_>,
    boards: Vec<Boards>,
    settings: Settings,
    collector: Collector<'_>,
) -> PyResult<()> {
    let first_goal = std::sync::OnceLock::new();
    label(py, boards, settings, collector, false, move |chunk| {
        let (Call { solver, control, .. }, puzzles) = (chunk.call, chunk.plain_puzzles()?);
        let goal = first_goal.get_or_init(|| puzzles[0].goal().clone());
        let tables = solver
            .additive_tables(goal, &chunk.options.catalogue, control)
            .map_err(SolveError::from)?;
        let width = tables.patterns().len();
        let row = |puzzle: &Puzzle| {
            if puzzle.goal() != goal {
                return Err(Failure::board(
                    "its shape or goal differs from the first row's, and so would its patterns",
                ));
            }
            let cursor = puzzle
                .is_solvable()
                .then(|| tables.cursor(puzzle.start()))
                .transpose()
                .map_err(SolveError::from)?;
            let values = cursor
                .iter()
                .flat_map(|it| it.pattern_values().map(Some))
                .pad_using(width, |_| None);
            Ok(Vec::from_iter(
                (width as i64).to_ne_bytes().into_iter().chain(values.flat_map(number)),
            ))
        };
        puzzles.iter().try_for_each(|puzzle| chunk.push(row(puzzle)))
    })
}
