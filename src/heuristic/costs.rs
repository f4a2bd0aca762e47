//! Lower bounds on the cost, in steps: the priced Manhattan distance, and the cost tables on top of it.

use std::sync::Arc;

use super::estimate::Estimate;
use super::manhattan::Manhattan;
use crate::board::{Cell, Edge, Length, Puzzle};
use crate::container::MAX_COST_CELLS;
use crate::pdb::{CostPattern, CostTable, Link, MAX_COST_PATTERNS, TileOrder};

/// Each tile's distance from home, times its price.
pub(crate) struct PricedManhattan {
    manhattan: Manhattan,
    prices: Vec<u32>,
}

impl PricedManhattan {
    pub fn new(puzzle: &Puzzle) -> PricedManhattan {
        PricedManhattan { manhattan: Manhattan::new(puzzle), prices: puzzle.prices() }
    }
}

impl Estimate for PricedManhattan {
    type Memo = Length;

    fn root(&self, homes: &[Cell]) -> Length {
        let share =
            |(cell, &home)| u64::from(self.manhattan.distance(cell, home) * self.price(home));
        Length::up_to((0..).map(Cell).zip(homes).map(share).sum())
    }

    #[inline(always)]
    fn after(&self, memo: &Length, homes: &[Cell], from: Cell, to: Cell) -> Length {
        let home = homes[to.index()];
        let [before, now] = [from, to].map(|cell| self.manhattan.distance(cell, home));
        if now < before { *memo - self.price(home) } else { *memo + self.price(home) }
    }

    #[inline(always)]
    fn value(&self, memo: &Length) -> Length {
        *memo
    }

    #[inline(always)]
    fn price(&self, home: Cell) -> u32 {
        self.prices[home.index()]
    }
}

/// Where one pattern's tiles stand. A board of up to 16 cells has few enough blocks for 16 bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CostEntry {
    block: u16,
    order: u16,
}

/// One table, laid open for the inner loop.
#[derive(Clone, Copy)]
pub(crate) struct CostLane<'t> {
    links: &'t [Link],
    shifted: &'t [TileOrder],
    values: &'t [u16],
    edges: usize,
    orders: usize,
    /// What one unit of the table adds to a solution: a detour and the move back.
    pub worth: u32,
}

impl<'t> CostLane<'t> {
    #[inline(always)]
    pub fn step(&self, entry: CostEntry, edge: Edge) -> CostEntry {
        let link = self.links[usize::from(entry.block) * self.edges + usize::from(edge.0)];
        let order = self.shifted[link.shift().index() * self.orders + usize::from(entry.order)];
        CostEntry { block: link.block().0 as u16, order: order.0 }
    }

    #[inline(always)]
    pub fn value(&self, entry: CostEntry) -> &'t u16 {
        &self.values[usize::from(entry.block) * self.orders + usize::from(entry.order)]
    }
}

/// The tables of one partition, and a puzzle's start in them.
pub(crate) struct CostPartition<'t> {
    pub lanes: Vec<CostLane<'t>>,
    /// By home. A tile that no pattern holds has a lane past the last.
    pub lane_of: [u8; MAX_COST_CELLS],
    pub start: [CostEntry; MAX_COST_PATTERNS],
}

impl<'t> CostPartition<'t> {
    pub fn new(puzzle: &Puzzle, tables: &'t [(CostPattern, Arc<CostTable>)]) -> CostPartition<'t> {
        let (mut lanes, mut lane_of) = (Vec::new(), [u8::MAX; MAX_COST_CELLS]);
        let mut start = [CostEntry::default(); MAX_COST_PATTERNS];
        for ((pattern, table), start) in tables.iter().zip(&mut start) {
            let (graph, cells) = (&*table.graph, pattern.table.cells);
            cells.iter().for_each(|home| lane_of[home.index()] = lanes.len() as u8);
            let held =
                (0..).map(Cell).zip(puzzle.homes()).filter(|&(_, home)| cells.contains(home));
            let (occupied, tiles): (Vec<_>, Vec<_>) =
                held.map(|(cell, home)| (cell, cells.count_before(home) as u8)).unzip();
            let block = graph.block_of(occupied.into_iter().collect(), puzzle.start().blank());
            *start = CostEntry { block: block.0 as u16, order: TileOrder::of(&tiles).0 };
            lanes.push(CostLane {
                links: graph.links(),
                shifted: graph.shifted(),
                values: table.values(),
                edges: graph.grid.edges.len(),
                orders: graph.orders(),
                worth: 2 * pattern.grain,
            });
        }
        CostPartition { lanes, lane_of, start }
    }

    /// What the detours at these entries add to the priced Manhattan distance.
    pub fn excess(&self, entries: &[CostEntry]) -> u32 {
        self.lanes
            .iter()
            .zip(entries)
            .map(|(lane, &it)| lane.worth * u32::from(*lane.value(it)))
            .sum()
    }
}
