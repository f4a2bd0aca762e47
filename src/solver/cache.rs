//! A solver's tables, automata and pools: what they would cost, loading them, and keeping them
//! for the next board.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::options::{Options, Technique};
use super::painted::{Loaded, look_alike};
use super::setting::{LoadedSetting, Setting, automaton_depths};
use crate::board::{Board, Cell, CellSet, Grid, Puzzle, Shape};
use crate::container::{Label, TableError};
use crate::heuristic::Additive;
use crate::ida::{Automaton, Rules};
use crate::pdb::{
    BuildPlan, ByLabel, Catalogue, Job, PaintedTable, Partition, Quads, TableEvent, TableId,
    TableStore, tilings, tilings_with_sevens,
};
use crate::sys::{ByteSize, Isa, Stop, parallel};

/// Enough for a batch that mixes shapes and goals.
const MOST_KEPT: usize = 32;
/// The share of the memory limit that the pools of both directions may take together.
const POOL_MEMORY_SHARE: f64 = 0.8;

/// What the usual setting of a board depends on.
#[derive(Debug, PartialEq)]
struct UsualKey {
    shape: Shape,
    blank_home: Cell,
    catalogue: Catalogue,
    reflection: bool,
    automaton: bool,
    isa: Isa,
}

impl UsualKey {
    fn new(goal: &Board, options: &Options) -> UsualKey {
        UsualKey {
            shape: goal.shape(),
            blank_home: goal.blank(),
            catalogue: options.catalogue.clone(),
            reflection: options.allows(Technique::REFLECTION),
            automaton: options.allows(Technique::AUTOMATON),
            isa: options.isa(),
        }
    }
}

#[derive(Debug, Default)]
struct Kept {
    usual: Vec<(UsualKey, Arc<LoadedSetting>)>,
    /// Each with a puzzle that it was loaded for.
    painted: Vec<(Puzzle, Loaded)>,
    automata: FxHashMap<(Shape, usize), Arc<Automaton>>,
    /// By the blank's home, and whether they are those with patterns of seven tiles.
    tilings: FxHashMap<(Shape, Cell, bool), Arc<[Partition]>>,
    spent_without_tables: FxHashMap<Shape, u64>,
}

/// Planning takes parallel steps, so it belongs in `Workers::run`. `load`, `automaton` and `build`
/// also lock the folder, so they belong in `Context::table_work`.
#[derive(Debug)]
pub(crate) struct TableCache {
    pub store: TableStore,
    pub(super) quads: ByLabel<Arc<Quads>>,
    pub(super) painted: ByLabel<Arc<PaintedTable>>,
    kept: Mutex<Kept>,
}

