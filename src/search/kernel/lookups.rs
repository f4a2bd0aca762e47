//! Many table look-ups at once.
//!
//! A look-up moves a pattern's entry across an edge, and tells whether its distance rose. That is
//! three dependent reads: the link, the next order, and the table's word. A read that misses the
//! caches costs as much as a whole expansion unless many are in flight, so look-ups are kept as
//! columns, and each step runs down the whole list. Vector code forms the addresses. Plain loops
//! read them, which is as fast as gathering.

use bytemuck::Zeroable;

use super::lanes::Lanes;
use super::node::{BLOCK_SHIFT, CacheLine, DISTANCE_BITS, LINE_BYTES, LINE_WORDS};
use crate::container::MAX_TILES;
use crate::pdb::{Placed, Shift};
use crate::sys::prefetch;

// A look-up's *details* are one word:
//
//   31                11 10            8 7     0
//   │ words in a row of │ pattern's      │ edge  │
//   │ the table         │ tiles, less 1  │       │
const SIZE_SHIFT: u32 = 8;
const ROW_SHIFT: u32 = 11;

/// A pattern's table, as a look-up names it.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct TableRules {
    pub start: *const u32,
    /// In place of the edge stands the symmetry that turns the board to fit the table.
    pub details: u32,
}

impl TableRules {
    pub fn new(placed: &Placed) -> TableRules {
        let (words, row_words) = placed.table.words();
        assert!(u32::try_from(words.len()).is_ok() && row_words < 1 << (u32::BITS - ROW_SHIFT));
        let (size, symmetry) = (placed.table.graph.tiles() - 1, placed.pattern.to_table.index());
        let details = row_words << ROW_SHIFT | size << SIZE_SHIFT | symmetry;
        TableRules { start: words.as_ptr(), details: details as u32 }
    }
}

/// The graphs of some patterns, by their number of tiles less 1.
#[derive(Debug, Zeroable)]
pub(super) struct Graphs {
    links: [*const u32; MAX_TILES],
    shifted: [*const u16; MAX_TILES],
    orders: [u32; MAX_TILES],
    edges: u32,
    /// The place of the one graph, if all patterns have one size. Else out of range.
    only: usize,
}

impl Graphs {
    pub fn new(patterns: &[Placed]) -> Graphs {
        let mut all = Graphs::zeroed();
        for (nth, placed) in patterns.iter().enumerate() {
            let (graph, size) = (&placed.table.graph, placed.table.graph.tiles() - 1);
            let links = graph.links().as_ptr().cast();
            // A table has bits for just the blocks of its own graph.
            assert!(all.links[size].is_null() || all.links[size] == links);
            all.links[size] = links;
            all.shifted[size] = graph.shifted().as_ptr().cast();
            all.orders[size] = graph.orders() as u32;
            all.edges = graph.grid.edges.len() as u32;
            all.only = if nth == 0 || all.only == size { size } else { MAX_TILES };
        }
        all
    }
}

/// The columns of a list of look-ups. They are good for as long as their [`Lookups`].
#[derive(Clone, Copy)]
pub(super) struct LookupList {
    /// Each entry before its move, and then after it, in one plane or two.
    pub entries: [*mut u32; 2],
    /// The start of each table, and then the word that is read from it.
    pub tables: *mut *const u32,
    pub details: *mut u32,
    /// The result: 1 where the distance rose, else 0.
    pub risen: *mut u8,
    links: *mut u32,
    orders: *mut u32,
    /// Addresses in graphs, where there are several.
    pointers: *mut *const u32,
}

/// Room for a list of look-ups.
pub(super) struct Lookups {
    _lines: Vec<CacheLine>,
    pub columns: LookupList,
}

impl Lookups {
    pub fn new(count: usize) -> Lookups {
        // Whole lines are written past the end of a list. An odd number of lines keeps the columns
        // in different cache sets.
        let each = (count.div_ceil(LINE_WORDS) + 4) | 1;
        let mut lines = vec![CacheLine::zeroed(); 10 * each];
        let start = lines.as_mut_ptr();
        let column = |nth: usize| start.wrapping_add(nth * each).cast::<u32>();
        const { assert!(size_of::<*const u32>() * LINE_WORDS <= 2 * LINE_BYTES) };
        let columns = LookupList {
            entries: [column(0), column(1)],
            details: column(2),
            links: column(3),
            orders: column(4),
            risen: column(5).cast(),
            tables: column(6).cast(),
            pointers: column(8).cast(),
        };
        Lookups { _lines: lines, columns }
    }
}

/// Calls `work` on each place of a list whose length is a multiple of 16, in an unrolled loop.
#[inline(always)]
fn each_place(count: usize, work: impl Fn(usize)) {
    for first in (0..count).step_by(LINE_WORDS) {
        for offset in 0..LINE_WORDS {
            work(first + offset);
        }
    }
}

