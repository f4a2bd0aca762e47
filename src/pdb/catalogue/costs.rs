//! The partitions for a puzzle with costs.

use std::cmp::Reverse;

use itertools::Itertools;

use super::partition::Partition;
use crate::board::{Cell, Puzzle};

/// What a search node has room for: partitions, and patterns in each.
pub(crate) const MAX_COST_PARTITIONS: usize = 3;
pub(crate) const MAX_COST_PATTERNS: usize = 3;

/// Each lines the tiles up in its own way, and cuts them into patterns of `size`. A lone tile needs no
/// detours, so if one would be left over, that is the cheapest.
pub(crate) fn cost_partitions(puzzle: &Puzzle, size: usize) -> Vec<Partition> {
    let (shape, prices, blank) = (puzzle.shape(), puzzle.prices(), puzzle.goal().blank());
    let mut tiles = shape.cells().filter(|&home| home != blank).collect_vec();
    tiles.sort_by_key(|&home| Reverse((prices[home.index()], shape.distance(home, blank))));
    tiles.truncate(tiles.len() - usize::from(tiles.len() % size == 1));
    // From the corner farthest from the blank, so that the pattern round its home comes last.
    let (across, down) = shape.place(blank);
    let from_far = |place: usize, blank: usize, side: usize| {
        if 2 * blank < side { side - 1 - place } else { place }
    };
    let partition = |way: usize| {
        let key = |&home: &Cell| {
            let (column, row) = shape.place(home);
            let (x, y) =
                (from_far(column, across, shape.width()), from_far(row, down, shape.height()));
            // By rows, by columns, by price and by diagonals.
            [(y, x), (x, y), (0, 0), (x + y, x)][way]
        };
        let lined_up = tiles.iter().copied().sorted_by_key(key).collect_vec();
        Partition::new(lined_up.chunks(size).map(|cells| cells.iter().copied().collect()))
    };
    (0..4).map(partition).unique().take(MAX_COST_PARTITIONS).collect()
}
