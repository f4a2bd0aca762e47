//! The pool of partitions that hard boards choose from, and how much of it the limits allow.
//!
//! All of this takes parallel steps, so it belongs in `Workers::run`.

use std::collections::BTreeSet;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::cache::TableCache;
use crate::board::{Board, Cell, CellSet, Geometry};
use crate::container::{Label, TableError};
use crate::pdb::{Automaton, Catalogue, Partition};
use crate::sys::{ByteSize, Stop, parallel};

/// The share of the memory limit that the pools of both directions may take together.
const MEMORY_SHARE: f64 = 0.8;

impl TableCache {
    /// The pool's partitions for one home of the blank.
    pub fn pool(&self, grid: &Geometry, home: Cell, with_sevens: bool) -> Vec<Partition> {
        let of_kind = |sevens: bool| self.tilings(grid, home, sevens);
        let (sixes, sevens) =
            parallel::join(|| of_kind(false), || with_sevens.then(|| of_kind(true)));
        [&sixes[..], sevens.as_deref().unwrap_or_default()].concat()
    }

    /// Takes candidates in order, while their tables fit the limits beside those `in_use`, and can
    /// be built in `time`.
    pub fn affordable(
        &self,
        grid: &Geometry,
        home: Cell,
        mut candidates: Vec<Partition>,
        in_use: &[Label],
        time: Duration,
    ) -> Vec<Partition> {
        let patterns = Partition::distinct_patterns(&candidates, grid, home);
        let table_of: FxHashMap<CellSet, Label> =
            patterns.iter().map(|it| (it.cells, it.table)).collect();
        let memory = ByteSize((self.store.limits().memory.0 as f64 * MEMORY_SHARE) as u64);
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
        candidates
    }

    /// All files that solving towards `goal` with `catalogue` needs. With `sevens`, `full` also has
    /// as many tables of seven tiles as the limits allow.
    pub fn files_of(
        &self,
        goal: &Board,
        catalogue: &Catalogue,
        sevens: bool,
        stop: &Stop,
    ) -> Result<Vec<Label>, TableError> {
        let grid = Geometry::for_tables(goal.shape())?;
        let pool_homes = catalogue.pool_homes(&grid);
        let pool = |&home: &Cell| Partition::tables(&self.tilings(&grid, home, false), &grid, home);
        let mut files = parallel::map_until(stop, &pool_homes, pool)?.concat();
        // With a pool, a board may be solved backwards, towards any home of the blank.
        let homes =
            if pool_homes.is_empty() { vec![goal.blank()] } else { grid.shape.cells().collect() };
        for home in homes {
            files.extend(Partition::tables(&catalogue.partitions(&grid, home, true)?, &grid, home));
        }
        let depths =
            Automaton::depths(grid.shape).iter().take(if catalogue.is_full() { 2 } else { 1 });
        let depths = depths.filter(|&&depth| depth != Automaton::UNDO_ONLY);
        files.extend(depths.map(|&depth| Automaton::label(grid.shape, depth)));
        for &home in pool_homes.iter().filter(|_| sevens) {
            stop.check()?;
            let candidates = self.tilings(&grid, home, true).to_vec();
            let partitions = self.affordable(&grid, home, candidates, &files, Duration::MAX);
            files.extend(Partition::tables(&partitions, &grid, home));
        }
        Ok(Vec::from_iter(BTreeSet::from_iter(files)))
    }
}
