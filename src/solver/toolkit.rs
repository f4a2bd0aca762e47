//! Getting tables and automata ready, and keeping them for the next board.

use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::attempt::Attempt;
use super::{Control, Event, Options, Setting, Solver, Technique};
use crate::board::{Board, Cell, Shape};
use crate::heuristic::Additive;
use crate::ida::{Automaton, Rules};
use crate::pdb::{BuildPlan, Catalogue, Grid, Job, Partition, TableError, TableEvent};
use crate::sys::{Isa, Stop};

/// The share of a time limit that building tables may take.
const BUILD_SHARE: f64 = 0.5;
/// Patterns this small build in a few milliseconds on any shape.
const FEWEST_TILES: usize = 3;
/// A generous time to build the usual automaton of any shape.
const AUTOMATON_TIME: Duration = Duration::from_secs(2);
/// Enough for a batch that mixes shapes and goals.
const MOST_KEPT: usize = 32;

/// A setting with its tables loaded.
#[derive(Debug)]
pub(crate) struct Gear {
    pub setting: Setting,
    pub rules: Rules,
}

/// What the usual gear of a board depends on.
#[derive(Debug, PartialEq)]
struct Request {
    shape: Shape,
    blank_home: Cell,
    catalogue: Catalogue,
    reflection: bool,
    automaton: bool,
    isa: Isa,
}

