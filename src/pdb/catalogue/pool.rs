//! The pool that hard boards choose their partitions from: all ways to cover a board with
//! connected patterns of about six tiles, and on 5×5 also with a few patterns of seven.

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::partition::{Partition, even_sizes};
use crate::board::{Cell, CellSet, Geometry, Symmetry};
use crate::sys::parallel;

const POOL_TILES: usize = 6;
/// Shapes whose patterns differ in size have far more tilings than are worth sampling.
const MOST_TILINGS: usize = 4000;

/// The 5×5 patterns of seven tiles, the most useful first. Each has a table of 508 MB, so they are
/// the eight that were chosen most often, of 13 offered to 24 generated boards.
const SEVENS: [&str; 8] = [
    "AAA-- AAA-- --A--",
    "AAA-- AAA-- -A---",
    "AAAAA AA--- -----",
    "AAAA- AAA-- -----",
    "AAA-- AAA-- A----",
    "AAAAA -AA-- -----",
    "AAA-- AAAA- -----",
    "AAAA- -AAA- -----",
];
/// The ways to share 24 tiles between four patterns, if some have seven.
const SIZES_WITH_SEVENS: [[usize; 4]; 4] = [[7, 6, 6, 5], [7, 7, 5, 5], [7, 7, 6, 4], [7, 7, 7, 3]];

/// The pool's partitions for one home of the blank, the most compact first.
pub(crate) fn tilings(grid: &Geometry, blank_home: Cell) -> Vec<Partition> {
    let free = CellSet::all(grid.shape) - CellSet::of(blank_home);
    let sizes = even_sizes(grid.shape, POOL_TILES);
    let mut found = covers(grid, free, &connected_pieces(grid, free), &sizes);
    found.sort_by_cached_key(|partition| (Reverse(partition.compactness(grid)), partition.clone()));
    found.truncate(MOST_TILINGS);
    found
}

/// The partitions that use patterns of seven tiles. Those that need only the first few come first.
pub(crate) fn tilings_with_sevens(grid: &Geometry, blank_home: Cell) -> Vec<Partition> {
    let shape = grid.shape;
    if (shape.width(), shape.height()) != (5, 5) {
        return Vec::new();
    }
    let free = CellSet::all(shape) - CellSet::of(blank_home);
    let mut ranks = FxHashMap::default();
    for (rank, drawing) in SEVENS.iter().enumerate() {
        let symbols = shape.cells().zip(drawing.split(' ').flat_map(str::chars));
        let cells: CellSet = symbols.filter(|&(_, it)| it == 'A').map(|(cell, _)| cell).collect();
        for symmetry in Symmetry::between(shape, shape) {
            ranks.insert(cells.map(|cell| symmetry.cell(shape, cell)), rank);
        }
    }
    let mut pieces = connected_pieces(grid, free);
    pieces.extend(ranks.keys());
    let mut found =
        parallel::map(SIZES_WITH_SEVENS, |sizes| covers(grid, free, &pieces, &sizes)).concat();
    found.sort_by_cached_key(|partition| {
        let last = partition.patterns().iter().filter_map(|cells| ranks.get(cells)).max().copied();
        (last, Reverse(partition.compactness(grid)), partition.clone())
    });
    found
}

/// All connected sets of up to six of the `free` cells.
fn connected_pieces(grid: &Geometry, free: CellSet) -> Vec<CellSet> {
    let grown = |&piece: &CellSet| {
        ((grid.spread(piece) & free) - piece).iter().map(move |cell| piece | CellSet::of(cell))
    };
    let singles: FxHashSet<CellSet> = free.iter().map(CellSet::of).collect();
    let by_size = successors(Some(singles), |pieces| Some(pieces.iter().flat_map(grown).collect()));
    by_size.take(POOL_TILES).flatten().collect()
}

/// All ways to cover `free` with one piece of each of the `sizes`.
fn covers(grid: &Geometry, free: CellSet, pieces: &[CellSet], sizes: &[usize]) -> Vec<Partition> {
    let mut starting_at = vec![Vec::new(); grid.shape.area()];
    for &piece in pieces.iter().filter(|piece| sizes.contains(&piece.len())) {
        starting_at[piece.0.trailing_zeros() as usize].push(piece);
    }
    let mut found = Vec::new();
    cover(free, &mut sizes.to_vec(), &starting_at, &mut Vec::new(), &mut found);
    found
}

fn cover(
    free: CellSet,
    sizes: &mut Vec<usize>,
    starting_at: &[Vec<CellSet>],
    laid: &mut Vec<CellSet>,
    found: &mut Vec<Partition>,
) {
    let Some(first) = free.first() else { return found.push(Partition::new(laid.iter().copied())) };
    for &piece in starting_at[first.index()].iter().filter(|&&piece| (piece - free).is_empty()) {
        if let Some(slot) = sizes.iter().position(|&size| size == piece.len()) {
            sizes.swap_remove(slot);
            laid.push(piece);
            cover(free - piece, sizes, starting_at, laid, found);
            laid.pop();
            sizes.push(piece.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_by_five_has_2182_tilings_over_139_tables() {
        let grid = Geometry::new("5x5".parse().unwrap());
        let pool = tilings(&grid, Cell(0));
        assert_eq!(pool.len(), 2182);
        assert!(pool.iter().all(|partition| partition.is_sound(grid.shape, Cell(0))));
        let patterns = Partition::distinct_patterns(&pool, &grid, Cell(0));
        assert_eq!(
            patterns.iter().map(|pattern| pattern.table).collect::<FxHashSet<_>>().len(),
            139
        );
    }

    #[test]
    fn tilings_with_sevens_are_sound_and_need_eight_large_tables_for_any_home() {
        let grid = Geometry::new("5x5".parse().unwrap());
        let mut large = FxHashSet::default();
        for home in [0, 1, 7, 12].map(Cell) {
            let pool = tilings_with_sevens(&grid, home);
            assert!(
                pool.iter().all(|it| it.is_sound(grid.shape, home) && it.covered().len() == 24)
            );
            let patterns = Partition::distinct_patterns(&pool, &grid, home);
            large.extend(patterns.iter().filter(|it| it.cells.len() == 7).map(|it| it.table));
        }
        assert_eq!(large.len(), SEVENS.len());
        assert!(tilings_with_sevens(&Geometry::new("6x4".parse().unwrap()), Cell(0)).is_empty());
    }
}
