//! One board's solve, from its first state to its checked answer.

use std::time::Duration;

use super::context::{Context, Solving};
use super::large::search_large;
use super::listing::list_all;
use super::options::{Algorithm, Heuristic};
use super::outcome::{Answer, Limit, Listing, Outcome, SolveError};
use super::painted::{has_painted_tables, search_painted};
use super::prove::search_with_tables;
use super::quads::has_quads;
use super::shorter::find_any_solution;
use super::state::SearchState;
use super::textbook::{Spending, search_by_textbook};
use crate::board::Puzzle;
use crate::container::TableError;
use crate::sys::Stop;

/// Solves a board, from a `head_start` that a batch has made or else from its checkpoint.
pub(super) fn solve_board(
    context: Context<'_>,
    puzzle: &Puzzle,
    head_start: Option<SearchState>,
) -> Result<Outcome, SolveError> {
    if !puzzle.is_plain() && !context.options.catalogue.is_default() {
        return Err(SolveError::PlainRulesOnly("a catalogue"));
    }
    if head_start.is_none() && !puzzle.is_solvable() {
        return Ok(Outcome::new(puzzle.metric(), Answer::Unsolvable));
    }
    let spent = head_start.as_ref().map_or(Duration::ZERO, |state| state.time);
    let state = head_start.or_else(|| context.control.checkpoint?.state_of(puzzle));
    solve_from(Solving::new(
        context,
        puzzle,
        state.unwrap_or_else(|| SearchState::new(puzzle)),
        spent,
    ))
}

/// Searches until the answer is proved or a limit comes.
pub(super) fn solve_from(mut solving: Solving<'_>) -> Result<Outcome, SolveError> {
    let searched = search_if_needed(&mut solving).and_then(|limit| {
        let all = solving.context.options.all.then(|| list_all(&mut solving)).transpose()?;
        Ok((limit, all))
    });
    match searched {
        Ok((limit, all)) => conclude(solving, limit, all),
        Err(error) => {
            // The work so far still goes to the checkpoint.
            let _unwanted = conclude(solving, None, None);
            Err(error)
        }
    }
}

/// Returns the memory limit, if that ended the search.
fn search_if_needed(solving: &mut Solving<'_>) -> Result<Option<Limit>, SolveError> {
    let options = solving.context.options;
    let time_limit = options.time_limit.on(solving.puzzle.shape());
    let has_had_its_time = time_limit.is_some() && solving.state.timed_out == time_limit;
    if solving.state.is_proved() || has_had_its_time {
        if !options.all {
            solving.clock.halt_unused();
        }
        return Ok(None);
    }
    let limit = search(solving)?;
    let timed_out = !solving.state.is_proved() && !solving.context.control.cancel.is_cancelled();
    solving.state.timed_out = time_limit.filter(|_| timed_out);
    Ok(limit)
}

fn search(solving: &mut Solving<'_>) -> Result<Option<Limit>, SolveError> {
    let options = solving.context.options;
    let (shape, heuristic) = (solving.puzzle.shape(), options.heuristic_on(solving.puzzle.shape()));
    let has_quads = has_quads(shape) && options.catalogue.is_automatic();
    let uses_kernel = heuristic == Heuristic::Pdb && solving.puzzle.is_plain() && !has_quads;
    let searched = match options.algorithm {
        Algorithm::Auto | Algorithm::Ida if uses_kernel => {
            search_with_tables(solving).map(|()| None)
        }
        Algorithm::Auto | Algorithm::Ida
            if heuristic == Heuristic::Pdb && has_painted_tables(solving.puzzle) =>
        {
            search_painted(solving).map(|()| None)
        }
        Algorithm::Auto => search_large(solving, heuristic).map(|()| None),
        algorithm => search_by_textbook(solving, algorithm, heuristic, Spending::ALL),
    };
    let limit = match searched {
        Err(SolveError::Table(TableError::Stopped)) => None,
        searched => searched?,
    };
    if options.algorithm == Algorithm::Auto && solving.state.best.is_none() {
        find_any_solution(solving, &Stop::default());
    }
    Ok(limit)
}

/// Checks the answer against the puzzle as it was given, and hands it over.
fn conclude(
    solving: Solving<'_>,
    limit: Option<Limit>,
    all: Option<Listing>,
) -> Result<Outcome, SolveError> {
    let Solving { context, puzzle, mut state, clock, saver } = solving;
    state.time = clock.elapsed();
    let listed = all.iter().flat_map(|all| &all.solutions);
    let replays = state.best.iter().chain(listed).all(|moves| puzzle.is_solved_by(moves));
    if !replays || state.best_length().is_some_and(|best| best < state.lower_bound) {
        return Err(SolveError::FailedCheck);
    }
    let is_proved = state.is_proved();
    if is_proved {
        (state.setting, state.open) = (None, None);
    }
    saver.note(&state);
    let answer = match state.best {
        Some(best) if is_proved => Answer::Optimal(best),
        Some(best) => Answer::Unproved(best),
        None if context.control.cancel.is_cancelled() => {
            Answer::Stopped(limit.unwrap_or(Limit::Cancelled))
        }
        None => Answer::Stopped(limit.unwrap_or(Limit::Time)),
    };
    let SearchState { metric, lower_bound, expanded, time, .. } = state;
    Ok(Outcome { answer, lower_bound, expanded, time, all, metric })
}
