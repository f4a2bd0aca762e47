//! Running the searches that need no kernel: the textbook algorithms, and the staged beam.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::context::{Context, REPORT_EVERY, Solving};
use super::control::{Event, Progress, Stage};
use super::options::{Algorithm, Heuristic, Technique};
use super::outcome::{Limit, SolveError};
use super::prepare::load_usual;
use super::state::SearchState;
use crate::approx::staged;
use crate::board::{Length, Move, Puzzle};
use crate::classic::{Budget, End, Searched, astar, bfs, bidirectional, deepening};
use crate::heuristic::{Estimate, LinearConflict, Manhattan};
use crate::sys::{Instant, Stop};

/// A first try without tables, which takes about as long as opening small ones.
const GLANCE: u64 = 30_000;
/// What a shape may spend on glances before loading its stored tables is the cheaper way.
const GLANCES_WORTH_LOADING: u64 = 150_000;
/// The most that one board spends to avoid building tables: some 25 milliseconds.
const LONGEST_TRY: u64 = 500_000;
const EXPANSIONS_A_SECOND: f64 = 20e6;
/// With a solution this close to the lower bound, a proof without tables may be in reach.
const PROVABLE_GAP: u32 = 24;

fn informed(
    algorithm: Algorithm,
    puzzle: &Puzzle,
    estimate: &impl Estimate,
    known: Length,
    budget: &Budget<'_>,
) -> Searched {
    match algorithm {
        Algorithm::AStar => astar::solve(puzzle, estimate, budget),
        _ => deepening::solve(puzzle, estimate, known, budget),
    }
}

