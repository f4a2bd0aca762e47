//! Recomputing a colour table by a plain search over whole boards, without rotations or bit sets.

use super::table::ColourTable;
use crate::board::{Cell, Move};
use crate::container::{Arrangement, MAX_COLOUR_CELLS};
use crate::sys::parallel;

/// The states of a level are expanded so many at a time, to bound the memory for their neighbours.
const PIECE: usize = 1 << 20;

impl ColourTable {
    /// How many states have each distance, if every entry is right.
    pub fn recount(&self) -> Option<Vec<u64>> {
        let label = self.blob.label;
        let mut seen = vec![0_u16; self.words().len()];
        let mut is_new = |&(rank, _, blank): &(usize, Arrangement, Cell)| {
            let before = seen[rank];
            seen[rank] |= 1 << blank.0;
            before != seen[rank]
        };
        is_new(&(self.ranking.rank(label.arrangement), label.arrangement, label.blank));
        let (mut level, mut counts) = (vec![(label.arrangement, label.blank)], Vec::new());
        while !level.is_empty() {
            let code = counts.len() as u32 % 3 + 1;
            counts.push(level.len() as u64);
            let mut next = Vec::new();
            for piece in level.chunks(PIECE) {
                let found = parallel::map(piece.chunks(PIECE / 256), |states| {
                    let mut found = Vec::new();
                    states.iter().for_each(|&(arrangement, blank)| {
                        self.add_neighbours(arrangement, blank, &mut found)
                    });
                    states
                        .iter()
                        .all(|&(arrangement, blank)| self.code(arrangement, blank) == code)
                        .then_some(found)
                });
                for found in found {
                    next.extend(
                        found?
                            .into_iter()
                            .filter(&mut is_new)
                            .map(|(_, arrangement, blank)| (arrangement, blank)),
                    );
                }
            }
            level = next;
        }
        let entries =
            self.words().iter().map(|word| ((word | word >> 1) & 0x5555_5555).count_ones());
        (entries.map(u64::from).sum::<u64>() == counts.iter().sum::<u64>()).then_some(counts)
    }

    fn add_neighbours(
        &self,
        arrangement: Arrangement,
        blank: Cell,
        found: &mut Vec<(usize, Arrangement, Cell)>,
    ) {
        let (shape, metric) = (self.blob.label.shape, self.blob.label.metric);
        let mut start = [None; MAX_COLOUR_CELLS];
        let cells = shape.cells().filter(|&cell| cell != blank);
        cells
            .zip(arrangement.classes(shape.area() - 1))
            .for_each(|(cell, class)| start[cell.index()] = Some(class));
        for step in Move::ALL {
            let (mut board, mut from) = (start, blank);
            for _ in 0..metric.reach(shape, step) {
                let Some(to) = shape.neighbour(from, step) else { break };
                board.swap(from.index(), to.index());
                let moved = Arrangement::of(board.into_iter().flatten());
                found.push((self.ranking.rank(moved), moved, to));
                from = to;
            }
        }
    }
}