impl Request {
    fn new(goal: &Board, options: &Options) -> Request {
        Request {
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
pub(super) struct Kept {
    usual: Vec<(Request, Arc<Gear>)>,
    automata: FxHashMap<(Shape, usize), Arc<Automaton>>,
    pub tilings: FxHashMap<(Shape, Cell), Arc<[Partition]>>,
    /// The expansions that boards of each shape have spent on doing without tables.
    pub spent_without_tables: FxHashMap<Shape, u64>,
}

/// The depth that pays on most boards, and the one that pays on hard boards. Narrow boards branch
/// less, so they can afford more.
pub(super) fn automaton_depths(shape: Shape) -> [usize; 2] {
    match (shape.area(), shape.width().min(shape.height())) {
        (..=10, _) => [Automaton::UNDO_ONLY; 2],
        (_, 2) => [18, 20],
        (..=12, _) => [10, 10],
        (..=16, _) => [14, 14],
        _ => [14, 16],
    }
}

impl Solver {
    pub(super) fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs table work on the solver's threads.
    ///
    /// A rayon thread that waits takes up other jobs, and one that wanted a lock which the thread
    /// holds would never end. So table work takes turns, and its caller blocks instead of waiting.
    pub(crate) fn with_job<T: Send>(
        &self,
        isa: Isa,
        stop: &Stop,
        control: &Control<'_>,
        work: impl FnOnce(&Job<'_>) -> T + Send,
    ) -> T {
        let report = |event: TableEvent<'_>| control.tell(Event::Table(event));
        let job = Job { stop: stop.clone(), report: &report, isa, must_store: false };
        let (sender, receiver) = crossbeam::channel::bounded(1);
        let done = self.pool.in_place_scope(|scope| {
            let _turn = self.table_turn.lock().unwrap_or_else(PoisonError::into_inner);
            scope.spawn(move |_| drop(sender.send(work(&job))));
            receiver.recv()
        });
        done.expect("the scope passes a panic on")
    }

    pub(super) fn automaton(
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

    pub(super) fn has_automaton(&self, shape: Shape, depth: usize) -> bool {
        depth == Automaton::UNDO_ONLY
            || self.store.size_if_ready(&Automaton::label(shape, depth)).is_some()
    }

    /// Loads a setting. `goal` is that of the puzzle as the setting orients it.
    pub(crate) fn gear(
        &self,
        goal: &Board,
        setting: Setting,
        job: &Job<'_>,
    ) -> Result<Gear, TableError> {
        let grid = Grid::for_tables(goal.shape())?;
        let additive =
            Additive::load(&self.store, &grid, goal.blank(), setting.partitions.clone(), job)?;
        let automaton = self.automaton(grid.shape, setting.automaton_depth, job)?;
        Ok(Gear { setting, rules: Rules::new(additive, automaton, job.isa) })
    }

    /// The setting that a board starts with, and what it would cost to get ready.
    pub(super) fn usual_setting(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        options: &Options,
    ) -> Result<(Setting, BuildPlan), TableError> {
        let grid = Grid::for_tables(goal.shape())?;
        let partitions =
            catalogue.partitions(&grid, goal.blank(), options.allows(Technique::REFLECTION))?;
        let patterns = Partition::distinct_patterns(&partitions, &grid, goal.blank());
        let plan =
            self.pool.install(|| self.store.plan(patterns.iter().map(|pattern| pattern.table)));
        let automaton_depth = if options.allows(Technique::AUTOMATON) {
            automaton_depths(grid.shape)[0]
        } else {
            Automaton::UNDO_ONLY
        };
        Ok((Setting { reversed: false, partitions, automaton_depth }, plan))
    }

    pub(super) fn usual_gear_if_loaded(
        &self,
        goal: &Board,
        options: &Options,
    ) -> Option<Arc<Gear>> {
        let request = Request::new(goal, options);
        self.kept().usual.iter().find(|(kept, _)| *kept == request).map(|(_, gear)| gear.clone())
    }

    fn keep_usual(&self, goal: &Board, options: &Options, gear: Arc<Gear>) {
        let usual = &mut self.kept().usual;
        usual.truncate(MOST_KEPT - 1);
        usual.insert(0, (Request::new(goal, options), gear));
    }
}

impl Attempt<'_> {
    /// Runs table work. Its time counts only if it builds under a time limit.
    pub fn prepare<T: Send>(&mut self, builds: bool, work: impl FnOnce(&Job<'_>) -> T + Send) -> T {
        let context = self.context;
        let counts = builds && self.stop.deadline.is_some();
        let stop = Stop { deadline: self.stop.deadline.filter(|_| counts), ..self.stop.clone() };
        let start = Instant::now();
        let prepared = context.solver.with_job(context.options.isa(), &stop, context.control, work);
        if !counts {
            self.discount(start);
        }
        prepared
    }

    /// Loads a setting that was chosen earlier, whatever that takes.
    pub fn load(&mut self, setting: Setting) -> Result<Arc<Gear>, TableError> {
        let (solver, puzzle) = (self.context.solver, setting.orient(self.puzzle));
        self.prepare(false, |job| solver.gear(puzzle.goal(), setting, job)).map(Arc::new)
    }

    /// The gear that the options ask for, or the best that can be built within the time limit.
    pub fn usual_gear(&mut self) -> Result<Arc<Gear>, TableError> {
        let (solver, options, goal) =
            (self.context.solver, self.context.options, self.puzzle.goal());
        if let Some(gear) = solver.usual_gear_if_loaded(goal, options) {
            return Ok(gear);
        }
        let affordable =
            self.stop.time_left().map_or(Duration::MAX, |left| left.mul_f64(BUILD_SHARE));
        let (wanted, mut plan) = solver.usual_setting(goal, &options.catalogue, options)?;
        let mut setting = wanted.clone();
        if plan.time > affordable {
            self.context.control.tell(Event::SmallerTables);
            for tiles in (FEWEST_TILES..=6).rev() {
                (setting, plan) =
                    solver.usual_setting(goal, &Catalogue::of_at_most(tiles), options)?;
                if plan.time <= affordable {
                    break;
                }
            }
        }
        let automaton = Automaton::label(goal.shape(), setting.automaton_depth);
        let fits_disk = || {
            solver.plan_automaton(automaton, plan).new_disk + solver.store.disk_in_use()
                <= solver.store.limits().disk
        };
        if !solver.has_automaton(goal.shape(), setting.automaton_depth)
            && (plan.time + AUTOMATON_TIME > affordable || !fits_disk())
        {
            setting.automaton_depth = Automaton::UNDO_ONLY;
        }
        let builds = plan.time > Duration::ZERO
            || !solver.has_automaton(goal.shape(), setting.automaton_depth);
        let gear = Arc::new(self.prepare(builds, |job| solver.gear(goal, setting, job))?);
        if options.catalogue.is_full() && self.stop.deadline.is_none() {
            match self.prepare(true, |job| solver.build_with(goal, &options.catalogue, job)) {
                Err(error @ TableError::Io { .. }) => {
                    self.context.control.tell(Event::DoingWithout(&error))
                }
                built => built?,
            }
        }
        if gear.setting == wanted {
            solver.keep_usual(goal, options, gear.clone());
        }
        Ok(gear)
    }
}
