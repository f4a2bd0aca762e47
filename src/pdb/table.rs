//! A finished table: bit 1 of each entry's distance, and the number of entries at each distance.
//!
//! A distance's parity follows from the block, and a move changes the distance by ±1, so the
//! stored bit of the next entry tells which. The bits are laid out order by order: most moves
//! keep the order, so a search comes back to the same cache lines and pages.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::index::{Graph, GraphSize, Link, TableEntry, TileOrder};
use crate::board::{Edge, Length};
use crate::container::{Blob, Damage, HEADER_BYTES, Label};
use crate::sys::{ByteSize, prefetch};

const BITS_PER_LINE: usize = 512;

impl GraphSize {
    /// The bits that one order takes: one for each block, padded to whole cache lines.
    pub fn row_bits(&self) -> usize {
        self.blocks.next_multiple_of(BITS_PER_LINE)
    }

    pub fn bit_bytes(&self) -> usize {
        self.row_bits() / 8 * self.orders
    }

    /// The size of a table's file, allowing for a usual histogram.
    pub fn table_bytes(&self) -> ByteSize {
        ByteSize((HEADER_BYTES + self.bit_bytes() + 64 * size_of::<u64>()) as u64)
    }
}

impl Graph {
    /// The goal's entry in the table of this label.
    pub fn goal_of(&self, table: Label) -> TableEntry {
        TableEntry { block: self.block_of(table.cells, table.blank), order: TileOrder::GOAL }
    }
}

#[derive(Debug)]
pub(crate) struct Pdb {
    pub graph: Arc<Graph>,
    goal: TableEntry,
    blob: Blob,
}

impl Pdb {
    pub fn new(blob: Blob, graph: Arc<Graph>) -> Result<Pdb, Damage> {
        let tail = blob.body().len().checked_sub(graph.counts.bit_bytes());
        if !tail.is_some_and(|bytes| bytes > 0 && bytes % size_of::<u64>() == 0) {
            return Err(Damage::Contents);
        }
        Ok(Pdb { goal: graph.goal_of(blob.label), graph, blob })
    }

    pub fn label(&self) -> Label {
        self.blob.label
    }

    pub fn checksum(&self) -> u64 {
        self.blob.checksum
    }

    pub fn histogram(&self) -> &[u64] {
        bytemuck::cast_slice(&self.blob.body()[self.graph.counts.bit_bytes()..])
    }

    /// Bit 1 of the entry's distance.
    #[inline]
    pub fn bit(&self, entry: TableEntry) -> bool {
        let (byte, place) = locate(entry, self.graph.counts.row_bits());
        self.blob.body()[byte] >> place & 1 != 0
    }

    /// The distance of `next`, given that of a neighbour.
    pub fn distance_after(&self, before: Length, next: TableEntry) -> Length {
        next_distance(before, self.bit(next))
    }

    /// Moves each entry across its edge, in loops short enough for their cache misses to overlap.
    #[inline(always)]
    pub(crate) fn step_all(
        &self,
        readings: &mut [(TableEntry, Length)],
        edges: impl Iterator<Item = Edge> + Clone,
    ) {
        let (links, shifted, bytes) = (self.graph.links(), self.graph.shifted(), self.blob.body());
        let (edge_count, orders, row_bits) =
            (self.graph.grid.edges.len(), self.graph.orders(), self.graph.counts.row_bits());
        let link_of =
            |entry: TableEntry, edge: Edge| entry.block.index() * edge_count + usize::from(edge.0);
        for (&(entry, _), edge) in readings.iter().zip(edges.clone()) {
            prefetch(links.as_ptr().wrapping_add(link_of(entry, edge)));
        }
        for ((entry, _), edge) in readings.iter_mut().zip(edges) {
            let link = links[link_of(*entry, edge)];
            *entry = TableEntry {
                block: link.block(),
                order: shifted[link.shift().index() * orders + usize::from(entry.order.0)],
            };
        }
        for &(entry, _) in &*readings {
            prefetch(bytes.as_ptr().wrapping_add(locate(entry, row_bits).0));
        }
        for (entry, distance) in readings {
            let (byte, place) = locate(*entry, row_bits);
            *distance = next_distance(*distance, bytes[byte] >> place & 1 != 0);
        }
    }

