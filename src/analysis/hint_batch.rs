//! Hints for many boards: the easy ones side by side, one to a thread.
//!
//! Once a board's distance `d` is proved, another first move keeps it exactly when the board after
//! it has a solution within `d - 1`. No such solution begins by going back, so that branch is left out.

use std::ops::ControlFlow;

use super::hint::{Hint, hint_board, neighbours};
use crate::board::{Length, Move, Puzzle};
use crate::search::ida::{Aim, Task, Unit, pause_if, search_alone};
use crate::solver::{
    Control, EASY_ITERATION, LoadedSetting, Options, SearchState, SolveError, Solver, in_order,
    solve_board,
};
use crate::sys::Instant;

/// A first move that takes more expansions than this is left to all threads.
const MOST_ALONE: f64 = 8.0 * EASY_ITERATION;

/// What one thread has made of a board.
struct HeadStart {
    state: SearchState,
    /// All of its optimal first moves, if those were easy too.
    slides: Option<Vec<Vec<Move>>>,
}

impl Solver {
    /// Gives [hints](Solver::hint) for many boards, and delivers them as
    /// [`solve_batch`](Solver::solve_batch) does its results.
    pub fn hint_batch(
        &self,
        puzzles: &[Puzzle],
        options: &Options,
        control: &Control<'_>,
        mut deliver: impl FnMut(usize, Result<Hint, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let options = &Options { all: false, ..options.clone() };
        let control = &control.unsaved();
        let context = self.context(options, control);
        let settle = |loaded: &LoadedSetting, puzzle: &Puzzle, mut state: SearchState| {
            let start = Instant::now();
            let slides = first_moves(loaded, puzzle, &mut state);
            state.time += start.elapsed();
            HeadStart { state, slides }
        };
        let finish = |puzzle: &Puzzle, head: Option<HeadStart>| match head {
            Some(HeadStart { state, slides: Some(slides) }) => {
                Ok(Hint::new(solve_board(context, puzzle, Some(state))?, slides, true))
            }
            head => hint_board(context, puzzle, head.map(|it| it.state)),
        };
        in_order(context, puzzles, settle, finish, &mut deliver)
    }
}

/// Returns none unless all of it is easy.
fn first_moves(
    loaded: &LoadedSetting,
    puzzle: &Puzzle,
    state: &mut SearchState,
) -> Option<Vec<Vec<Move>>> {
    let best = state.best.clone().filter(|_| state.is_proved())?;
    let mut slides = Vec::new();
    let Some(known) = puzzle.metric().moves(&best).next() else { return Some(slides) };
    let bound = state.lower_bound() - 1;
    for (slide, next) in neighbours(puzzle) {
        if slide == known || has_solution_onwards(loaded, &next, slide[0], bound, state)? {
            slides.push(slide);
        }
    }
    Some(slides)
}

/// Whether the board after a move in the direction `step` has a solution within `bound`, if that is
/// soon known.
fn has_solution_onwards(
    loaded: &LoadedSetting,
    next: &Puzzle,
    step: Move,
    bound: Length,
    state: &mut SearchState,
) -> Option<bool> {
    let tree = loaded.tree(next, Default::default()).ok()?;
    let task = Task { tree: tree.tree(), bound, aim: &Aim::Any };
    if task.tree.first_bound() > bound || loaded.is_exact() {
        return Some(task.tree.first_bound() <= bound);
    }
    if bound > task.tree.highest_bound() {
        return None;
    }
    let onwards = next.metric().slides(next.shape()).filter(|slide| slide.step != step.inverse());
    let units = onwards.map(|slide| Unit(slide.steps().collect())).filter(|unit| task.holds(unit));
    let result =
        search_alone(task, units.collect(), |expanded| pause_if(expanded as f64 > MOST_ALONE));
    state.count(result.effort);
    match result.solutions.first() {
        Some(path) => next.is_solved_by(&path.0).then_some(true),
        None => result.left.is_empty().then_some(false),
    }
}
