//! Looking for a shorter solution, in ever wider searches.
//!
//! A beam serves up to `Resources::widest_beam`. Beyond it, a sample tells which score a beam
//! of the wanted width would demand at each depth, and IDA* searches just those nodes, on all
//! threads and ranks and in no extra memory. Such a *pass* is the last iteration, best parts first.

use std::time::Duration;

use super::context::Solving;
use crate::approx::beam;
use crate::board::Length;
use crate::heuristic::Weight;
use crate::search::Sample;
use crate::search::ida::{Aim, Iteration, Unit};
use crate::solver::control::Stage;
use crate::solver::engine::{LoadedSetting, SearchTree};
use crate::solver::error::SolveError;
use crate::solver::plan::Quota;
use crate::sys::Instant;

/// The first beam's bound, above the lower bound. It only has to end a beam that has lost its way.
const LOOSE: u32 = 120;
const STAGED_SHARE: f64 = 0.25;
const LONGEST_STAGING: Duration = Duration::from_millis(500);
const FLOOR_POPULATION: usize = 2048;

impl Solving<'_> {
    /// The widest beam that fits in memory, or 0 for a tree that has no beams.
    pub fn beam_room(&self, tree: &SearchTree<'_>) -> usize {
        let threads = self.context.workers.threads_at_once();
        tree.root().map_or(0, |root| beam::widest(root, self.improving_bound(tree), threads))
    }

    /// Searches at this width, in both directions if there is a setting for each: a solution that
    /// looks poor from one end often looks good from the other. If the width has been searched to its
    /// end, returns one direction's expansions for each second of the whole step, which sizes the
    /// next width.
    pub fn improve(
        &mut self,
        tree: &SearchTree<'_>,
        other_way: Option<&LoadedSetting>,
        width: usize,
        widest_beam: usize,
    ) -> Result<Option<f64>, SolveError> {
        let (start, before) = (Instant::now(), self.state.expanded);
        let mut cut_short = self.improve_one_way(tree, width, widest_beam)?;
        let expanded = self.state.expanded - before;
        if let Some(loaded) = other_way.filter(|_| !cut_short && !self.state.is_proved()) {
            let tree = loaded.tree(self.puzzle, Weight::default())?;
            self.state.prove(tree.tree().lower_bound());
            cut_short =
                !self.state.is_proved() && self.improve_one_way(&tree, width, widest_beam)?;
        }
        if self.state.best.is_none() {
            // Beams lose their way on long, narrow boards, where the tables are weak.
            self.seek_shorter(self.clock.stop_after(STAGED_SHARE).within(LONGEST_STAGING));
        }
        if cut_short || self.clock.is_due() {
            return Ok(None);
        }
        self.state.width = width;
        Ok(Some(expanded.max(1) as f64 / start.elapsed().as_secs_f64()))
    }

    /// The longest solution that would be an improvement.
    fn improving_bound(&self, tree: &SearchTree<'_>) -> Length {
        let state = &self.state;
        let bound =
            state.best_length().map_or(state.lower_bound() + LOOSE, |it| state.metric.below(it));
        bound.min(tree.tree().highest_bound())
    }

    /// Returns whether it was cut short: a pass ends at its first solution, and the same width may
    /// hold a shorter one.
    fn improve_one_way(
        &mut self,
        tree: &SearchTree<'_>,
        width: usize,
        widest_beam: usize,
    ) -> Result<bool, SolveError> {
        self.report(Stage::Improving);
        // The other direction's nodes may be larger.
        if width > widest_beam.min(self.beam_room(tree)) && self.state.best.is_some() {
            return self.pass(tree, width);
        }
        let (root, bound, stop) =
            (tree.kernel_root(), self.improving_bound(tree), self.clock.stop());
        let beamed = self.run_stage(Stage::Improving, || beam::search(root, bound, width, stop));
        self.state.expanded += beamed.expanded;
        if let Some(path) = beamed.moves {
            self.state.offer(tree.forwards(&Unit(path)));
        }
        Ok(false)
    }

    /// Returns whether it found a solution.
    fn pass(&mut self, tree: &SearchTree<'_>, width: usize) -> Result<bool, SolveError> {
        let (root, bound, stop) =
            (tree.kernel_root(), self.improving_bound(tree), self.clock.stop());
        let population = (width / 64).clamp(128, FLOOR_POPULATION);
        let take = || Sample::of_best(root, bound, population, width, stop);
        let Ok(sample) = self.run_stage(Stage::Improving, take) else { return Ok(false) };
        self.state.expanded += sample.expanded();
        // The floors are estimates, so the pass needs a limit of its own.
        let quota = Quota::of_expansions((width as u64).saturating_mul(2 * u64::from(bound.0)));
        let iteration = Iteration::new(bound, Aim::Promising(sample.floors()));
        let iteration = self.explore(tree, iteration, sample.size(), quota)?;
        iteration.solutions().iter().for_each(|path| self.state.offer(tree.forwards(path)));
        Ok(!iteration.solutions().is_empty())
    }
}
