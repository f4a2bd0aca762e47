//! Hints for many boards: the easy ones side by side, one to a thread.
//!
//! Once a board's distance `d` is proved, another first move keeps it exactly when the board after
//! it has a solution within `d - 1`. No such solution begins by going back, so that branch is left out.

use std::ops::ControlFlow;

use super::batch::in_order;
use super::control::Control;
use super::facade::Solver;
use super::hint::{Hint, hint_board};
use super::options::{Options, Technique};
use super::outcome::SolveError;
use super::plan::EASY_ITERATION;
use super::solve::solve_board;
use super::state::SearchState;
use crate::board::{Length, Move, Puzzle};
use crate::ida::{Aim, Root, Rules, Task, Unit, are_in_tree, pause_if, search_alone};
use crate::sys::Instant;

/// A first move that takes more expansions than this is left to all threads.
const MOST_ALONE: f64 = 8.0 * EASY_ITERATION;

/// What one thread has made of a board.
struct Head {
    state: SearchState,
    /// All of its optimal first moves, if those were easy too.
    moves: Option<Vec<Move>>,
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
        let control = &Control { checkpoint: None, ..control.clone() };
        let (context, may_descend) =
            (self.context(options, control), options.auto_may_use(Technique::DESCENT));
        let settle = |rules: Option<&Rules>, puzzle: &Puzzle, mut state: SearchState| {
            let start = Instant::now();
            let moves = rules.and_then(|it| first_moves(it, puzzle, &mut state, may_descend));
            state.time += start.elapsed();
            Some(Head { state, moves })
        };
        let finish = |puzzle: &Puzzle, head: Option<Head>| match head {
            Some(Head { state, moves: Some(moves) }) => {
                let slides = moves.into_iter().map(|step| vec![step]).collect();
                Ok(Hint::new(solve_board(context, puzzle, Some(state))?, slides, true))
            }
            head => hint_board(context, puzzle, head.map(|it| it.state)),
        };
        in_order(context, puzzles, settle, finish, &mut deliver)
    }
}

/// Returns none unless all of it is easy.
fn first_moves(
    rules: &Rules,
    puzzle: &Puzzle,
    state: &mut SearchState,
    may_descend: bool,
) -> Option<Vec<Move>> {
    if !state.is_proved() {
        return None;
    }
    let mut moves = Vec::new();
    let Some(&known) = state.best.as_ref()?.first() else { return Some(moves) };
    let bound = state.best_length()? - 1;
    for step in Move::ALL {
        let Some(next) = puzzle.after(&[step]) else { continue };
        let keeps_distance = step == known
            || match may_descend.then(|| rules.additive().descend(&next)).flatten() {
                Some(rest) => next.metric().length(&rest) == bound,
                None => has_solution_onwards(rules, &next, step, bound, state)?,
            };
        moves.extend(keeps_distance.then_some(step));
    }
    Some(moves)
}

/// Whether the board after `step` has a solution within `bound`, if that is soon known.
fn has_solution_onwards(
    rules: &Rules,
    next: &Puzzle,
    step: Move,
    bound: Length,
    state: &mut SearchState,
) -> Option<bool> {
    let root = Root::new(rules, next).ok()?;
    if root.estimate() > bound {
        return Some(false);
    }
    if bound > root.highest_bound() {
        return None;
    }
    let onwards = next.shape().neighbours(next.start().blank()).filter(|it| it.0 != step.inverse());
    let task = Task { root: &root, bound, aim: &Aim::Any };
    let mut units: Vec<Unit> = onwards.map(|(step, _)| Unit(vec![step])).collect();
    units.retain(|unit| are_in_tree(task, std::slice::from_ref(unit)));
    let result = search_alone(task, units, |expanded| pause_if(expanded as f64 > MOST_ALONE));
    state.count(result.effort);
    match result.solutions.first() {
        Some(path) => next.is_solved_by(&path.0).then_some(true),
        None => result.left.is_empty().then_some(false),
    }
}