impl TableCache {
    pub fn new(store: TableStore) -> TableCache {
        TableCache {
            store,
            quads: ByLabel::default(),
            painted: ByLabel::default(),
            kept: Mutex::default(),
        }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn automaton(
        &self,
        shape: Shape,
        depth: usize,
        job: &Job<'_>,
    ) -> Result<Arc<Automaton>, TableError> {
        if let Some(automaton) = self.kept().automata.get(&(shape, depth)) {
            return Ok(automaton.clone());
        }
        let automaton = Arc::new(Automaton::load(&self.store, shape, depth, job)?);
        self.kept().automata.insert((shape, depth), automaton.clone());
        Ok(automaton)
    }

    pub fn has_automaton(&self, shape: Shape, depth: usize) -> bool {
        depth == Automaton::UNDO_ONLY
            || self.store.size_if_ready(&Automaton::label(shape, depth)).is_some()
    }

    /// Loads a setting. `goal` is that of the puzzle as the setting orients it.
    pub fn load(
        &self,
        goal: &Board,
        setting: Setting,
        job: &Job<'_>,
    ) -> Result<LoadedSetting, TableError> {
        let grid = Grid::for_tables(goal.shape())?;
        let additive =
            Additive::load(&self.store, &grid, goal.blank(), setting.partitions.clone(), job)?;
        let automaton = self.automaton(grid.shape, setting.automaton_depth, job)?;
        Ok(LoadedSetting { setting, rules: Rules::new(additive, automaton, job.isa) })
    }

    /// The setting that a board starts with, and what it would cost to get ready.
    pub fn usual_setting(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        options: &Options,
    ) -> Result<(Setting, BuildPlan), TableError> {
        let grid = Grid::for_tables(goal.shape())?;
        let partitions =
            catalogue.partitions(&grid, goal.blank(), options.allows(Technique::REFLECTION))?;
        let patterns = Partition::distinct_patterns(&partitions, &grid, goal.blank());
        let plan = self.store.plan(patterns.iter().map(|pattern| pattern.table));
        let automaton_depth = if options.allows(Technique::AUTOMATON) {
            automaton_depths(grid.shape)[0]
        } else {
            Automaton::UNDO_ONLY
        };
        Ok((Setting { reversed: false, partitions, automaton_depth }, plan))
    }

    pub fn usual_if_loaded(&self, goal: &Board, options: &Options) -> Option<Arc<LoadedSetting>> {
        let key = UsualKey::new(goal, options);
        self.kept().usual.iter().find(|(kept, _)| *kept == key).map(|(_, loaded)| loaded.clone())
    }

    pub fn keep_usual(&self, goal: &Board, options: &Options, loaded: Arc<LoadedSetting>) {
        let usual = &mut self.kept().usual;
        usual.truncate(MOST_KEPT - 1);
        usual.insert(0, (UsualKey::new(goal, options), loaded));
    }

    pub(super) fn painted_if_loaded(&self, puzzle: &Puzzle) -> Option<Loaded> {
        self.kept()
            .painted
            .iter()
            .find(|(kept, _)| look_alike(kept, puzzle))
            .map(|(_, it)| it.clone())
    }

    pub(super) fn keep_painted(&self, puzzle: &Puzzle, loaded: Loaded) {
        let kept = &mut self.kept().painted;
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (puzzle.clone(), loaded));
        self.painted.with(|tables| tables.retain(|_, table| Arc::strong_count(table) > 1));
    }

    /// Adds to the expansions that boards of this shape have spent on doing without tables, and
    /// returns the total.
    pub fn spend_without_tables(&self, shape: Shape, expanded: u64) -> u64 {
        let mut kept = self.kept();
        let spent = kept.spent_without_tables.entry(shape).or_default();
        *spent += expanded;
        *spent
    }

    /// Adds an automaton to a plan.
    pub fn plan_automaton(&self, label: Label, mut plan: BuildPlan) -> BuildPlan {
        match self.store.size_if_ready(&label) {
            Some(size) => plan.add_file(size, None),
            None => {
                let states = Automaton::rough_states(label);
                let time = Duration::from_secs_f64(states as f64 * 4e-6);
                plan.add_file(ByteSize(16 * states), Some((time, ByteSize(400 * states))));
            }
        }
        plan
    }

    /// Whether a plan stays within the store's limits and the free disk.
    pub fn check_plan(&self, plan: &BuildPlan) -> Result<(), TableError> {
        self.store.check_limits(plan)?;
        self.store.check_room(plan)
    }

    /// The pool's partitions for one home of the blank, in the order that their tables are built.
    pub fn tilings(&self, grid: &Grid, home: Cell, with_sevens: bool) -> Vec<Partition> {
        let of_kind = |sevens: bool| self.tilings_of_kind(grid, home, sevens);
        let (sixes, sevens) =
            parallel::join(|| of_kind(false), || with_sevens.then(|| of_kind(true)));
        [&sixes[..], sevens.as_deref().unwrap_or_default()].concat()
    }

    fn tilings_of_kind(&self, grid: &Grid, home: Cell, sevens: bool) -> Arc<[Partition]> {
        let key = (grid.shape, home, sevens);
        let known = self.kept().tilings.get(&key).cloned();
        // The lock is not held meanwhile, since finding them takes parallel steps.
        let find = || if sevens { tilings_with_sevens(grid, home) } else { tilings(grid, home) };
        let found = known.unwrap_or_else(|| find().into());
        self.kept().tilings.insert(key, found.clone());
        found
    }

