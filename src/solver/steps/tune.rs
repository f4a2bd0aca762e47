//! Finding a better setting for a hard board: a deeper automaton, partitions and a direction.

use std::sync::Arc;
use std::time::Duration;

use super::choose::{Chooser, Direction};
use super::context::{Context, Solving};
use crate::board::{Geometry, Length};
use crate::container::TableError;
use crate::heuristic::{Additive, Walking};
use crate::pdb::{Automaton, Job, Partition};
use crate::search::kernel::Pruning;
use crate::solver::control::{Event, Stage};
use crate::solver::engine::{LoadedSetting, SearchTree, Setting};
use crate::solver::error::SolveError;
use crate::solver::options::Technique;
use crate::solver::plan::Resources;
use crate::sys::parallel;

/// The share of the time ahead that may go to new tables, in each direction.
const GROWTH_SHARE: f64 = 0.15;
/// From this much work on, tables of seven tiles repay loading and choosing from them.
const SEVENS_WORK: f64 = 30e6;
/// The share that may go to a deeper automaton, which saves about 7% for each two moves.
const AUTOMATON_SHARE: f64 = 0.03;
/// A stored automaton is opened only for so many expansions for each of its bytes.
const WORK_AN_AUTOMATON_BYTE: f64 = 0.4;
/// The work that justifies one more node in each level of a sample.
const WORK_A_MEMBER: f64 = 0.4e6;
const LEAST_POPULATION: usize = 128;
const MOST_POPULATION: usize = 1500;

pub(crate) struct Tuned {
    /// None if the present setting is still the best.
    pub better: Option<LoadedSetting>,
    /// The best for the direction that the proof will not take.
    pub other_way: Option<LoadedSetting>,
}

