//! Recomputing the tables by a plain breadth-first search, which shares nothing with the generator.

use std::collections::VecDeque;

use super::table::{
    ENTRIES_A_BYTE, MOST_EXCESS, Quad, Quads, TILES, excess_at, strides, table_bytes,
};
use crate::board::Shape;
use crate::sys::parallel;

impl Quads {
    pub fn has_right_entries(&self) -> bool {
        let frame = self.blob.label.shape;
        let classes = self.classes.iter().enumerate();
        !parallel::map(classes, |(class, &quad)| self.table(class) == recomputed(frame, quad))
            .contains(&false)
    }
}

fn recomputed(frame: Shape, homes: Quad) -> Vec<u8> {
    let entry = |cells: Quad| -> u32 {
        cells.iter().zip(strides(frame)).map(|(cell, stride)| u32::from(cell.0) * stride).sum()
    };
    let mut table = vec![0; table_bytes(frame)];
    let mut is_seen = vec![false; table.len() * ENTRIES_A_BYTE];
    is_seen[entry(homes) as usize] = true;
    let mut queue = VecDeque::from([(homes, 0)]);
    while let Some((cells, moves)) = queue.pop_front() {
        let manhattan: u32 = (0..TILES).map(|tile| frame.distance(cells[tile], homes[tile])).sum();
        let (excess, here) = (((moves - manhattan) / 2).min(MOST_EXCESS), entry(cells));
        table[here as usize / 4] |= (excess << (here % 4 * 2)) as u8;
        debug_assert_eq!(excess_at(&table, here), excess);
        for tile in 0..TILES {
            for (_, free) in frame.neighbours(cells[tile]).filter(|(_, to)| !cells.contains(to)) {
                let mut moved = cells;
                moved[tile] = free;
                if !std::mem::replace(&mut is_seen[entry(moved) as usize], true) {
                    queue.push_back((moved, moves + 1));
                }
            }
        }
    }
    table
}
