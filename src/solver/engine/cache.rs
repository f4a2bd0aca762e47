//! What a solver keeps for the next board, beside the files that its store keeps.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::choice::{Engine, TableKind};
use super::loaded::LoadedSetting;
use crate::board::{Cell, Colours, Geometry, Puzzle, Shape, SlideMetric};
use crate::pdb::{Catalogue, Epoch, Partition, TableStore, tilings, tilings_with_sevens};
use crate::solver::options::{Options, Technique};
use crate::sys::Isa;

/// Enough for a batch that mixes shapes and goals.
const MOST_KEPT: usize = 32;

/// What the usual setting of a board depends on.
#[derive(Debug, PartialEq)]
pub(crate) struct UsualKey {
    tables: Option<TableKind>,
    shape: Shape,
    blank_home: Cell,
    metric: SlideMetric,
    colours: Option<Colours>,
    prices: Option<Vec<u32>>,
    catalogue: Catalogue,
    reflection: bool,
    automaton: bool,
    symmetry: bool,
    isa: Isa,
}

impl UsualKey {
    pub fn new(engine: Engine, puzzle: &Puzzle, options: &Options) -> UsualKey {
        UsualKey {
            tables: engine.tables,
            shape: puzzle.shape(),
            blank_home: puzzle.goal().blank(),
            metric: puzzle.metric(),
            colours: puzzle.colours().cloned(),
            prices: puzzle.is_priced().then(|| puzzle.prices()),
            catalogue: options.catalogue.clone(),
            reflection: options.allows(Technique::Reflection),
            automaton: options.allows(Technique::Automaton),
            symmetry: options.allows(Technique::Symmetry),
            isa: options.isa(),
        }
    }
}

#[derive(Debug, Default)]
struct Kept {
    usual: Vec<(UsualKey, Arc<LoadedSetting>)>,
    /// The store's, when those were loaded.
    epoch: Epoch,
    /// By the blank's home, and whether they are those with patterns of seven tiles.
    tilings: FxHashMap<(Shape, Cell, bool), Arc<[Partition]>>,
    spent_without_tables: FxHashMap<Shape, u64>,
    batch_work: FxHashMap<Shape, BatchWork>,
}

/// What the boards of one shape have taken side by side, in all batches so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BatchWork {
    pub boards: usize,
    pub expanded: u64,
}

#[derive(Debug)]
pub(crate) struct TableCache {
    pub store: TableStore,
    kept: Mutex<Kept>,
}

impl TableCache {
    pub fn new(store: TableStore) -> TableCache {
        TableCache { store, kept: Mutex::default() }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        let (mut kept, epoch) =
            (self.kept.lock().unwrap_or_else(PoisonError::into_inner), self.store.epoch());
        if std::mem::replace(&mut kept.epoch, epoch) != epoch {
            kept.usual.clear();
        }
        kept
    }

    pub fn usual_if_loaded(&self, key: &UsualKey) -> Option<Arc<LoadedSetting>> {
        self.kept().usual.iter().find(|(kept, _)| kept == key).map(|(_, loaded)| loaded.clone())
    }

    pub fn keep_usual(&self, key: UsualKey, loaded: Arc<LoadedSetting>) {
        let usual = &mut self.kept().usual;
        usual.truncate(MOST_KEPT - 1);
        usual.insert(0, (key, loaded));
    }

    /// Adds to the expansions that boards of this shape have spent on doing without tables, and
    /// returns the total.
    pub fn spend_without_tables(&self, shape: Shape, expanded: u64) -> u64 {
        let mut kept = self.kept();
        let spent = kept.spent_without_tables.entry(shape).or_default();
        *spent += expanded;
        *spent
    }

    pub fn batch_work(&self, shape: Shape) -> BatchWork {
        self.kept().batch_work.get(&shape).copied().unwrap_or_default()
    }

    pub fn add_batch_work(&self, shape: Shape, boards: usize, expanded: u64) {
        let mut kept = self.kept();
        let work = kept.batch_work.entry(shape).or_default();
        *work = BatchWork { boards: work.boards + boards, expanded: work.expanded + expanded };
    }

    /// The pool's partitions of one kind, in the order that their tables are built.
    pub fn tilings(&self, grid: &Geometry, home: Cell, sevens: bool) -> Arc<[Partition]> {
        let key = (grid.shape, home, sevens);
        let known = self.kept().tilings.get(&key).cloned();
        // The lock is not held meanwhile, since finding them takes parallel steps.
        let find = || if sevens { tilings_with_sevens(grid, home) } else { tilings(grid, home) };
        let found = known.unwrap_or_else(|| find().into());
        self.kept().tilings.insert(key, found.clone());
        found
    }
}
