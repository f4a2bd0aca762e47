//! Filling the tables by breadth-first search over bit sets.
//!
//! A *row* is a placement of the first three tiles, and one word holds a set of cells for the
//! fourth. So the fourth tile moves by shifts, and the others by reading neighbouring rows.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::table::{
    ENTRIES_A_BYTE, MOST_EXCESS, Quad, Quads, ROW_BYTES, TILES, classes, table_bytes,
};
use crate::board::{Cell, Shape};
use crate::container::{Blob, Draft, Label, TableError};
use crate::sys::{ByteSize, Stop, parallel};

/// Cells for the last tile, one bit each.
type CellBits = u64;

/// The cells not yet reached, and two levels.
const SCRATCH_BYTES_A_ROW: usize = 3 * size_of::<CellBits>();
/// Rows and levels that one thread gets through, on the slow side.
const ROW_LEVELS_A_SECOND: f64 = 60e6;

impl Quads {
    /// The time and the memory that building takes.
    pub fn cost(label: Label) -> (Duration, ByteSize) {
        let (shape, threads) = (label.shape, parallel::threads().min(Quads::count(label)));
        let (rows, levels) = (shape.area().pow(3), 3 * (shape.width() + shape.height()));
        let work = (Quads::count(label) * rows * levels) as f64 / threads as f64;
        let scratch = ByteSize((threads * SCRATCH_BYTES_A_ROW * rows) as u64);
        (Duration::from_secs_f64(work / ROW_LEVELS_A_SECOND), Quads::size(label) + scratch)
    }

    pub fn build(
        label: Label,
        stop: &Stop,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Blob, TableError> {
        let (frame, classes) = (label.shape, classes(label.shape));
        let mut draft = Draft::new(label, classes.len() * table_bytes(frame))?;
        let done = AtomicUsize::new(0);
        let tables = draft.body().chunks_exact_mut(table_bytes(frame)).zip(&classes);
        let filled = parallel::map(tables, |(table, &quad)| {
            QuadSearch::new(frame, quad).fill(table, stop)?;
            progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / classes.len() as f64);
            Ok(())
        });
        filled.into_iter().collect::<Result<(), TableError>>().map(|()| draft.seal())
    }
}

struct QuadSearch {
    frame: Shape,
    quad: Quad,
    /// Padded with the cell itself, whose rows hold nothing new.
    neighbours: Vec<[usize; 4]>,
    /// Each tile's distance from each cell.
    distances: [Vec<u32>; TILES],
    /// The cells at each distance from the last tile's home.
    rings: Vec<CellBits>,
    first_column: CellBits,
}

impl QuadSearch {
    fn new(frame: Shape, quad: Quad) -> QuadSearch {
        let cells_where = |keep: &dyn Fn(Cell) -> bool| {
            frame.cells().filter(|&cell| keep(cell)).map(|cell| 1 << cell.0).sum()
        };
        let neighbours = |cell: Cell| {
            let mut found = frame.neighbours(cell).map(|(_, next)| next);
            [(); 4].map(|()| found.next().unwrap_or(cell).index())
        };
        QuadSearch {
            frame,
            quad,
            neighbours: frame.cells().map(neighbours).collect(),
            distances: quad.map(|home| frame.cells().map(|it| frame.distance(it, home)).collect()),
            rings: (0..(frame.width() + frame.height()) as u32)
                .map(|radius| cells_where(&|cell| frame.distance(cell, quad[3]) == radius))
                .collect(),
            first_column: cells_where(&|cell| frame.place(cell).0 == 0),
        }
    }

    fn row(&self, [first, second, third]: [usize; 3]) -> usize {
        (first * self.frame.area() + second) * self.frame.area() + third
    }

    fn fill(&self, table: &mut [u8], stop: &Stop) -> Result<(), TableError> {
        let area = self.frame.area();
        let mut unseen: Vec<CellBits> = (0..area.pow(3))
            .map(|row| {
                let taken = 1 << (row / area / area) | 1 << (row / area % area) | 1 << (row % area);
                let is_placement = CellBits::count_ones(taken) == 3;
                if is_placement { CellBits::MAX >> (64 - area) & !taken } else { 0 }
            })
            .collect();
        let (mut level, mut next) = (vec![0; unseen.len()], vec![0; unseen.len()]);
        let home = self.row([0, 1, 2].map(|tile| self.quad[tile].index()));
        level[home] = 1 << self.quad[3].0;
        unseen[home] &= !level[home];
        for depth in 1.. {
            if stop.is_due() {
                return Err(TableError::Stopped);
            }
            let rows = area * area;
            let slabs = next.chunks_mut(rows).zip(unseen.chunks_mut(rows));
            let slabs = slabs.zip(table.chunks_mut(rows * ROW_BYTES)).enumerate();
            let grown = parallel::map(slabs, |(first, ((next, unseen), table))| {
                self.advance(first, depth, &level, Slab { next, unseen, table })
            });
            if !grown.contains(&true) {
                break;
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(())
    }

    /// Takes the rows with the first tile on one cell to `depth`. Returns whether any grew.
    fn advance(&self, first: usize, depth: u32, level: &[CellBits], slab: Slab<'_>) -> bool {
        let (area, mut grew) = (self.frame.area(), false);
        for second in 0..area {
            for third in 0..area {
                let place = second * area + third;
                let distance = (self.distances[0][first] + self.distances[1][second])
                    + self.distances[2][third];
                if slab.unseen[place] == 0 || distance > depth {
                    slab.next[place] = 0;
                    continue;
                }
                let mut fresh = self.spread(level[self.row([first, second, third])]);
                for side in 0..4 {
                    fresh |= level[self.row([self.neighbours[first][side], second, third])]
                        | level[self.row([first, self.neighbours[second][side], third])]
                        | level[self.row([first, second, self.neighbours[third][side]])];
                }
                fresh &= slab.unseen[place];
                slab.unseen[place] &= !fresh;
                slab.next[place] = fresh;
                grew |= fresh != 0;
                let row = &mut slab.table[place * ROW_BYTES..][..ROW_BYTES];
                self.write(row, fresh, depth - distance);
            }
        }
        grew
    }

    /// The neighbours of the cells, and perhaps some bits past the board.
    fn spread(&self, cells: CellBits) -> CellBits {
        let (width, inner) = (self.frame.width(), !self.first_column);
        (cells & inner) >> 1 | cells << 1 & inner | cells >> width | cells << width
    }

    /// Notes entries that take `moves` beyond the first three tiles' distances.
    fn write(&self, row: &mut [u8], fresh: CellBits, moves: u32) {
        let mut in_excess = fresh & !self.rings.get(moves as usize).unwrap_or(&0);
        while in_excess != 0 {
            let cell = in_excess.trailing_zeros() as usize;
            in_excess &= in_excess - 1;
            let excess = ((moves - self.distances[3][cell]) / 2).min(MOST_EXCESS) as u8;
            row[cell / ENTRIES_A_BYTE] |= excess << (cell % ENTRIES_A_BYTE * 2);
        }
    }
}

/// The rows that have the first tile on one cell.
struct Slab<'a> {
    next: &'a mut [CellBits],
    unseen: &'a mut [CellBits],
    table: &'a mut [u8],
}
