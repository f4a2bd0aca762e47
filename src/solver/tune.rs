//! Finding a better setting for a hard board: a deeper automaton, partitions and a direction.

use std::sync::Arc;
use std::time::Duration;

use super::choose::Chooser;
use super::context::{Context, Solving};
use super::control::{Event, Stage};
use super::options::Technique;
use super::outcome::SolveError;
use super::plan::Means;
use super::setting::{LoadedSetting, SearchTree, automaton_depths};
use crate::board::{Grid, Length};
use crate::container::TableError;
use crate::heuristic::Additive;
use crate::ida::Automaton;
use crate::pdb::{BuildPlan, Job};
use crate::sys::parallel;

/// The share of the time ahead that may go to new tables, in each direction.
const GROWTH_SHARE: f64 = 0.15;
/// From this much work on, tables of seven tiles repay loading and choosing from them.
const SEVENS_WORK: f64 = 30e6;
/// From this much work on, the deeper automaton repays its building.
const DEEP_AUTOMATON_WORK: f64 = 4e9;
/// With less time than this left, the deeper automaton is not started.
const DEEP_AUTOMATON_TIME: Duration = Duration::from_secs(120);
/// The work that justifies one more node in each level of a sample.
const WORK_A_MEMBER: f64 = 0.4e6;
const LEAST_POPULATION: usize = 128;
const MOST_POPULATION: usize = 1500;

pub(super) struct Tuned {
    /// None if the present setting is still the best.
    pub better: Option<LoadedSetting>,
    /// The best for the direction that the proof will not take.
    pub other_way: Option<LoadedSetting>,
}

/// Seeks a setting that makes the iteration at `bound` cheaper, with an effort that suits its
/// `work`. Returns none if the tables for that cannot be had.
pub(super) fn tune(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    means: &Means,
    bound: Length,
    work: f64,
) -> Result<Option<Tuned>, SolveError> {
    solving.report(Stage::Choosing);
    let tuned = compare_settings(solving, tree, means, bound, work);
    // A choice that was interrupted is made again on resuming.
    if !solving.clock.is_due() {
        solving.state.tuned_for = work;
    }
    solving.context.optional(tuned.map_err(SolveError::from))
}

fn compare_settings(
    solving: &mut Solving<'_>,
    tree: &SearchTree<'_>,
    means: &Means,
    bound: Length,
    work: f64,
) -> Result<Tuned, TableError> {
    let (Context { options, control, .. }, puzzle) = (solving.context, solving.puzzle);
    let automaton =
        deepest_automaton(solving, work)?.unwrap_or_else(|| tree.root.rules().automaton().clone());
    let pools = load_pools(solving, means, work)?;
    let chooser = Chooser {
        bound,
        population: ((work / WORK_A_MEMBER / means.tuning_scale()) as usize)
            .clamp(LEAST_POPULATION, MOST_POPULATION),
        automaton,
        isa: options.isa(),
        stop: solving.clock.stop().clone(),
        may_choose: options.auto_may_use(Technique::PARTITIONS),
    };
    let choose_all =
        || parallel::map(&pools, |(reversed, pool)| chooser.choose(pool, puzzle, *reversed));
    let (present, offers) = solving
        .run_stage(Stage::Choosing, || parallel::join(|| chooser.appraise(&tree.root), choose_all));
    let present = present?;
    let mut offers = offers.into_iter().collect::<Result<Vec<_>, _>>()?;
    solving.state.expanded += present.expanded + offers.iter().map(|it| it.1.expanded).sum::<u64>();

    offers.sort_by(|one, other| one.1.cost.total_cmp(&other.1.cost));
    let mut offers = offers.into_iter().peekable();
    let better = offers.next_if(|(_, appraisal)| appraisal.cost < present.cost).map(
        |(loaded, appraisal)| {
            let state = &mut solving.state;
            state.sizes = state
                .sizes
                .map(|size| (size as f64 * appraisal.size / present.size.max(1.0)) as u64);
            state.setting = Some(loaded.setting.clone());
            let Additive { partitions, patterns, .. } = loaded.rules.additive();
            let reversed = loaded.setting.reversed;
            control.tell(Event::Chose {
                partitions: partitions.len(),
                patterns: patterns.len(),
                reversed,
            });
            loaded
        },
    );
    let reversed = better.as_ref().map_or(tree.setting, |it| &it.setting).reversed;
    let other_way = offers.map(|(loaded, _)| loaded).find(|it| it.setting.reversed != reversed);
    Ok(Tuned { better, other_way })
}

/// The deeper automaton, if it is stored or worth building.
fn deepest_automaton(
    solving: &mut Solving<'_>,
    work: f64,
) -> Result<Option<Arc<Automaton>>, TableError> {
    let (cache, shape) = (solving.context.cache, solving.puzzle.shape());
    let deep = automaton_depths(shape)[1];
    let is_stored = cache.has_automaton(shape, deep);
    let pays = work > DEEP_AUTOMATON_WORK
        && solving.clock.time_left().is_none_or(|left| left > DEEP_AUTOMATON_TIME)
        && cache
            .check_plan(&cache.plan_automaton(Automaton::label(shape, deep), BuildPlan::default()))
            .is_ok();
    if !solving.context.options.allows(Technique::AUTOMATON) || !(is_stored || pays) {
        return Ok(None);
    }
    solving.table_work(!is_stored, |job| cache.automaton(shape, deep, job)).map(Some)
}

/// For each direction, whether it is the reversed one, and the partitions to choose from: those
/// whose tables are stored, or can be built in a small share of the time ahead.
fn load_pools(
    solving: &mut Solving<'_>,
    means: &Means,
    work: f64,
) -> Result<Vec<(bool, Additive)>, TableError> {
    let Context { workers, cache, options, control, .. } = solving.context;
    let grid = Grid::new(solving.puzzle.shape());
    let building_time = match options.allows(Technique::POOL_GROWTH) {
        true => {
            Duration::try_from_secs_f64(GROWTH_SHARE * work / means.rate()).unwrap_or(Duration::MAX)
        }
        false => Duration::ZERO,
    };
    let with_sevens =
        options.allows(Technique::SEVEN_TILES) && work > SEVENS_WORK * means.tuning_scale();
    let (mut pools, mut in_use) = (Vec::new(), Vec::new());
    for (reversed, goal) in [(false, solving.puzzle.goal()), (true, solving.puzzle.start())] {
        if solving.clock.is_due() || (reversed && !options.auto_may_use(Technique::DIRECTION)) {
            break;
        }
        let home = goal.blank();
        let mut candidates =
            options.catalogue.partitions(&grid, home, options.allows(Technique::REFLECTION))?;
        let (partitions, plan) = workers.run(|| {
            if options.auto_may_use(Technique::PARTITIONS) {
                let usual = candidates.clone();
                candidates.extend(
                    cache
                        .tilings(&grid, home, with_sevens)
                        .into_iter()
                        .filter(|it| !usual.contains(it)),
                );
            }
            cache.affordable(&grid, home, candidates, &mut in_use, building_time)
        });
        if partitions.is_empty() {
            continue;
        }
        if plan.missing > 0 {
            control.tell(Event::GrowingPool(&plan));
        }
        let load = |job: &Job<'_>| Additive::load(&cache.store, &grid, home, partitions, job);
        pools.push((reversed, solving.table_work(plan.missing > 0, load)?));
    }
    Ok(pools)
}
