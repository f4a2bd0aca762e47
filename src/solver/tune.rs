//! Choosing partitions and a direction for a hard board, and growing the pool that they come from.

use std::sync::Arc;
use std::time::Duration;

use super::attempt::Attempt;
use super::proof::View;
use super::toolkit::{Gear, automaton_depths};
use super::{Event, Setting, SolveError, Solver, Stage, Technique};
use crate::board::{Cell, Length, Puzzle};
use crate::heuristic::{Additive, Choice, expansion_cost};
use crate::ida::{Automaton, Root, Rules, Sample};
use crate::pdb::{BuildPlan, Grid, Job, Partition, TableError, TableId, tilings};
use crate::sys::{ByteSize, Stop};

/// Below this many expansions, choosing would take longer than it saves.
const LEAST_WORK: f64 = 10e6;
/// A second choice needs this many times the work that the first was sized for.
const RETUNE_FACTOR: f64 = 2.5;
const LEAST_RETUNE_WORK: f64 = 150e6;
/// The share of the time ahead that may go to new tables, in each direction.
const GROWTH_SHARE: f64 = 0.15;
/// The share of the memory limit that one direction's pool may take.
const MEMORY_SHARE: f64 = 0.45;
/// From this much work on, the deeper automaton repays its building.
const DEEP_AUTOMATON_WORK: f64 = 2e9;
/// With less time than this left, the deeper automaton is not started.
const DEEP_AUTOMATON_TIME: Duration = Duration::from_secs(120);
/// The work that justifies one more node in each level of a sample.
const WORK_A_MEMBER: f64 = 0.6e6;
const LEAST_POPULATION: usize = 128;
const MOST_POPULATION: usize = 1500;
const MOST_ROUNDS: u64 = 12;
/// An offer is judged on a sample this many times as large as those that chose it.
const APPRAISAL: usize = 5;

/// Gear, and the estimated cost of the iteration under it.
struct Offer {
    gear: Option<Gear>,
    size: f64,
    cost: f64,
}

/// How thoroughly to choose.
#[derive(Clone)]
struct Effort {
    bound: Length,
    population: usize,
    automaton: Arc<Automaton>,
    stop: Stop,
}

