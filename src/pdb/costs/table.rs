//! A finished table: 16 bits for each entry, block by block.

use std::sync::Arc;
use std::time::Duration;

use crate::board::{CellSet, Geometry, Puzzle, gcd};
use crate::container::{Blob, Damage, FileKind, HEADER_BYTES, Label, PRICE_BITS};
use crate::pdb::index::{Graph, GraphSize};
use crate::sys::{ByteSize, parallel};

/// What one thread builds, on the slow side.
const ENTRIES_A_SECOND: f64 = 25e6;

/// Some tiles of a puzzle, and the table that serves them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostPattern {
    pub table: Label,
    /// The steps of cost that one unit of the table stands for.
    pub grain: u32,
}

impl CostPattern {
    /// Prices that a label has no room for are rounded down, which keeps the table a lower bound.
    pub fn new(puzzle: &Puzzle, grid: &Geometry, cells: CellSet) -> CostPattern {
        let (all, most) = (puzzle.prices(), (1 << PRICE_BITS) - 1);
        let prices = Vec::from_iter(cells.iter().map(|home| all[home.index()]));
        let (dearest, divisor) =
            (prices.iter().fold(0, |a, &b| b.max(a)), prices.iter().fold(0, |a, &b| gcd(a, b)));
        let grain = divisor.max(dearest.div_ceil(most));
        let blank = grid.region(cells, puzzle.goal().blank()).first().expect("the home is free");
        let mut table =
            Label { cells, blank, ..Label::new(FileKind::Costs, grid.shape, cells.len()) };
        table
            .prices
            .iter_mut()
            .zip(prices)
            .for_each(|(kept, price)| *kept = (price / grain) as u16);
        CostPattern { table, grain }
    }
}

#[derive(Debug)]
pub(crate) struct CostTable {
    pub graph: Arc<Graph>,
    pub(super) blob: Blob,
}

impl CostTable {
    pub fn new(blob: Blob, graph: Arc<Graph>) -> Result<CostTable, Damage> {
        let is_whole = blob.body().len() == CostTable::body_bytes(graph.counts);
        if is_whole && graph.blocks() <= u16::MAX.into() {
            Ok(CostTable { graph, blob })
        } else {
            Err(Damage::Contents)
        }
    }

    pub(super) fn body_bytes(graph: GraphSize) -> usize {
        graph.blocks * graph.orders * size_of::<u16>()
    }

    /// The file's size, and the time and the memory that building it takes.
    pub fn cost(graph: GraphSize) -> (ByteSize, (Duration, ByteSize)) {
        let size = ByteSize((HEADER_BYTES + CostTable::body_bytes(graph)) as u64);
        let rate = ENTRIES_A_SECOND * parallel::threads() as f64;
        let time = Duration::from_secs_f64((graph.blocks * graph.orders) as f64 / rate);
        (size, (time, size + graph.graph_bytes()))
    }

    pub fn checksum(&self) -> u64 {
        self.blob.checksum
    }

    /// By block, then order. A sum that does not fit is stored as the largest that does.
    pub fn values(&self) -> &[u16] {
        bytemuck::cast_slice(self.blob.body())
    }
}
