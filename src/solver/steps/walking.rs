//! Adding walking distance to the pattern tables of a deep board.
//!
//! It sees how tiles crowd each other when all must cross the board, which patterns miss. On a random
//! board it cuts next to nothing, and its table is large. So three ever dearer tests must show a
//! gain: a guess at the start's distance, guesses on a sample of the tree, and a sample under the
//! table itself.

use std::sync::Arc;
use std::time::Duration;

use super::choose::Chooser;
use super::context::{Context, Solving};
use crate::board::{Cell, Length};
use crate::container::TableError;
use crate::heuristic::Walking;
use crate::search::Sample;
use crate::search::kernel::{Pruning, Root, Rules};
use crate::solver::control::Stage;
use crate::solver::engine::{LoadedSetting, SearchTree};
use crate::solver::error::SolveError;
use crate::solver::options::Technique;
use crate::solver::plan::{Resources, SIZING_POPULATION};
use crate::sys::{Stopped, parallel};

/// The nodes whose distances are guessed, and the share of them that must be cut.
const GUESSED_NODES: usize = 32;
const LEAST_CUT: f64 = 0.35;
/// The most that building may take of a time limit.
const BUILDING_SHARE: f64 = 0.5;

impl Solving<'_> {
    /// Returns the tree's setting with walking distance, if that makes the iteration at `bound` cheaper.
    pub fn add_walking(
        &mut self,
        tree: &SearchTree<'_>,
        resources: &Resources,
        bound: Length,
    ) -> Result<Option<LoadedSetting>, SolveError> {
        let added = self.compare_with_walking(tree, resources, bound);
        Ok(self.context.optional(added.map_err(SolveError::from))?.flatten())
    }

    fn compare_with_walking(
        &mut self,
        tree: &SearchTree<'_>,
        resources: &Resources,
        bound: Length,
    ) -> Result<Option<LoadedSetting>, TableError> {
        let (root, reversed) = (tree.kernel_root(), tree.loaded.is_reversed());
        let (additive, options) = (root.rules().additive(), self.context.options);
        let (shape, home) = (additive.grid.shape, additive.blank_home);
        let guess = Walking::guesser(shape, home);
        let start = guess(root.homes());
        if start < root.estimate() {
            return Ok(None);
        }
        // Below its own value it would seem to cut everything.
        let bound = bound.max(self.state.metric.above(start)).min(root.highest_bound());
        let stop = &self.clock.stop().clone();
        let (sample, cut) = self.run_stage(Stage::Choosing, || {
            let sample = Sample::take(root, bound, SIZING_POPULATION, 0, stop)?;
            let is_cut = |(depth, homes): (u32, Vec<Cell>)| guess(&homes) + depth > bound;
            let cut = parallel::map_until(stop, sample.boards(root, GUESSED_NODES), is_cut)?;
            Ok::<_, Stopped>((sample, cut))
        })?;
        self.state.expanded += sample.expanded();
        let share = cut.iter().filter(|&&is_cut| is_cut).count() as f64 / GUESSED_NODES as f64;
        if share < LEAST_CUT {
            return Ok(None);
        }
        let saved = Duration::try_from_secs_f64(share * sample.size() / resources.rate());
        let allowed = self.clock.time_left().map(|left| left.mul_f64(BUILDING_SHARE));
        let time = saved.into_iter().chain(allowed).min().unwrap_or(Duration::MAX);
        let time = if options.allows(Technique::PoolGrowth) { time } else { Duration::ZERO };
        let Some(walking) = self.load_walking(home, time)? else { return Ok(None) };

        let pruning = Pruning { walking: Some(walking), ..root.rules().pruning().clone() };
        let rules = Rules::new(additive.clone(), pruning, options.isa());
        let puzzle = if reversed { self.puzzle.reversed() } else { self.puzzle.clone() };
        let with = &Root::new(&rules, &puzzle)?;
        let bound = bound.max(with.estimate());
        let chooser = Chooser {
            bound,
            population: SIZING_POPULATION / 4,
            isa: options.isa(),
            stop: stop.clone(),
            may_choose: false,
        };
        let (without, with) = self.run_stage(Stage::Choosing, || {
            parallel::join(
                || chooser.appraise(root),
                || chooser.appraise(with).map(|it| (it, with.estimate())),
            )
        });
        let (without, (with, first_bound)) = (without?, with?);
        self.state.expanded += without.expanded + with.expanded;
        if with.cost >= without.cost {
            return Ok(None);
        }
        self.state.expect(first_bound, bound, with.size);
        Ok(Some(self.adopt(LoadedSetting::of_rules(rules, reversed))))
    }

    /// Walking distance for a goal with this home of the blank, if it fits the limits and can be
    /// built in `time`.
    pub(super) fn load_walking(
        &mut self,
        home: Cell,
        time: Duration,
    ) -> Result<Option<Arc<Walking>>, TableError> {
        let (Context { workers, cache, .. }, shape) = (self.context, self.puzzle.shape());
        let files = Walking::files(shape, home)?;
        let plan = workers.run(|| cache.store.plan(&files));
        let is_small = plan.new_disk.0 == 0;
        if (plan.time > time && !is_small) || cache.store.check_loading(&plan).is_err() {
            return Ok(None);
        }
        let walking =
            self.table_work(plan.missing > 0, |job| Walking::load(&cache.store, shape, home, job))?;
        Ok(Some(Arc::new(walking)))
    }
}