impl Solving<'_> {
    /// Seeks a setting that makes the iteration at `bound` cheaper, with an effort that suits its
    /// `work`. Returns none if the tables for that cannot be had.
    pub fn tune(
        &mut self,
        tree: &SearchTree<'_>,
        resources: &Resources,
        bound: Length,
        work: f64,
    ) -> Result<Option<Tuned>, SolveError> {
        self.report(Stage::Choosing);
        let tuned = self.compare_settings(tree, resources, bound, work);
        // A choice that was interrupted is made again on resuming.
        if !self.clock.is_due() {
            self.state.tuned_for = work;
        }
        self.context.optional(tuned.map_err(SolveError::from))
    }

    fn compare_settings(
        &mut self,
        tree: &SearchTree<'_>,
        resources: &Resources,
        bound: Length,
        work: f64,
    ) -> Result<Tuned, TableError> {
        let (Context { options, .. }, puzzle) = (self.context, self.puzzle);
        let root = tree.kernel_root();
        let mut pruning = root.rules().pruning().clone();
        pruning.automaton = self.deeper_automaton(pruning.automaton, resources, work)?;
        let directions = self.load_directions(&pruning, resources, work)?;
        let chooser = Chooser {
            bound,
            population: ((work / WORK_A_MEMBER / resources.tuning_scale()) as usize)
                .clamp(LEAST_POPULATION, MOST_POPULATION),
            isa: options.isa(),
            stop: self.clock.stop().clone(),
            may_choose: options.allows(Technique::Partitions),
        };
        let choose_all =
            || parallel::map(&directions, |direction| chooser.choose(direction, puzzle));
        let (present, offers) = self
            .run_stage(Stage::Choosing, || parallel::join(|| chooser.appraise(root), choose_all));
        let present = present?;
        let mut offers = offers.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.state.expanded +=
            present.expanded + offers.iter().map(|it| it.1.expanded).sum::<u64>();

        offers.sort_by(|one, other| one.1.cost.total_cmp(&other.1.cost));
        let mut offers = offers.into_iter().peekable();
        let better = offers.next_if(|(_, appraisal)| appraisal.cost < present.cost);
        let better = better.map(|(loaded, appraisal)| {
            let share = appraisal.size / present.size.max(1.0);
            self.state.sizes = self.state.sizes.map(|size| (size as f64 * share) as u64);
            self.adopt(loaded)
        });
        let reversed = better.as_ref().unwrap_or(tree.loaded).is_reversed();
        let other_way = offers.map(|(loaded, _)| loaded).find(|it| it.is_reversed() != reversed);
        Ok(Tuned { better, other_way })
    }

    /// Notes a setting as the board's own, and tells of it.
    pub(super) fn adopt(&mut self, loaded: LoadedSetting) -> LoadedSetting {
        self.state.setting = Some(loaded.setting.clone());
        if let (Setting::Patterns(setting), Some(additive)) = (&loaded.setting, loaded.additive()) {
            let (partitions, patterns) = (additive.partitions.len(), additive.patterns.len());
            let (reversed, walking) = (setting.reversed, setting.walking);
            self.context.control.tell(Event::Chose { partitions, patterns, reversed, walking });
        }
        loaded
    }

    /// The deepest automaton that this much work repays, and that fits the limits.
    fn deeper_automaton(
        &mut self,
        present: Arc<Automaton>,
        resources: &Resources,
        work: f64,
    ) -> Result<Arc<Automaton>, TableError> {
        let (Context { cache, options, .. }, shape) = (self.context, self.puzzle.shape());
        let seconds = match options.allows(Technique::PoolGrowth) {
            true => AUTOMATON_SHARE * work / resources.rate(),
            false => 0.0,
        };
        let deeper =
            Automaton::depths(shape).iter().rev().filter(|&&depth| depth > present.depth());
        for label in deeper.map(|&depth| Automaton::label(shape, depth)) {
            let plan = cache.store.plan(&[label]);
            if options.allows(Technique::Automaton)
                && plan.time.as_secs_f64() <= seconds
                && WORK_AN_AUTOMATON_BYTE * plan.total_disk.0 as f64 <= work
                && cache.store.check_storing(&plan).is_ok()
            {
                return self
                    .table_work(!plan.time.is_zero(), |job| cache.store.load_one(label, job));
            }
        }
        Ok(present)
    }

    /// Each direction may choose from the partitions whose tables are stored, or can be built in a
    /// small share of the time ahead. The same goes for walking distance, if that is in use.
    fn load_directions(
        &mut self,
        pruning: &Pruning,
        resources: &Resources,
        work: f64,
    ) -> Result<Vec<Direction>, TableError> {
        let Context { workers, cache, options, control, .. } = self.context;
        let grid = Geometry::new(self.puzzle.shape());
        let building_time = match options.allows(Technique::PoolGrowth) {
            true => Duration::try_from_secs_f64(GROWTH_SHARE * work / resources.rate())
                .unwrap_or(Duration::MAX),
            false => Duration::ZERO,
        };
        let with_sevens =
            options.allows(Technique::SevenTiles) && work > SEVENS_WORK * resources.tuning_scale();
        let (mut directions, mut in_use) = (Vec::new(), Vec::new());
        for (reversed, goal) in [(false, self.puzzle.goal()), (true, self.puzzle.start())] {
            if self.clock.is_due() || (reversed && !options.allows(Technique::Direction)) {
                break;
            }
            let home = goal.blank();
            let walking = match pruning.walking {
                Some(_) => self.load_walking(home, building_time)?,
                None => None,
            };
            in_use.extend(walking.iter().flat_map(|_| Walking::files(grid.shape, home)).flatten());
            let mut candidates =
                options.catalogue.partitions(&grid, home, options.allows(Technique::Reflection))?;
            let (partitions, plan) = workers.run(|| {
                if options.allows(Technique::Partitions) {
                    let usual = candidates.clone();
                    candidates.extend(
                        cache
                            .pool(&grid, home, with_sevens)
                            .into_iter()
                            .filter(|it| !usual.contains(it)),
                    );
                }
                let partitions = cache.affordable(&grid, home, candidates, &in_use, building_time);
                let tables = Partition::tables(&partitions, &grid, home);
                in_use.extend(&tables);
                (partitions, cache.store.plan(&tables))
            });
            if partitions.is_empty() {
                continue;
            }
            if plan.missing > 0 {
                control.tell(Event::GrowingPool(&plan));
            }
            let load = |job: &Job<'_>| Additive::load(&cache.store, &grid, home, partitions, job);
            let pool = self.table_work(plan.missing > 0, load)?;
            directions.push(Direction {
                reversed,
                pool,
                pruning: Pruning { walking, ..pruning.clone() },
            });
        }
        Ok(directions)
    }
}
