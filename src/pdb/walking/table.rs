//! A finished table of walking distance: one word for each state.
//!
//! ```text
//!   63    60 59          40 39          20 19           0
//!   │ excess │ escapes of a │ escapes of a │ escapes of a │
//!   │        │ path 4 longer│ path 2 longer│ shortest path│
//! ```
//!
//! The *excess* is half of what the walking distance adds to the Manhattan distance. Escapes take
//! four bits for each line, in unary, so that a maximum is an OR and a comparison is an AND.

use bytemuck::{Pod, Zeroable};

use super::bags::{Bags, LineBags, MAX_LINES};
use super::ranking::StateRanking;
use crate::board::Shape;
use crate::container::{Blob, Damage, FileKind, Label};

/// The lengths of path that an entry has escapes for.
pub(super) const SLACKS: usize = 3;
const ESCAPE_BITS: usize = 4 * MAX_LINES;
const EXCESS_SHIFT: usize = SLACKS * ESCAPE_BITS;

/// Up to four escapes from each line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Escapes(pub u32);

impl Escapes {
    /// `count` of them in unary, for [`with_line`](Escapes::with_line).
    pub fn unary(count: u32) -> u8 {
        (1 << count) - 1
    }

    #[inline(always)]
    pub fn line(self, line: usize) -> u8 {
        (self.0 >> (4 * line)) as u8 & 0xf
    }

    #[inline(always)]
    pub fn with_line(self, line: usize, unary: u8) -> Escapes {
        Escapes(self.0 & !(0xf << (4 * line)) | u32::from(unary & 0xf) << (4 * line))
    }

    /// One more from a line, unless that has four.
    #[inline(always)]
    pub fn and_one_from(self, line: usize) -> Escapes {
        Escapes(self.0 | (self.0 << 1 | 1 << (4 * line)) & 0xf << (4 * line))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct WalkingEntry(u64);

impl WalkingEntry {
    pub(super) const MOST_EXCESS: u32 = 15;

    /// A larger excess is stored as the most, which is still a lower bound.
    pub(super) fn of_excess(excess: u32) -> WalkingEntry {
        WalkingEntry(u64::from(excess.min(WalkingEntry::MOST_EXCESS)) << EXCESS_SHIFT)
    }

    #[inline(always)]
    pub(super) fn excess(self) -> u32 {
        (self.0 >> EXCESS_SHIFT) as u32
    }

    /// The most that a path can make if it is `slack` pairs of moves longer than a shortest one.
    #[inline(always)]
    pub(super) fn escapes(self, slack: usize) -> Escapes {
        Escapes((self.0 >> (slack * ESCAPE_BITS)) as u32 & ((1 << ESCAPE_BITS) - 1))
    }

    #[inline(always)]
    pub(super) fn with_escapes(self, slack: usize, escapes: Escapes) -> WalkingEntry {
        WalkingEntry(self.0 | u64::from(escapes.0) << (slack * ESCAPE_BITS))
    }

    /// The fewest moves away from home on a path that makes the `demanded` escapes. Each escape is
    /// such a move itself, so this is never below linear conflict.
    #[inline(always)]
    pub fn detours(self, demanded: Escapes) -> u32 {
        let in_each_slack = u64::from(demanded.0) * (1 | 1 << ESCAPE_BITS | 1 << (2 * ESCAPE_BITS));
        let lacking = u64::BITS - (in_each_slack & !self.0).leading_zeros();
        (self.excess() + lacking.div_ceil(ESCAPE_BITS as u32)).max(demanded.0.count_ones())
    }
}

#[derive(Debug)]
pub(crate) struct WalkingTable {
    pub bags: Bags,
    pub(super) ranking: StateRanking,
    blob: Blob,
}

impl WalkingTable {
    /// For the rows of `shape`, with the blank at home in `blank_line`. A line in the lower half is
    /// served by turning the board over.
    pub fn label(shape: Shape, blank_line: usize) -> Label {
        Label::new(FileKind::Walking, shape, blank_line.min(shape.height() - 1 - blank_line))
    }

    pub fn new(blob: Blob) -> Result<WalkingTable, Damage> {
        let bags = Bags::new(blob.label);
        let ranking = StateRanking::new(&bags);
        match blob.body().len() == ranking.states * size_of::<WalkingEntry>() {
            true => Ok(WalkingTable { bags, ranking, blob }),
            false => Err(Damage::Contents),
        }
    }

    pub fn checksum(&self) -> u64 {
        self.blob.checksum
    }

    #[inline(always)]
    pub fn entries(&self) -> &[WalkingEntry] {
        bytemuck::cast_slice(self.blob.body())
    }

    /// The place of a state's entry.
    #[inline(always)]
    pub fn rank(&self, lines: &LineBags) -> usize {
        self.ranking.rank(lines)
    }
}
