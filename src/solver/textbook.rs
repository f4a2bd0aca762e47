//! Running the textbook algorithms.

use super::context::{Context, Solving};
use super::control::{Event, Progress, Stage};
use super::options::{Algorithm, Heuristic, Technique};
use super::outcome::{Limit, SolveError};
use super::painted::{has_painted_tables, load_painted};
use super::prepare::load_usual;
use super::quads::has_quads;
use super::state::SearchState;
use crate::board::Length;
use crate::classic::{Budget, End, Searched, astar, bfs, bidirectional, deepening};
use crate::heuristic::{Crossings, Estimate, LinearConflict, Manhattan, Packings, Painted};
use crate::sys::Instant;

/// A first try without tables, which takes about as long as opening small ones.
pub(super) const GLANCE: u64 = 30_000;
/// What a shape may spend on glances before loading its stored tables is the cheaper way.
const GLANCES_WORTH_LOADING: u64 = 150_000;
/// The most that one board spends to avoid building tables: some 25 milliseconds.
const LONGEST_TRY: u64 = 500_000;
const EXPANSIONS_A_SECOND: f64 = 20e6;

/// The most that a search may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spending {
    /// Of the time left.
    pub share: f64,
    pub expansions: Option<u64>,
}

impl Spending {
    pub const ALL: Spending = Spending { share: 1.0, expansions: None };
}

/// Runs a textbook algorithm on one thread. Returns the memory limit, if that ended it.
pub(super) fn search_by_textbook(
    solving: &mut Solving<'_>,
    algorithm: Algorithm,
    heuristic: Heuristic,
    spending: Spending,
) -> Result<Option<Limit>, SolveError> {
    let (Context { cache, options, .. }, puzzle) = (solving.context, solving.puzzle);
    let has_quads = has_quads(puzzle.shape()) && options.catalogue.is_automatic();
    Ok(match (algorithm, heuristic) {
        (Algorithm::Bfs, _) => run(solving, spending, |budget| bfs::solve(puzzle, budget)),
        (Algorithm::Bidirectional, _) => {
            run(solving, spending, |budget| bidirectional::solve(puzzle, budget))
        }
        (_, Heuristic::Pdb) if has_painted_tables(puzzle) => {
            let loaded = load_painted(solving)?;
            let tables = Painted::new(puzzle, &loaded);
            tables.see(&puzzle.start_colours())?;
            informed(solving, algorithm, &tables, spending)
        }
        _ if !puzzle.is_plain() => informed(solving, algorithm, &Crossings::new(puzzle), spending),
        (_, Heuristic::Manhattan) => {
            informed(solving, algorithm, &Manhattan::new(puzzle), spending)
        }
        (_, Heuristic::LinearConflict) => {
            informed(solving, algorithm, &LinearConflict::new(puzzle), spending)
        }
        (_, Heuristic::Pdb) if has_quads => {
            let tables = solving.table_work(false, |job| cache.quads(puzzle.shape(), job))?;
            informed(solving, algorithm, &Packings::new(puzzle, &tables), spending)
        }
        (_, Heuristic::Pdb) => {
            let loaded = load_usual(solving)?;
            loaded.rules.additive().readings(&puzzle.homes())?;
            informed(solving, algorithm, loaded.rules.additive(), spending)
        }
    })
}

fn informed(
    solving: &mut Solving<'_>,
    algorithm: Algorithm,
    estimate: &impl Estimate,
    spending: Spending,
) -> Option<Limit> {
    let (puzzle, known) = (solving.puzzle, solving.state.lower_bound);
    run(solving, spending, |budget| match algorithm {
        Algorithm::AStar => astar::solve(puzzle, estimate, budget),
        _ => deepening::solve(puzzle, estimate, known, budget),
    })
}

/// Runs plain IDA* on all workers, for a solution that is shorter than the best.
pub(super) fn prove_together(
    solving: &mut Solving<'_>,
    estimate: &(impl Estimate<Memo: Sync> + Sync),
    spending: Spending,
) {
    let (workers, puzzle) = (solving.context.workers, solving.puzzle);
    let lengths = solving.state.open_lengths();
    if !lengths.is_empty() {
        run(solving, spending, |budget| {
            workers.run(|| deepening::solve_together(puzzle, estimate, lengths, budget))
        });
    }
}

/// Runs a search within a budget, tells of its progress, and takes in what it found.
pub(super) fn run(
    solving: &mut Solving<'_>,
    Spending { share, expansions }: Spending,
    search: impl FnOnce(&Budget<'_>) -> Searched,
) -> Option<Limit> {
    let (control, saver) = (solving.context.control, solving.saver);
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
    let searched = search(&budget);
    solving.state.expanded += searched.expanded;
    solving.state.prove(searched.lower_bound);
    match searched.end {
        End::Solved(moves) => solving.state.offer(moves),
        End::OutOfMemory => return Some(Limit::Memory(memory)),
        End::Stopped => {}
    }
    None
}

/// Tries to answer without the tables, for as long as that is cheaper than getting them ready.
pub(super) fn try_quick_start(solving: &mut Solving<'_>) -> Result<(), SolveError> {
    let (Context { workers, cache, options, .. }, goal) = (solving.context, solving.puzzle.goal());
    let is_free_to_choose = options.heuristic.is_none() && options.catalogue.is_default();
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
    let spending = Spending { share: 0.2, expansions: Some(expansions) };
    search_by_textbook(solving, Algorithm::Ida, Heuristic::LinearConflict, spending)?;
    // Setting a search up costs about as much as this many expansions.
    let spent = solving.state.expanded - before + 50;
    solving.context.cache.spend_without_tables(solving.puzzle.shape(), spent);
    Ok(solving.state.is_proved())
}
