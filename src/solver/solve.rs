//! One board's solve, from its first state to its checked answer.

use std::time::Duration;

use super::driver::deepen;
use super::engine::{Setting, TableKind};
use super::error::SolveError;
use super::options::{Algorithm, Heuristic};
use super::outcome::{Answer, Limit, Listing, Outcome};
use super::state::SearchState;
use super::steps::{Context, Solving};
use crate::board::{Length, Move, Puzzle};
use crate::container::TableError;
use crate::sys::Stop;

/// Solves a board, from a `head_start` that a batch has made or else from its checkpoint.
pub(crate) fn solve_board(
    context: Context<'_>,
    puzzle: &Puzzle,
    head_start: Option<SearchState>,
) -> Result<Outcome, SolveError> {
    let is_unsolvable = head_start.is_none() && !puzzle.is_solvable();
    let spent = head_start.as_ref().map_or(Duration::ZERO, |state| state.time);
    let state = head_start.or_else(|| context.control.checkpoint?.state_of(puzzle));
    let mut solving =
        Solving::new(context, puzzle, state.unwrap_or_else(|| SearchState::new(puzzle)), spent)?;
    if let Some(known) = &context.options.known {
        if !puzzle.is_solved_by(known) {
            return Err(SolveError::NotASolution);
        }
        solving.state.offer(Move::without_undoing(known.iter().copied()));
    }
    if is_unsolvable {
        let outcome = outcome_of(solving, Answer::Unsolvable, None);
        return Ok(Outcome { lower_bound: Length(0), costs: None, heuristic: None, ..outcome });
    }
    solve_from(solving)
}

/// Searches until the answer is proved or a limit comes.
pub(crate) fn solve_from(mut solving: Solving<'_>) -> Result<Outcome, SolveError> {
    let before = solving.state.expanded;
    let searched = search_if_needed(&mut solving).and_then(|limit| {
        let all = solving.context.options.all.then(|| solving.list_all()).transpose()?;
        Ok((limit, all))
    });
    if solving.state.expanded > before {
        solving.saver.check_tables()?;
    }
    match searched {
        Ok((limit, all)) => conclude(solving, limit, all),
        Err(error) => {
            // The work so far still goes to the checkpoint.
            let _unwanted = conclude(solving, None, None);
            Err(error)
        }
    }
}

/// Returns the limit that ended the search, unless that was the clock or a cancellation.
fn search_if_needed(solving: &mut Solving<'_>) -> Result<Option<Limit>, SolveError> {
    let options = solving.context.options;
    let time_limit = options.time_limit.on(solving.puzzle);
    let has_had_its_time = time_limit.is_some() && solving.state.timed_out == time_limit;
    if solving.state.is_proved() || has_had_its_time {
        if !options.all {
            solving.clock.halt_unused();
        }
        return Ok(None);
    }
    let limit = search(solving)?;
    let timed_out = !solving.state.is_proved()
        && !solving.is_past_last_bound()
        && !solving.context.control.cancel.is_cancelled();
    solving.state.timed_out = time_limit.filter(|_| timed_out && options.weight.is_one());
    Ok(limit)
}

fn search(solving: &mut Solving<'_>) -> Result<Option<Limit>, SolveError> {
    let searched = match solving.engine.algorithm {
        Algorithm::Auto | Algorithm::Ida => deepen(solving).map(|()| None),
        _ => solving.search_storing_states(),
    };
    let limit = match searched {
        Err(SolveError::Table(TableError::Stopped)) => None,
        searched => searched?,
    };
    if solving.engine.algorithm == Algorithm::Auto && solving.state.best.is_none() {
        solving.find_any_solution(&Stop::default());
    }
    Ok(limit.or(solving.is_past_last_bound().then_some(Limit::Bound)))
}

/// Checks the answer against the puzzle as it was given, and hands it over.
fn conclude(
    mut solving: Solving<'_>,
    limit: Option<Limit>,
    all: Option<Listing>,
) -> Result<Outcome, SolveError> {
    let Solving { context, puzzle, state, clock, saver, .. } = &mut solving;
    state.time = clock.elapsed();
    let listed = all.iter().flat_map(|all| &all.solutions);
    let replays = state.best.iter().chain(listed).all(|moves| puzzle.is_solved_by(moves));
    // The bound and the solution come by different ways, so a fault in either can show here.
    if !replays || state.best_length().is_some_and(|best| best < state.lower_bound()) {
        return Err(SolveError::FailedCheck);
    }
    let is_proved = state.is_proved();
    if is_proved {
        (state.setting, state.open) = (None, None);
    }
    saver.note(state);
    let answer = match state.best.clone() {
        Some(best) if is_proved => Answer::Optimal(best),
        Some(best) => Answer::Unproved(best),
        None if context.control.cancel.is_cancelled() => {
            Answer::Stopped(limit.unwrap_or(Limit::Cancelled))
        }
        None => Answer::Stopped(limit.unwrap_or(Limit::Time)),
    };
    Ok(outcome_of(solving, answer, all))
}

fn outcome_of(
    Solving { context, engine, state, .. }: Solving<'_>,
    answer: Answer,
    all: Option<Listing>,
) -> Outcome {
    let (lower_bound, _, costs) = state.standing();
    let SearchState { metric, proved, expanded, time, counters, .. } = state;
    let usual = engine.tables.map_or(Setting::Formula(engine.formula).heuristic(), |tables| {
        if tables == TableKind::Walking { Heuristic::Walking } else { Heuristic::Pdb }
    });
    let is_informed = !matches!(engine.algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
    Outcome {
        answer,
        lower_bound,
        costs,
        expanded,
        generated: counters.generated(expanded),
        algorithm: engine.algorithm,
        heuristic: is_informed.then(|| counters.heuristic.unwrap_or(usual)),
        iterations: counters.iterations,
        time,
        all,
        threads: context.workers.threads(),
        instruction_set: context.options.isa().level().into(),
        catalogue: context.options.catalogue.clone(),
        metric,
        proved,
    }
}
