//! Many table look-ups at once.
//!
//! A table read that misses the caches costs as much as a whole expansion, unless many are in
//! flight. So look-ups are listed first, and then pass through three short loops without branches:
//! they find the link, the table's word and the bit. What a loop reads is prefetched before it.

use std::mem::MaybeUninit;

use super::rules::Rules;
use super::slack::Lanes;
use crate::pdb::{Edge, Entry, Link, MAX_CELLS, RawTable};
use crate::sys::prefetch;

/// Look-ups are listed this many at a time, whatever their number, to spare a branch.
pub(super) const CHUNK: usize = 16;

/// One pattern, as the loops read it.
#[repr(C, align(64))]
struct Lane<'r> {
    table: RawTable<'r>,
    /// The table's edge for each edge of the board.
    edges: [Edge; 2 * MAX_CELLS],
}

/// A fixed amount of room, which its user fills from the front.
pub(super) struct Slots<T>(Box<[MaybeUninit<T>]>);

impl<T: Copy> Slots<T> {
    pub fn new(count: usize) -> Slots<T> {
        Slots(Box::new_uninit_slice(count))
    }

    #[inline(always)]
    pub fn start(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }
}

/// The columns of a list of look-ups.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    /// Where each entry is, in bytes from some base.
    offsets: *mut u32,
    patterns: *mut u8,
    edges: *mut u8,
}

impl Columns {
    /// # Safety
    /// The list has room for a look-up at `index`.
    #[inline(always)]
    pub unsafe fn put(self, index: usize, offset: u32, pattern: u8, edge: u8) {
        // SAFETY: the caller's promise.
        unsafe {
            (*self.offsets.add(index), *self.patterns.add(index), *self.edges.add(index)) =
                (offset, pattern, edge);
        }
    }

    /// Lists some patterns of the entries at `offset`.
    ///
    /// # Safety
    /// The list has room for a whole chunk from `index` on.
    #[inline(always)]
    pub unsafe fn put_chunk(self, index: usize, offset: u32, patterns: &[u8; CHUNK], edge: u8) {
        let mut offsets = [offset; CHUNK];
        for (offset, &pattern) in offsets.iter_mut().zip(patterns) {
            *offset += u32::from(pattern) * size_of::<Entry>() as u32;
        }
        // SAFETY: the caller's promise.
        unsafe {
            self.offsets.add(index).cast::<[u32; CHUNK]>().write(offsets);
            self.patterns.add(index).cast::<[u8; CHUNK]>().write(*patterns);
            self.edges.add(index).cast::<[u8; CHUNK]>().write([edge; CHUNK]);
        }
    }
}

pub(super) struct Lookups<'r> {
    lanes: Vec<Lane<'r>>,
    edge_count: usize,
    offsets: Slots<u32>,
    patterns: Slots<u8>,
    edges: Slots<u8>,
    /// First each look-up's link, then its word of the table.
    addresses: Slots<&'r u32>,
    /// Each bit's place in its word.
    places: Slots<u8>,
    sums: Slots<Lanes>,
}

impl<'r> Lookups<'r> {
    pub fn new(rules: &'r Rules, room: usize) -> Lookups<'r> {
        let lanes = rules.additive.patterns.iter().map(|placed| {
            let mut edges = [Edge::default(); 2 * MAX_CELLS];
            edges[..placed.edges.len()].copy_from_slice(&placed.edges);
            Lane { table: placed.table.raw(), edges }
        });
        Lookups {
            lanes: lanes.collect(),
            edge_count: rules.additive.grid.edges.len(),
            offsets: Slots::new(room),
            patterns: Slots::new(room),
            edges: Slots::new(room),
            addresses: Slots::new(room),
            places: Slots::new(room),
            sums: Slots::new(room + 1),
        }
    }

    #[inline(always)]
    pub fn columns(&mut self) -> Columns {
        Columns {
            offsets: self.offsets.start(),
            patterns: self.patterns.start(),
            edges: self.edges.start(),
        }
    }

    /// Moves each listed entry across its edge, in place. Returns the new entries' table bits.
    ///
    /// # Safety
    /// The first `count` look-ups are listed. Each names a pattern of the rules, an edge of the
    /// board, and an entry of that pattern that may be written through `base`.
    #[inline(always)]
    pub unsafe fn run(&mut self, base: *mut u8, count: usize) -> Bits {
        let Columns { offsets, patterns, edges } = self.columns();
        let (addresses, places) = (self.addresses.start(), self.places.start());
        let sums = self.sums.start();
        let (lanes, edge_count) = (self.lanes.as_slice(), self.edge_count);
        // SAFETY: the caller's promise. Each loop reads only slots that the one before has written.
        unsafe {
            let entry_at = |index: usize| base.add(*offsets.add(index) as usize).cast::<Entry>();
            // A prefetch that misses the TLB stalls all behind it, so more overlap when they stand close.
            let prefetch_all = || (0..count).for_each(|index| prefetch(*addresses.add(index)));
            let lane_at = |index: usize| lanes.get_unchecked(usize::from(*patterns.add(index)));
            for index in 0..count {
                let lane = lane_at(index);
                let edge = *lane.edges.get_unchecked(usize::from(*edges.add(index)));
                let link = lane.table.link(*entry_at(index), edge, edge_count);
                addresses.add(index).write(bytemuck::cast_ref(link));
            }
            prefetch_all();
            for index in 0..count {
                let (table, slot) = (&lane_at(index).table, entry_at(index));
                let entry =
                    table.follow(*slot, bytemuck::cast::<u32, Link>(**addresses.add(index)));
                let (word, place) = table.locate(entry);

                (*slot, *addresses.add(index), *places.add(index)) = (entry, word, place);
            }
            prefetch_all();
            let mut sum = 0;
            *sums = sum;
            for index in 0..count {
                let word = u32::from_le(**addresses.add(index));
                let bit = word.wrapping_shr((*places.add(index)).into()) & 1;
                sum ^= Lanes::from(bit).wrapping_shl((*patterns.add(index)).into());
                *sums.add(index + 1) = sum;
            }
        }
        Bits(sums)
    }
}

/// The bits that a list of look-ups read, each in its pattern's lane. They are kept as a running
/// XOR, so that two reads give those of any stretch of the list.
pub(super) struct Bits(*const Lanes);

impl Bits {
    /// The bits of the next `count` look-ups, which must be of different patterns.
    ///
    /// # Safety
    /// That many look-ups are left, and their list has not run again.
    #[inline(always)]
    pub unsafe fn take(&mut self, count: usize) -> Lanes {
        // SAFETY: the caller's promise.
        unsafe {
            let before = *self.0;
            self.0 = self.0.add(count);
            before ^ *self.0
        }
    }
}