impl Attempt<'_> {
    pub fn may_tune(&self, view: &View<'_>) -> bool {
        let options = self.context.options;
        let has_lever = options.allows_lever(Technique::PARTITIONS)
            || options.allows_lever(Technique::DIRECTION);
        has_lever && options.catalogue.is_automatic() && view.gear.rules.additive().grid.has_pool()
    }

    /// More threads finish the search sooner, but much of the choosing is serial. So it takes this
    /// many times the work to justify the same choosing.
    pub fn tuning_scale(&self) -> f64 {
        (self.context.sweeper.threads() as f64 / 2.0).sqrt().max(1.0)
    }

    pub fn tuning_pays(&self, work: f64) -> bool {
        let scale = self.tuning_scale();
        let least = if self.stop.deadline.is_some() { 4.0 * LEAST_WORK } else { LEAST_WORK };
        match self.standing.tuned_for {
            0.0 => work > least * scale,
            before => work > (RETUNE_FACTOR * before).max(LEAST_RETUNE_WORK * scale),
        }
    }

    /// Returns gear that makes the iteration at `bound` cheaper, if it finds any.
    pub fn tune(
        &mut self,
        view: &View<'_>,
        bound: Length,
        work: f64,
    ) -> Result<Option<Arc<Gear>>, SolveError> {
        let better = self.find_better_gear(view, bound, work);
        self.standing.tuned_for = work;
        Ok(self.optional(better)?.flatten())
    }

    fn tuned_automaton(
        &mut self,
        usual: &Arc<Automaton>,
        work: f64,
    ) -> Result<Arc<Automaton>, TableError> {
        let (solver, shape) = (self.context.solver, self.puzzle.shape());
        let deep = automaton_depths(shape)[1];
        let is_stored = solver.has_automaton(shape, deep);
        let pays = work > DEEP_AUTOMATON_WORK
            && self.stop.time_left().is_none_or(|left| left > DEEP_AUTOMATON_TIME)
            && solver
                .check_plan(
                    &solver.plan_automaton(Automaton::label(shape, deep), BuildPlan::default()),
                )
                .is_ok();
        if !self.context.options.allows(Technique::AUTOMATON) || !(is_stored || pays) {
            return Ok(usual.clone());
        }
        self.prepare(!is_stored, |job| solver.automaton(shape, deep, job))
    }

    fn find_better_gear(
        &mut self,
        view: &View<'_>,
        bound: Length,
        work: f64,
    ) -> Result<Option<Arc<Gear>>, SolveError> {
        self.report(Stage::Choosing);
        let (solver, options) = (self.context.solver, self.context.options);
        let automaton = self.tuned_automaton(&view.gear.rules.automaton(), work)?;
        let population = ((work / WORK_A_MEMBER / self.tuning_scale()) as usize)
            .clamp(LEAST_POPULATION, MOST_POPULATION);
        let mut effort = Effort { bound, population, automaton, stop: self.stop.clone() };
        let mut expanded = 0;
        let mut offers =
            vec![solver.pool.install(|| Offer::appraise(view.root, &effort, &mut expanded))];
        let before = offers[0].size;
        for reversed in [false, true] {
            if self.stop.is_due() || (reversed && !options.allows_lever(Technique::DIRECTION)) {
                continue;
            }
            let puzzle = if reversed { self.puzzle.reversed() } else { self.puzzle.clone() };
            let Some(pool) = self
                .load_pool(&puzzle, Duration::from_secs_f64(GROWTH_SHARE * work / self.rate()))?
            else {
                continue;
            };
            effort.stop = self.stop.clone();
            let (choose, isa) = (options.allows_lever(Technique::PARTITIONS), options.isa());
            let gear_of = |chosen: &[usize]| {
                let additive = pool.subset(chosen);
                let setting = Setting {
                    reversed,
                    partitions: additive.partitions.clone(),
                    automaton_depth: effort.automaton.depth(),
                };
                Gear { setting, rules: Rules::new(additive, effort.automaton.clone(), isa) }
            };
            let offer = solver.pool.install(|| {
                let gear = match choose {
                    true => {
                        gear_of(&choose_from(&pool, &puzzle, &effort, &gear_of, &mut expanded)?)
                    }
                    false => gear_of(&(0..pool.partitions.len()).collect::<Vec<_>>()),
                };
                let offer =
                    Offer::appraise(&Root::new(&gear.rules, &puzzle)?, &effort, &mut expanded);
                Ok::<_, TableError>(Offer { gear: Some(gear), ..offer })
            })?;
            offers.push(offer);
        }
        self.standing.expanded += expanded;
        offers.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        let best = offers.remove(0);
        let reversed = best.gear.as_ref().unwrap_or(view.gear).setting.reversed;
        let mut others = offers.into_iter().filter_map(|offer| offer.gear);
        self.other_way = others.find(|gear| gear.setting.reversed != reversed).map(Arc::new);
        let Some(gear) = best.gear else { return Ok(None) };
        self.standing.sizes =
            self.standing.sizes.map(|size| (size as f64 * best.size / before.max(1.0)) as u64);
        self.standing.setting = Some(gear.setting.clone());
        let (partitions, patterns) =
            (gear.setting.partitions.len(), gear.rules.additive().patterns.len());
        self.context.control.tell(Event::Chose {
            partitions,
            patterns,
            reversed: gear.setting.reversed,
        });
        Ok(Some(Arc::new(gear)))
    }

    /// The partitions to choose from: those whose tables are stored, or can be built in `time`.
    fn load_pool(
        &mut self,
        puzzle: &Puzzle,
        time: Duration,
    ) -> Result<Option<Additive>, TableError> {
        let (solver, options, control) =
            (self.context.solver, self.context.options, self.context.control);
        let (grid, home) = (Grid::new(puzzle.shape()), puzzle.goal().blank());
        let mut candidates =
            options.catalogue.partitions(&grid, home, options.allows(Technique::REFLECTION))?;
        if options.allows_lever(Technique::PARTITIONS) {
            let usual = candidates.clone();
            candidates.extend(
                solver.tilings(&grid, home).iter().filter(|it| !usual.contains(it)).cloned(),
            );
        }
        let time = if options.allows(Technique::POOL_GROWTH) { time } else { Duration::ZERO };
        let (partitions, plan) =
            solver.pool.install(|| solver.affordable_pool(&grid, home, candidates, time));
        if partitions.is_empty() {
            return Ok(None);
        }
        if plan.missing > 0 {
            control.tell(Event::GrowingPool(&plan));
        }
        let load = |job: &Job<'_>| Additive::load(&solver.store, &grid, home, partitions, job);
        self.prepare(plan.missing > 0, load).map(Some)
    }
}

