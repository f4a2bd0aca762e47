//! Disjoint patterns whose values add.

use serde::{Deserialize, Serialize};

use crate::board::{Cell, CellSet, Geometry, Shape, Symmetry};
use crate::container::{Label, MAX_TILES};
use crate::pdb::pattern::Pattern;

/// A search node has room for this many partitions, and as many patterns.
pub(crate) const MAX_PATTERNS: usize = 64;

/// Tiles that no pattern holds count by their Manhattan distance, so that the sum always has the
/// parity of the true distance.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Partition(Vec<CellSet>);

impl Partition {
    pub fn new(patterns: impl IntoIterator<Item = CellSet>) -> Partition {
        let mut patterns: Vec<CellSet> = patterns.into_iter().collect();
        patterns.sort_unstable();
        Partition(patterns)
    }

    pub fn patterns(&self) -> &[CellSet] {
        &self.0
    }

    pub fn covered(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    /// Whether its sum never overestimates on this board, and tables can hold its patterns.
    pub fn is_sound(&self, shape: Shape, blank_home: Cell) -> bool {
        let tiles = CellSet::all(shape) - CellSet::of(blank_home);
        (self.covered() - tiles).is_empty()
            && self.0.iter().map(|cells| cells.len()).sum::<usize>() == self.covered().len()
            && self.0.iter().all(|cells| (1..=MAX_TILES).contains(&cells.len()))
    }

    pub(crate) fn map(&self, image: impl Fn(Cell) -> Cell + Copy) -> Partition {
        Partition::new(self.0.iter().map(|cells| cells.map(image)))
    }

    pub(crate) fn turned(&self, shape: Shape, symmetry: Symmetry) -> Partition {
        self.map(|cell| symmetry.cell(shape, cell))
    }

    /// Compact patterns see more of their tiles' conflicts.
    pub(crate) fn compactness(&self, grid: &Geometry) -> usize {
        self.0.iter().map(|&cells| grid.inner_edges(cells)).sum()
    }

    /// The table of each of the distinct patterns of some partitions.
    pub fn tables(partitions: &[Partition], grid: &Geometry, blank_home: Cell) -> Vec<Label> {
        let patterns = Partition::distinct_patterns(partitions, grid, blank_home);
        patterns.iter().map(|pattern| pattern.table).collect()
    }

    /// The distinct patterns of some partitions, in order of appearance.
    pub fn distinct_patterns(
        partitions: &[Partition],
        grid: &Geometry,
        blank_home: Cell,
    ) -> Vec<Pattern> {
        let mut seen = rustc_hash::FxHashSet::default();
        let all = partitions.iter().flat_map(Partition::patterns);
        all.filter(|&&cells| seen.insert(cells))
            .map(|&cells| Pattern::new(grid, blank_home, cells))
            .collect()
    }
}

/// The sizes of the fewest patterns of at most `most` tiles that cover a board, largest first.
pub(crate) fn even_sizes(shape: Shape, most: usize) -> Vec<usize> {
    let tiles = shape.area() - 1;
    let patterns = tiles.div_ceil(most);
    (0..patterns).map(|nth| (tiles + patterns - 1 - nth) / patterns).collect()
}
