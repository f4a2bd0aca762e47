//! Looking for a shorter solution, in ever wider searches.
//!
//! A beam serves up to `Means::widest_beam`. Beyond it, a sample tells which score a beam
//! of the wanted width would demand at each depth, and IDA* searches just those nodes, on all
//! threads and ranks and in no extra memory. Such a *pass* is the last iteration, best parts first.

use std::time::Duration;

use super::context::Solving;
use super::control::Stage;
use super::iterate::Run;
use super::outcome::SolveError;
use super::setting::{LoadedSetting, SearchTree};
use super::shorter::seek_shorter;
use super::state::SearchState;
use crate::approx::beam;
use crate::board::Length;
use crate::ida::{self, Aim, Iteration, Sample};
use crate::sys::Instant;

/// The first beam's bound, above the lower bound. It only has to end a beam that has lost its way.
const LOOSE: u32 = 120;
const STAGED_SHARE: f64 = 0.25;
const LONGEST_STAGING: Duration = Duration::from_millis(500);
const FLOOR_POPULATION: usize = 2048;

/// The longest solution that would be an improvement.
pub(super) fn improving_bound(state: &SearchState, tree: &SearchTree<'_>) -> Length {
    let bound =
        state.best_length().map_or(state.lower_bound + LOOSE, |best| state.metric.below(best));
    bound.min(tree.root.highest_bound())
}

/// Searches at this width, in both directions if there is a setting for each: a solution that looks
/// poor from one end often looks good from the other. If the width has been searched to its end,
/// returns one direction's expansions for each second of the whole step, which sizes the next width.
pub(super) fn improve(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    other_way: Option<&LoadedSetting>,
    width: usize,
    widest_beam: usize,
) -> Result<Option<f64>, SolveError> {
    // Returns whether it was cut short: a pass ends at its first solution, and the same width may
    // hold a shorter one.
    let search_one_way = |solving: &mut Solving<'_>, tree: &SearchTree<'_>| {
        solving.report(Stage::Improving);
        // The other direction's nodes may be larger.
        let (bound, threads) =
            (improving_bound(&solving.state, tree), solving.context.workers.threads_at_once());
        let widest_beam = widest_beam.min(beam::widest(&tree.root, bound, threads));
        if width > widest_beam && solving.state.best.is_some() {
            return pass(solving, tree, width);
        }
        run_beam(solving, tree, width);
        Ok(false)
    };
    let (start, before) = (Instant::now(), solving.state.expanded);
    let mut cut_short = search_one_way(solving, tree)?;
    let expanded = solving.state.expanded - before;
    if let Some(loaded) = other_way.filter(|_| !cut_short && !solving.state.is_proved()) {
        let tree = SearchTree::new(loaded, solving.puzzle)?;
        solving.state.prove(tree.root.estimate());
        cut_short = !solving.state.is_proved() && search_one_way(solving, &tree)?;
    }
    if solving.state.best.is_none() {
        // Beams lose their way on long, narrow boards, where the tables are weak.
        let stop = solving.clock.stop_after(STAGED_SHARE).within(LONGEST_STAGING);
        seek_shorter(solving, stop);
    }
    if cut_short || solving.clock.is_due() {
        return Ok(None);
    }
    solving.state.width = width;
    Ok(Some(expanded.max(1) as f64 / start.elapsed().as_secs_f64()))
}

fn run_beam(solving: &mut Solving<'_>, tree: &SearchTree<'_>, width: usize) {
    let (bound, stop) = (improving_bound(&solving.state, tree), solving.clock.stop());
    let beamed =
        solving.run_stage(Stage::Improving, || beam::search(&tree.root, bound, width, stop));
    solving.state.expanded += beamed.expanded;
    if let Some(path) = beamed.moves {
        solving.state.offer(tree.forwards(path));
    }
}

/// Returns whether it found a solution.
fn pass(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    width: usize,
) -> Result<bool, SolveError> {
    let bound = improving_bound(&solving.state, tree);
    let population = (width / 64).clamp(128, FLOOR_POPULATION);
    let stop = solving.clock.stop();
    let take = || Sample::of_best(&tree.root, bound, population, width, stop);
    let Ok(sample) = solving.run_stage(Stage::Improving, take) else { return Ok(false) };
    solving.state.expanded += sample.expanded();
    // The floors are estimates, so the pass needs a limit of its own.
    let most = (width as u64).saturating_mul(2 * u64::from(bound.0));
    let mut run = Run { solving, tree, expected: sample.size(), most };
    let aim = Aim::Promising(sample.floors());
    let found = ida::finish(&tree.root, &aim, &mut Iteration::new(bound), &mut run)?;
    let has_found = !found.is_empty();
    found.into_iter().for_each(|path| solving.state.offer(tree.forwards(path.0)));
    Ok(has_found)
}