    /// The distances, by walking downhill. The walks go side by side, so that their cache misses
    /// overlap. One that does not end on the goal gives `None`.
    #[inline(always)]
    pub fn distances(&self, entries: &[TableEntry]) -> Vec<Option<Length>> {
        let (links, shifted, bytes) = (self.graph.links(), self.graph.shifted(), self.blob.body());
        let (edges, orders, row_bits) =
            (self.graph.grid.edges.len(), self.graph.orders(), self.graph.counts.row_bits());
        let links_of = |entry: TableEntry| &links[entry.block.index() * edges..][..edges];
        let order_after = |entry: TableEntry, link: Link| {
            &shifted[link.shift().index() * orders + usize::from(entry.order.0)]
        };
        let start = |(number, &entry): (usize, &TableEntry)| {
            let odd = self.graph.is_odd(entry.block) != self.graph.is_odd(self.goal.block);
            let low_bits = 2 * u8::from(self.bit(entry)) + u8::from(odd);
            Walk { number, entry, next: entry, low_bits, steps: 0, untried: 0, edge: 0 }
        };
        let mut walks: Vec<Walk> = entries.iter().enumerate().map(start).collect();
        for walk in &mut walks {
            walk.untried = Link::open_edges(links_of(walk.entry));
        }
        let (mut found, most_steps) = (vec![None; entries.len()], self.histogram().len() as u32);
        while !walks.is_empty() {
            let ended = |walk: &mut Walk| {
                walk.entry == self.goal || walk.untried == 0 || walk.steps >= most_steps
            };
            for walk in walks.extract_if(.., ended).filter(|walk| walk.entry == self.goal) {
                found[walk.number] = Some(Length(walk.steps));
            }
            for walk in &mut walks {
                walk.edge = walk.untried.trailing_zeros() as u8;
                prefetch(order_after(walk.entry, links_of(walk.entry)[usize::from(walk.edge)]));
            }
            for walk in &mut walks {
                let link = links_of(walk.entry)[usize::from(walk.edge)];
                walk.next =
                    TableEntry { block: link.block(), order: *order_after(walk.entry, link) };
                prefetch(bytes.as_ptr().wrapping_add(locate(walk.next, row_bits).0));
                prefetch(links_of(walk.next).as_ptr());
                prefetch(&links_of(walk.next)[edges - 1]);
            }
            for walk in &mut walks {
                let (byte, place) = locate(walk.next, row_bits);
                let falls = bytes[byte] >> place & 1 == walk.low_bits.wrapping_sub(1) >> 1 & 1;
                let onwards = Link::open_edges(links_of(walk.next));
                // From either end, this edge has now been tried.
                walk.untried =
                    select_unpredictable(falls, onwards, walk.untried) & !(1 << walk.edge);
                walk.entry = select_unpredictable(falls, walk.next, walk.entry);
                walk.low_bits = walk.low_bits.wrapping_sub(falls.into());
                walk.steps += u32::from(falls);
            }
        }
        found
    }

    /// The bits as little-endian words, and how many of those one order takes.
    pub fn words(&self) -> (&[u32], usize) {
        (bytemuck::cast_slice(self.blob.body()), self.graph.counts.row_bits() / u32::BITS as usize)
    }
}

/// A way down a table, from one of several entries.
#[derive(Clone, Copy)]
struct Walk {
    number: usize,
    entry: TableEntry,
    /// The neighbour that is being tried, and the edge to it.
    next: TableEntry,
    edge: u8,
    /// The entry's distance, modulo 4.
    low_bits: u8,
    steps: u32,
    /// A bit for each edge that may lead downhill.
    untried: u64,
}

/// The byte that holds an entry's bit, and the bit's place in it.
#[inline(always)]
fn locate(entry: TableEntry, row_bits: usize) -> (usize, u32) {
    (usize::from(entry.order.0) * (row_bits / 8) + entry.block.index() / 8, entry.block.0 % 8)
}

#[inline(always)]
fn next_distance(before: Length, next_bit: bool) -> Length {
    let rises = next_bit == ((before.0 + 1) & 2 != 0);
    Length((before.0 + 2 * u32::from(rises)).saturating_sub(1))
}