/// Runs a textbook algorithm for at most a `share` of the time left, and so many `expansions`.
/// Returns the memory limit, if that ended it.
pub(super) fn search_by_textbook(
    solving: &mut Solving<'_>,
    algorithm: Algorithm,
    heuristic: Heuristic,
    share: f64,
    expansions: Option<u64>,
) -> Result<Option<Limit>, SolveError> {
    let is_blind = matches!(algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
    let loaded =
        (heuristic == Heuristic::Pdb && !is_blind).then(|| load_usual(solving)).transpose()?;
    let (control, puzzle, saver) = (solving.context.control, solving.puzzle, solving.saver);
    let (before, start, state) =
        (solving.progress(Stage::Improving), Instant::now(), &solving.state);
    let known = before.lower_bound;
    let progress = |bound: Length, expanded: u64| {
        let (lower_bound, expanded) = (bound.max(known), before.expanded + expanded);
        let (stage, time) = (Stage::Proving(bound), before.time + start.elapsed());
        control.tell(Event::Progress(Progress { stage, lower_bound, expanded, time, ..before }));
        // A failure shows at the save that follows the search.
        let _ = saver.save_if_due(|| SearchState { lower_bound, expanded, time, ..state.clone() });
    };
    let memory = solving.context.cache.store.limits().memory;
    let budget = Budget {
        stop: solving.clock.stop_after(share),
        memory,
        expansions,
        may_start_thread: solving.context.workers.pool().is_some(),
        progress: &progress,
    };
    let searched = match (algorithm, heuristic, loaded) {
        (Algorithm::Bfs, ..) => bfs::solve(puzzle, &budget),
        (Algorithm::Bidirectional, ..) => bidirectional::solve(puzzle, &budget),
        (_, _, Some(loaded)) => {
            loaded.rules.additive().readings(&puzzle.homes())?;
            informed(algorithm, puzzle, loaded.rules.additive(), known, &budget)
        }
        (_, Heuristic::Manhattan, _) => {
            informed(algorithm, puzzle, &Manhattan::new(puzzle), known, &budget)
        }
        _ => informed(algorithm, puzzle, &LinearConflict::new(puzzle), known, &budget),
    };
    solving.state.expanded += searched.expanded;
    solving.state.prove(searched.lower_bound);
    match searched.end {
        End::Solved(moves) => solving.state.offer(moves),
        End::OutOfMemory => return Ok(Some(Limit::Memory(memory))),
        End::Stopped => {}
    }
    Ok(None)
}

/// Tries to answer without the tables, for as long as that is cheaper than getting them ready.
pub(super) fn try_quick_start(solving: &mut Solving<'_>) -> Result<(), SolveError> {
    let (Context { workers, cache, options, .. }, goal) = (solving.context, solving.puzzle.goal());
    let is_free_to_choose = options.heuristic.is_none()
        && options.catalogue.is_automatic()
        && !options.catalogue.is_full();
    if !is_free_to_choose
        || !options.auto_may_use(Technique::QUICK_START)
        || cache.usual_if_loaded(goal, options).is_some()
    {
        return Ok(());
    }
    let spent = || cache.spend_without_tables(goal.shape(), 0);
    if spent() < GLANCES_WORTH_LOADING && deepen_briefly(solving, GLANCE)? {
        return Ok(());
    }
    let (_, plan) = workers.run(|| cache.usual_setting(goal, &options.catalogue, options))?;
    let worth_building = (plan.time.as_secs_f64() * EXPANSIONS_A_SECOND) as u64;
    let allowance = worth_building.saturating_sub(spent()).min(LONGEST_TRY);
    if allowance > GLANCE {
        deepen_briefly(solving, allowance)?;
    }
    Ok(())
}

/// Returns whether that has proved a solution.
fn deepen_briefly(solving: &mut Solving<'_>, expansions: u64) -> Result<bool, SolveError> {
    let before = solving.state.expanded;
    search_by_textbook(solving, Algorithm::Ida, Heuristic::LinearConflict, 0.2, Some(expansions))?;
    // Setting a search up costs about as much as this many expansions.
    let spent = solving.state.expanded - before + 50;
    solving.context.cache.spend_without_tables(solving.puzzle.shape(), spent);
    Ok(solving.state.is_proved())
}

/// Takes turns at a proof and at shorter solutions, giving the proof time only if it is in reach.
pub(super) fn search_without_tables(
    solving: &mut Solving<'_>,
    heuristic: Heuristic,
) -> Result<(), SolveError> {
    find_any_solution(solving, &solving.clock.stop().clone());
    solving.report(Stage::Improving);
    search_by_textbook(solving, Algorithm::Ida, heuristic, 0.1, Some(LONGEST_TRY))?;
    improve_in_stages(solving, solving.clock.stop_after(0.05).within(Duration::from_secs(1)));
    let is_in_reach = solving
        .state
        .best_length()
        .is_some_and(|best| best <= solving.state.lower_bound + PROVABLE_GAP);
    if solving.clock.has_limit() {
        improve_in_stages(solving, solving.clock.stop_after(if is_in_reach { 0.15 } else { 1.0 }));
    }
    if !solving.state.is_proved() && !solving.clock.is_due() {
        search_by_textbook(solving, Algorithm::Ida, heuristic, 1.0, None)?;
    }
    Ok(())
}

pub(super) fn find_any_solution(solving: &mut Solving<'_>, stop: &Stop) {
    if let Some(moves) = staged::quick(solving.puzzle, stop) {
        solving.state.offer(moves);
    }
}

/// Seeks shorter solutions line by line, which needs no tables.
pub(super) fn improve_in_stages(solving: &mut Solving<'_>, stop: Stop) {
    if solving.state.is_proved() || stop.is_due() {
        return;
    }
    let (control, puzzle, saver) = (solving.context.control, solving.puzzle, solving.saver);
    let (before, start) = (solving.progress(Stage::Improving), Instant::now());
    let state = Mutex::new(solving.snapshot());
    let locked = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let report = |state: &mut SearchState| {
        state.time = before.time + start.elapsed();
        control.tell(Event::Progress(Progress {
            best: state.best_length(),
            time: state.time,
            ..before
        }));
    };
    let improved = |moves: &[Move]| {
        let mut state = locked();
        state.offer(moves.to_vec());
        report(&mut state);
        saver.note(&state);
        // A failure shows at the save that follows the search.
        let _ = saver.save_if_due(|| state.clone());
    };
    let search = || staged::solve(puzzle, &stop, before.lower_bound, &improved);
    let found = solving.context.workers.run_watched(search, REPORT_EVERY, || report(&mut locked()));
    solving.state.expanded += found.expanded;
    if let Some(moves) = found.moves {
        solving.state.offer(moves);
    }
}