    /// Takes candidates in order, while their tables fit the limits beside those `in_use`, and can
    /// be built in `time`. Adds their tables to `in_use`, and returns the plan for getting them.
    pub fn affordable(
        &self,
        grid: &Grid,
        home: Cell,
        mut candidates: Vec<Partition>,
        in_use: &mut Vec<TableId>,
        time: Duration,
    ) -> (Vec<Partition>, BuildPlan) {
        let patterns = Partition::distinct_patterns(&candidates, grid, home);
        let table_of: FxHashMap<CellSet, TableId> =
            patterns.iter().map(|it| (it.cells, it.table)).collect();
        let memory = ByteSize((self.store.limits().memory.0 as f64 * POOL_MEMORY_SHARE) as u64);
        let spare_disk = self.store.spare_disk();
        let (mut tally, mut own) = (self.store.tally(), BTreeSet::new());
        tally.add(in_use.iter().copied());
        let time = tally.plan.time.saturating_add(time);
        candidates.retain(|partition| {
            let tables = || partition.patterns().iter().map(|cells| table_of[cells]);
            if tables().all(|table| own.contains(&table)) {
                return true;
            }
            let plan = tally.plan_with(tables());
            let fits = plan.time <= time
                && plan.new_disk <= spare_disk
                && plan.total_disk + plan.peak_memory <= memory;
            if fits {
                tally.add(tables());
                own.extend(tables());
            }
            fits
        });
        in_use.extend(&own);
        (candidates, self.store.plan(own))
    }

    /// The tables that `catalogue` needs for `goal`. With `sevens`, `full` also has as many tables
    /// of seven tiles as the limits allow.
    fn tables_of(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        sevens: bool,
        stop: &Stop,
    ) -> Result<BTreeSet<TableId>, TableError> {
        let grid = Grid::for_tables(goal.shape())?;
        let pool = |home| (home, self.tilings(&grid, home, false));
        let mut sets = parallel::map_until(stop, catalogue.pool_homes(&grid), pool)?;
        // With a pool, a board may be solved backwards, towards any home of the blank.
        let homes = if sets.is_empty() { vec![goal.blank()] } else { grid.shape.cells().collect() };
        for home in homes {
            sets.push((home, catalogue.partitions(&grid, home, true)?));
        }
        let patterns = sets
            .iter()
            .flat_map(|(home, partitions)| Partition::distinct_patterns(partitions, &grid, *home));
        let mut tables: Vec<TableId> = patterns.map(|pattern| pattern.table).collect();
        for home in catalogue.pool_homes(&grid).into_iter().filter(|_| sevens) {
            stop.check()?;
            // Called for what it adds to `tables`.
            self.affordable(
                &grid,
                home,
                self.tilings_of_kind(&grid, home, true).to_vec(),
                &mut tables,
                Duration::MAX,
            );
        }
        Ok(tables.into_iter().collect())
    }

    /// The tables that [`build`](TableCache::build) would store, and the cost of all its files.
    pub fn plan_build(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        sevens: bool,
        stop: &Stop,
    ) -> Result<(BTreeSet<TableId>, BuildPlan), TableError> {
        let with_automata = |tables: &BTreeSet<TableId>| {
            let automata = automata_of(goal.shape(), catalogue).into_iter();
            automata.fold(self.store.plan(tables.iter().copied()), |plan, label| {
                self.plan_automaton(label, plan)
            })
        };
        let tables = self.tables_of(goal, catalogue, sevens, stop)?;
        let plan = with_automata(&tables);
        match sevens && self.check_plan(&plan).is_err() {
            true => self.plan_build(goal, catalogue, false, stop),
            false => Ok((tables, plan)),
        }
    }

    /// Stores all that solving towards `goal` with `catalogue` needs.
    pub fn build(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        sevens: bool,
        job: &Job<'_>,
    ) -> Result<(), TableError> {
        let job = Job { must_store: true, ..job.clone() };
        let (tables, plan) = self.plan_build(goal, catalogue, sevens, &job.stop)?;
        self.check_plan(&plan)?;
        if plan.missing > 0 {
            (job.report)(TableEvent::Planned(&plan));
        }
        for table in tables {
            self.store.ensure(table, &job)?;
        }
        for Label { shape, size, .. } in automata_of(goal.shape(), catalogue) {
            match self.store.has_folder() {
                true => drop(Automaton::load(&self.store, shape, size, &job)?),
                false => drop(self.automaton(shape, size, &job)?),
            }
        }
        Ok(())
    }
}

fn automata_of(shape: Shape, catalogue: &Catalogue) -> Vec<Label> {
    let mut depths = automaton_depths(shape)[..if catalogue.is_full() { 2 } else { 1 }].to_vec();
    depths.dedup();
    depths.retain(|&depth| depth != Automaton::UNDO_ONLY);
    depths.into_iter().map(|depth| Automaton::label(shape, depth)).collect()
}
