//! The pool that hard boards choose their partitions from: all ways to cover a board with
//! connected patterns of about six tiles.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::partition::even_sizes;
use super::{CellSet, Grid, Partition};
use crate::board::Cell;

const POOL_TILES: usize = 6;
/// Shapes whose patterns differ in size have far more tilings than are worth sampling.
const MOST_TILINGS: usize = 4000;

/// The pool's partitions for one home of the blank, the most compact first.
pub(crate) fn tilings(grid: &Grid, blank_home: Cell) -> Vec<Partition> {
    let free = CellSet::all(grid.shape) - CellSet::of(blank_home);
    let mut sizes = even_sizes(grid.shape, POOL_TILES);
    let mut starting_at = vec![Vec::new(); grid.shape.area()];
    let mut pieces: FxHashSet<CellSet> = free.iter().map(CellSet::of).collect();
    for size in 1..=sizes[0] {
        if size > 1 {
            let grown = |&piece: &CellSet| {
                ((grid.spread(piece) & free) - piece)
                    .iter()
                    .map(move |cell| piece | CellSet::of(cell))
            };
            pieces = pieces.iter().flat_map(grown).collect();
        }
        if sizes.contains(&size) {
            pieces
                .iter()
                .for_each(|&piece| starting_at[piece.0.trailing_zeros() as usize].push(piece));
        }
    }
    let mut found = Vec::new();
    cover(free, &mut sizes, &starting_at, &mut Vec::new(), &mut found);
    found.sort_by_cached_key(|partition| (Reverse(partition.compactness(grid)), partition.clone()));
    found.truncate(MOST_TILINGS);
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
        let grid = Grid::new("5x5".parse().unwrap());
        let pool = tilings(&grid, Cell(0));
        assert_eq!(pool.len(), 2182);
        assert!(pool.iter().all(|partition| partition.is_sound(grid.shape, Cell(0))));
        let patterns = Partition::distinct_patterns(&pool, &grid, Cell(0));
        assert_eq!(
            patterns.iter().map(|pattern| pattern.table).collect::<FxHashSet<_>>().len(),
            139
        );
    }
}
