//! A finished table: bit 1 of each entry's distance, and the number of entries at each distance.
//!
//! A distance's parity follows from the block, and a move changes the distance by ±1, so the
//! stored bit of the next entry tells which. The bits are laid out order by order: most moves
//! keep the order, so a search comes back to the same cache lines and pages.

use std::sync::Arc;

use super::format::HEADER_BYTES;
use super::graph::{Counts, Graph, Link};
use super::order::Order;
use super::{Blob, Damage, Edge, Entry, TableId};
use crate::board::Length;
use crate::sys::{ByteSize, prefetch};

const BITS_PER_LINE: usize = 512;

impl Counts {
    /// The bits that one order takes: one for each block, padded to whole cache lines.
    pub fn row_bits(&self) -> usize {
        self.blocks.next_multiple_of(BITS_PER_LINE)
    }

    pub fn bit_bytes(&self) -> usize {
        self.row_bits() * self.orders / 8
    }

    /// The size of a table's file, allowing for a usual histogram.
    pub fn table_bytes(&self) -> ByteSize {
        ByteSize((HEADER_BYTES + self.bit_bytes() + 64 * size_of::<u64>()) as u64)
    }
}

#[derive(Debug)]
pub(crate) struct Table {
    pub graph: Arc<Graph>,
    goal: Entry,
    blob: Blob,
}

impl Table {
    pub fn new(blob: Blob, graph: Arc<Graph>) -> Result<Table, Damage> {
        let tail = blob.body().len().checked_sub(graph.counts.bit_bytes());
        if !tail.is_some_and(|bytes| bytes > 0 && bytes % size_of::<u64>() == 0) {
            return Err(Damage::Contents);
        }
        Ok(Table { goal: TableId(blob.label).goal(&graph), graph, blob })
    }

    pub fn id(&self) -> TableId {
        TableId(self.blob.label)
    }

    pub fn checksum(&self) -> u64 {
        self.blob.checksum
    }

    pub fn histogram(&self) -> &[u64] {
        bytemuck::cast_slice(&self.blob.body()[self.graph.counts.bit_bytes()..])
    }

    #[inline]
    fn bit_index(&self, entry: Entry) -> usize {
        usize::from(entry.order.0) * self.graph.counts.row_bits() + entry.block.index()
    }

    #[inline]
    pub fn prefetch(&self, entry: Entry) {
        prefetch(self.blob.body().as_ptr().wrapping_add(self.bit_index(entry) / 8));
    }

    /// Bit 1 of the entry's distance.
    #[inline]
    pub fn bit(&self, entry: Entry) -> bool {
        let index = self.bit_index(entry);
        self.blob.body()[index / 8] >> (index % 8) & 1 != 0
    }

    /// The distance of `next`, given that of a neighbour.
    pub fn distance_after(&self, before: Length, next: Entry) -> Length {
        let rises = self.bit(next) == ((before.0 + 1) & 2 != 0);
        Length((before.0 + 2 * u32::from(rises)).saturating_sub(1))
    }

    /// The distance, by walking downhill. `None` if the walk does not end on the goal.
    pub fn distance(&self, mut entry: Entry) -> Option<Length> {
        let odd = self.graph.is_odd(entry.block) != self.graph.is_odd(self.goal.block);
        let mut low_bits = 2 * u8::from(self.bit(entry)) + u8::from(odd);
        for steps in 0..self.histogram().len() {
            if entry == self.goal {
                return Some(Length(steps as u32));
            }
            low_bits = low_bits.wrapping_sub(1);
            let links = self.graph.links_of(entry.block).iter().filter(|link| link.is_open());
            let mut neighbours = links.map(|&link| self.graph.follow(entry, link));
            entry = neighbours.find(|&next| self.bit(next) == (low_bits & 2 != 0))?;
        }
        None
    }

    pub fn raw(&self) -> RawTable<'_> {
        RawTable {
            links: self.graph.links(),
            shifted: self.graph.shifted(),
            words: bytemuck::cast_slice(self.blob.body()),
            orders: self.graph.counts.orders,
            row_words: self.graph.counts.row_bits() / 32,
        }
    }
}

/// A table for the search kernel: a look-up in three steps, so that each can be prefetched, and
/// without bounds checks. [`Graph::new`] has checked that links lead only to valid entries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawTable<'t> {
    links: &'t [Link],
    shifted: &'t [Order],
    words: &'t [u32],
    orders: usize,
    row_words: usize,
}

impl<'t> RawTable<'t> {
    /// # Safety
    /// `entry` and `edge` belong to this table's graph, which has this many `edges`.
    #[inline(always)]
    pub unsafe fn link(&self, entry: Entry, edge: Edge, edges: usize) -> &'t Link {
        let index = entry.block.index() * edges + usize::from(edge.0);
        // SAFETY: each block has a link for each edge.
        unsafe { self.links.get_unchecked(index) }
    }

    /// # Safety
    /// `entry` and `link` belong to this table's graph.
    #[inline(always)]
    pub unsafe fn follow(&self, entry: Entry, link: Link) -> Entry {
        let index = link.shift().index() * self.orders + usize::from(entry.order.0);
        // SAFETY: each shift has a row of all orders.
        Entry { block: link.block(), order: unsafe { *self.shifted.get_unchecked(index) } }
    }

    /// The little-endian word that holds the entry's bit, and the bit's place in it, modulo 32.
    ///
    /// # Safety
    /// `entry` belongs to this table's graph.
    #[inline(always)]
    pub unsafe fn locate(&self, entry: Entry) -> (&'t u32, u8) {
        let index = usize::from(entry.order.0) * self.row_words + entry.block.index() / 32;
        // SAFETY: `Table::new` has checked that there is a bit for each entry.
        (unsafe { self.words.get_unchecked(index) }, entry.block.0 as u8)
    }
}