impl Offer {
    fn appraise(root: &Root<'_>, effort: &Effort, expanded: &mut u64) -> Offer {
        let samples = Sample::take_several(root, effort.bound, APPRAISAL * effort.population, 99);
        *expanded += samples.iter().map(Sample::expanded).sum::<u64>();
        let size = Sample::mean_size(&samples);
        Offer { gear: None, size, cost: size * expansion_cost(&root.rules().additive().patterns) }
    }
}

/// Samples the tree under the partitions so far, adds those that cut it most, and repeats.
fn choose_from(
    pool: &Additive,
    puzzle: &Puzzle,
    effort: &Effort,
    gear_of: &dyn Fn(&[usize]) -> Gear,
    expanded: &mut u64,
) -> Result<Vec<usize>, TableError> {
    let mut choice = Choice::new(pool, &puzzle.homes(), crate::sys::Isa::best())?;
    for round in 0..MOST_ROUNDS {
        // The pool's first partition gives the first sample, and must then earn its place.
        let gear = gear_of(if round == 0 { &[0] } else { &choice.chosen });
        let samples = Sample::take_several(
            &Root::new(&gear.rules, puzzle)?,
            effort.bound,
            effort.population,
            round,
        );
        *expanded += samples.iter().map(Sample::expanded).sum::<u64>();
        let trees: Vec<_> = samples.into_iter().map(|it| it.tree).collect();
        if trees[0].is_empty()
            || effort.stop.is_due()
            || !(choice.extend(&trees, effort.bound) || round == 0)
        {
            break;
        }
    }
    Ok(if choice.chosen.is_empty() { vec![0] } else { choice.chosen })
}

impl Solver {
    fn tilings(&self, grid: &Grid, home: Cell) -> Arc<[Partition]> {
        self.kept()
            .tilings
            .entry((grid.shape, home))
            .or_insert_with(|| tilings(grid, home).into())
            .clone()
    }

    /// Takes candidates in order, while their tables fit the limits and the time.
    fn affordable_pool(
        &self,
        grid: &Grid,
        home: Cell,
        mut candidates: Vec<Partition>,
        time: Duration,
    ) -> (Vec<Partition>, BuildPlan) {
        let patterns = Partition::distinct_patterns(&candidates, grid, home);
        let table_of: rustc_hash::FxHashMap<_, TableId> =
            patterns.iter().map(|pattern| (pattern.cells, pattern.table)).collect();
        let memory = ByteSize((self.store.limits().memory.0 as f64 * MEMORY_SHARE) as u64);
        let mut tally = self.store.tally();
        let spare_disk = self.store.spare_disk();
        candidates.retain(|partition| {
            let tables = || partition.patterns().iter().map(|cells| table_of[cells]);
            let plan = tally.plan_with(tables());
            let fits = plan.time <= time
                && plan.new_disk <= spare_disk
                && plan.total_disk.max(plan.peak_memory) <= memory;
            if fits {
                tally.add(tables());
            }
            fits
        });
        (candidates, tally.plan)
    }
}
