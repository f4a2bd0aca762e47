//! Listing every optimal solution.

use super::context::Solving;
use super::iterate::Run;
use super::options::{Algorithm, Heuristic};
use super::outcome::{Listing, SolveError};
use super::painted::{has_painted_tables, load_painted};
use super::prepare::{load_setting, load_usual};
use super::setting::{SearchTree, Setting};
use crate::board::{Length, MAX_CELLS, Move};
use crate::classic::{Budget, deepening};
use crate::heuristic::{Crossings, Estimate, LinearConflict, Painted};
use crate::ida::{self, Aim, Automaton, Effort, Iteration, pause_if};

const MOST_SOLUTIONS: usize = 100_000;
/// Without tables, listing is tried for this many expansions: some 25 milliseconds.
const BRIEF_TRY: u64 = 500_000;

pub(super) fn list_all(solving: &mut Solving<'_>) -> Result<Listing, SolveError> {
    let Some(best) = solving.state.best.clone().filter(|_| solving.state.is_proved()) else {
        return Ok(Listing::default());
    };
    let (options, length) = (solving.context.options, solving.state.metric.length(&best));
    let is_blind = matches!(options.algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
    let has_tables = options.heuristic_on(solving.puzzle.shape()) == Heuristic::Pdb
        && !is_blind
        && solving.puzzle.shape().area() <= MAX_CELLS;
    let (puzzle, is_plain) = (solving.puzzle, solving.puzzle.is_plain());
    let has_tables = has_tables && (is_plain || has_painted_tables(puzzle));
    let expansions = has_tables.then_some(if is_plain { BRIEF_TRY } else { BRIEF_TRY / 20 });
    let mut listing = match is_plain {
        true => list_by_walking(solving, &LinearConflict::new(puzzle), length, expansions),
        false => list_by_walking(solving, &Crossings::new(puzzle), length, expansions),
    };
    if has_tables && !listing.complete && listing.solutions.len() <= MOST_SOLUTIONS {
        let listed = match is_plain {
            true => list_with_tables(solving, length),
            false => list_with_colour_tables(solving, length),
        };
        listing = solving.context.optional(listed)?.unwrap_or(listing);
    }
    if listing.solutions.is_empty() {
        listing.solutions.push(best);
    }
    listing.solutions.sort_unstable();
    listing.solutions.truncate(MOST_SOLUTIONS);
    Ok(listing)
}

fn list_with_colour_tables(
    solving: &mut Solving<'_>,
    length: Length,
) -> Result<Listing, SolveError> {
    let loaded = load_painted(solving)?;
    Ok(list_by_walking(solving, &Painted::new(solving.puzzle, &loaded), length, None))
}

fn list_by_walking(
    solving: &mut Solving<'_>,
    estimate: &impl Estimate,
    length: Length,
    expansions: Option<u64>,
) -> Listing {
    let mut solutions = Vec::new();
    let budget = Budget { stop: solving.clock.stop().clone(), expansions, ..Budget::unlimited() };
    let mut keep = |moves: &[Move]| {
        solutions.push(moves.to_vec());
        pause_if(solutions.len() > MOST_SOLUTIONS)
    };
    let listed = deepening::all_of_length(solving.puzzle, estimate, length, &budget, &mut keep);
    solving.state.count(Effort { expanded: listed.expanded, generated: listed.generated });
    Listing { solutions, complete: listed.complete }
}

fn list_with_tables(solving: &mut Solving<'_>, length: Length) -> Result<Listing, SolveError> {
    let setting = match solving.state.setting.clone() {
        Some(setting) => setting,
        None => load_usual(solving)?.setting.clone(),
    };
    // A deeper automaton would keep only one of two equally short paths.
    let loaded =
        load_setting(solving, Setting { automaton_depth: Automaton::UNDO_ONLY, ..setting })?;
    let tree = &SearchTree::new(&loaded, solving.puzzle)?;
    if length > tree.root.highest_bound() {
        return Err(SolveError::TooDeep(tree.root.highest_bound()));
    }
    if solving.clock.is_due() {
        return Ok(Listing::default());
    }
    let (mut iteration, expected) = (Iteration::new(length), solving.state.extrapolated(length));
    let mut run = Run { solving, tree, expected, most: u64::MAX };
    let paths = ida::finish(&tree.root, &Aim::All(MOST_SOLUTIONS), &mut iteration, &mut run)?;
    Ok(Listing {
        complete: iteration.units.is_empty() && paths.len() <= MOST_SOLUTIONS,
        solutions: paths.into_iter().map(|path| tree.forwards(path.0)).collect(),
    })
}
