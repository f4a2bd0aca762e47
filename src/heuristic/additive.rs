//! The maximum over several partitions of the sum of their patterns' distances.

use super::estimate::Estimate;
use crate::board::{Cell, CellSet, Geometry, Length};
use crate::container::TableError;
use crate::pdb::{Job, MAX_PATTERNS, Partition, Placed, TableEntry, TableStore};

/// A pattern's entry on some board, and that entry's distance.
pub(crate) type Reading = (TableEntry, Length);

/// Partitions with their tables loaded, for one home of the blank.
#[derive(Clone, Debug)]
pub(crate) struct Additive {
    pub grid: Geometry,
    pub blank_home: Cell,
    pub partitions: Vec<Partition>,
    /// Each pattern once, however many partitions share it.
    pub patterns: Vec<Placed>,
    /// For each partition, the indices of its patterns.
    pub members: Vec<Vec<usize>>,
}

impl Additive {
    pub fn load(
        store: &TableStore,
        grid: &Geometry,
        blank_home: Cell,
        partitions: Vec<Partition>,
        job: &Job<'_>,
    ) -> Result<Additive, TableError> {
        assert!(partitions.iter().all(|partition| partition.is_sound(grid.shape, blank_home)));
        let patterns = Partition::distinct_patterns(&partitions, grid, blank_home);
        Ok(Additive::new(grid, blank_home, partitions, Placed::load(store, grid, &patterns, job)?))
    }

    fn new(
        grid: &Geometry,
        blank_home: Cell,
        partitions: Vec<Partition>,
        patterns: Vec<Placed>,
    ) -> Additive {
        let numbers: rustc_hash::FxHashMap<CellSet, usize> =
            patterns.iter().map(|placed| placed.pattern.cells).zip(0..).collect();
        let members = partitions
            .iter()
            .map(|it| it.patterns().iter().map(|cells| numbers[cells]).collect())
            .collect();
        Additive { grid: grid.clone(), blank_home, partitions, patterns, members }
    }

    /// Some of the partitions, by index.
    pub fn subset(&self, chosen: &[usize]) -> Additive {
        let mut used: Vec<usize> =
            chosen.iter().flat_map(|&index| self.members[index].iter().copied()).collect();
        used.sort_unstable();
        used.dedup();
        let patterns = used.into_iter().map(|index| self.patterns[index].clone()).collect();
        let partitions = chosen.iter().map(|&index| self.partitions[index].clone()).collect();
        Additive::new(&self.grid, self.blank_home, partitions, patterns)
    }

    /// Whether a search node has room for these partitions.
    pub fn fits_a_node(partitions: &[Partition]) -> bool {
        let patterns: rustc_hash::FxHashSet<_> =
            partitions.iter().flat_map(Partition::patterns).collect();
        (1..=MAX_PATTERNS).contains(&partitions.len()) && patterns.len() <= MAX_PATTERNS
    }

    /// Each pattern's reading on a solvable board.
    pub fn readings(&self, homes: &[Cell]) -> Result<Vec<Reading>, TableError> {
        Ok(self.readings_of_all(&[homes])?.concat())
    }

    /// The same for each of many boards, in far less time than one by one.
    pub fn readings_of_all(&self, boards: &[&[Cell]]) -> Result<Vec<Vec<Reading>>, TableError> {
        let by_pattern = self.patterns.iter().map(|placed| placed.checked_readings(boards));
        let by_pattern = by_pattern.collect::<Result<Vec<_>, _>>()?;
        Ok((0..boards.len()).map(|board| by_pattern.iter().map(|it| it[board]).collect()).collect())
    }

    /// The index of a pattern that holds every tile.
    pub fn whole_pattern(&self) -> Option<usize> {
        self.patterns.iter().position(|it| it.pattern.cells.len() + 1 == self.grid.shape.area())
    }

    /// Each partition's value.
    pub fn values(&self, homes: &[Cell], readings: &[Reading]) -> impl Iterator<Item = Length> {
        let shape = self.grid.shape;
        self.partitions.iter().zip(&self.members).map(move |(partition, members)| {
            let counted = partition.covered() | CellSet::of(self.blank_home);
            let left_out = shape.cells().zip(homes).filter(|(_, home)| !counted.contains(**home));
            let manhattan: u32 = left_out.map(|(cell, &home)| shape.distance(cell, home)).sum();
            Length(manhattan + members.iter().map(|&pattern| readings[pattern].1.0).sum::<u32>())
        })
    }
}

impl Estimate for &Additive {
    type Memo = (Length, Box<[Reading]>);

    fn root(&self, homes: &[Cell]) -> Self::Memo {
        let readings = self.readings(homes).expect("the solver has read this board before");
        (self.values(homes, &readings).max().unwrap_or_default(), readings.into())
    }

    fn after(&self, (_, before): &Self::Memo, homes: &[Cell], from: Cell, to: Cell) -> Self::Memo {
        let (tile, edge) = (homes[to.index()], self.grid.edge_between(from, to));
        let step = |(placed, &reading): (&Placed, &Reading)| {
            if placed.pattern.cells.contains(tile) { placed.step(reading, edge) } else { reading }
        };
        let readings: Box<[Reading]> = self.patterns.iter().zip(before).map(step).collect();
        (self.values(homes, &readings).max().unwrap_or_default(), readings)
    }

    fn value(&self, memo: &Self::Memo) -> Length {
        memo.0
    }

    fn memo_heap_bytes(&self) -> usize {
        self.patterns.len() * size_of::<Reading>()
    }
}