/// Reads the value at each place's address into `out`.
///
/// # Safety
/// The addresses can be read, and `out` has room for `count` words.
#[inline(always)]
unsafe fn read_each<T: Into<u32>>(
    count: usize,
    is_far: bool,
    address: impl Fn(usize) -> *const T,
    out: *mut u32,
) {
    // A prefetch that misses the TLB holds up all behind it, so more overlap when they stand close.
    if is_far {
        each_place(count, |place| prefetch(address(place)));
    }
    // SAFETY: the caller's promise. Being volatile keeps the reads from becoming gathers.
    each_place(count, |place| unsafe {
        out.add(place).write_volatile(address(place).read_volatile().into())
    });
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body needs just the promise of `run`")]
impl LookupList {
    /// Does the first `count` look-ups.
    ///
    /// # Safety
    /// The processor has `L`. Each look-up has the table and the details of a pattern of `graphs`,
    /// an entry of that pattern, and an edge of the board. A graph has been checked to lead only
    /// to its own entries, and a table to have a bit for each.
    #[inline(never)]
    pub unsafe fn run<L: Lanes, const PLANES: usize>(self, graphs: &Graphs, count: usize) {
        L::run(
            #[inline(always)]
            move || {
                let count = self.pad::<PLANES>(count);
                self.read_links::<L, PLANES>(graphs, count);
                self.read_orders::<L, PLANES>(graphs, count);
                self.read_bits::<L, PLANES>(count);
            },
        );
    }

    /// Fills the last group with copies of the first look-up, and returns the new count.
    #[inline(always)]
    unsafe fn pad<const PLANES: usize>(self, count: usize) -> usize {
        for plane in 0..PLANES {
            *self.entries[plane].add(count).cast() = [*self.entries[plane]; LINE_WORDS];
        }
        *self.tables.add(count).cast() = [*self.tables; LINE_WORDS];
        *self.details.add(count).cast() = [*self.details; LINE_WORDS];
        count.next_multiple_of(LINE_WORDS)
    }

    #[inline(always)]
    unsafe fn read_links<L: Lanes, const PLANES: usize>(self, graphs: &Graphs, count: usize) {
        for first in (0..count).step_by(L::WIDTH) {
            let block = L::load(self.entries[0].add(first))
                >> L::splat(if PLANES == 1 { BLOCK_SHIFT } else { 0 });
            let edge = L::load(self.details.add(first)) & L::splat(0xff);
            (block * L::splat(graphs.edges) + edge).store(self.links.add(first));
        }
        self.read_graphs::<L, _>(&graphs.links, graphs.only, true, self.links, count);
    }

    #[inline(always)]
    unsafe fn read_orders<L: Lanes, const PLANES: usize>(self, graphs: &Graphs, count: usize) {
        let own_bits = L::splat(if PLANES == 1 { (1 << BLOCK_SHIFT) - 1 } else { u32::MAX });
        for first in (0..count).step_by(L::WIDTH) {
            let order = (L::load(self.entries[PLANES - 1].add(first)) & own_bits)
                >> L::splat(DISTANCE_BITS);
            let shift = L::load(self.links.add(first)) & L::splat(Shift::COUNT as u32 - 1);
            (shift * self.sizes::<L>(first).pick(&graphs.orders) + order)
                .store(self.orders.add(first));
        }
        // Only 8 tiles have more orders than the caches hold.
        let is_far = graphs.orders[MAX_TILES - 1] > 0;
        self.read_graphs::<L, _>(&graphs.shifted, graphs.only, is_far, self.orders, count);
    }

    /// Replaces each index in `column` by the value that it names in its own graph's array.
    #[inline(always)]
    unsafe fn read_graphs<L: Lanes, T: Into<u32>>(
        self,
        arrays: &[*const T; MAX_TILES],
        only: usize,
        is_far: bool,
        column: *mut u32,
        count: usize,
    ) {
        if let Some(&array) = arrays.get(only) {
            return read_each(
                count,
                is_far,
                |place| array.add(column.add(place).read_volatile() as usize),
                column,
            );
        }
        let pointers = self.pointers.cast::<*const T>();
        for first in (0..count).step_by(L::WIDTH) {
            self.sizes::<L>(first).pick_pointers(arrays, pointers.add(first));
            L::load(column.add(first)).advance(pointers.add(first));
        }
        read_each(count, is_far, |place| pointers.add(place).read_volatile(), column);
    }

    #[inline(always)]
    unsafe fn read_bits<L: Lanes, const PLANES: usize>(self, count: usize) {
        for first in (0..count).step_by(L::WIDTH) {
            let (block, order) = self.moved::<L>(first);
            let row = L::load(self.details.add(first)) >> L::splat(ROW_SHIFT);
            (order * row + (block >> L::splat(u32::BITS.ilog2()))).advance(self.tables.add(first));
        }
        let words = self.details;
        read_each(count, true, |place| self.tables.add(place).read_volatile(), words);
        for first in (0..count).step_by(L::WIDTH) {
            let (block, order) = self.moved::<L>(first);
            // The words are little-endian.
            let place = block ^ L::splat(if cfg!(target_endian = "big") { 24 } else { 0 });
            // A table holds bit 1 of each distance, which tells a fall by 1 from a rise by 1.
            let bit = L::load(words.add(first)) >> (place & L::splat(u32::BITS - 1));
            let fallen = L::load(self.entries[PLANES - 1].add(first)) + L::splat(u32::MAX);
            let rise = (bit ^ (fallen >> L::splat(1))) & L::splat(1);
            rise.store_bytes(self.risen.add(first));
            let rest = order << L::splat(DISTANCE_BITS) | (fallen + rise + rise) & L::splat(3);
            if PLANES == 1 {
                (block << L::splat(BLOCK_SHIFT) | rest).store(self.entries[0].add(first));
            } else {
                block.store(self.entries[0].add(first));
                rest.store(self.entries[1].add(first));
            }
        }
    }

    /// The new blocks and orders.
    #[inline(always)]
    unsafe fn moved<L: Lanes>(self, first: usize) -> (L, L) {
        (
            L::load(self.links.add(first)) >> L::splat(Shift::COUNT.ilog2()),
            L::load(self.orders.add(first)),
        )
    }

    #[inline(always)]
    unsafe fn sizes<L: Lanes>(self, first: usize) -> L {
        L::load(self.details.add(first)) >> L::splat(SIZE_SHIFT) & L::splat(MAX_TILES as u32 - 1)
    }
}
