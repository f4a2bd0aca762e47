//! The bytes of a search node.
//!
//! A node is a few whole cache lines, and is known by the address of its head:
//!
//! ```text
//!  ┄ -128          -64           0             25      26      28      32     34       64 ┄
//!  ┄──────────────┬─────────────┬─────────────┬───────┬───────┬───────┬──────┬────────────┄
//!    entries      │ slack       │ tiles       │ blank │ tight │ state │ room │ path
//!    4 bytes for  │ 1 byte for  │ 1 byte for  │       │       │       │      │ 2 bits for
//!    a pattern    │ a partition │ a cell      │       │       │       │      │ a move
//!  ┄──────────────┴─────────────┴─────────────┴───────┴───────┴───────┴──────┴────────────┄
//!
//!  an entry:   31             12 11       2 1        0
//!              │ block          │ order    │ distance │     modulo 4
//! ```
//!
//! A *wide* node, for patterns of more than six tiles, has two planes of entries: all blocks, and
//! then all orders with their distances. The head's line has room for 120 moves, and a higher bound
//! adds lines. So a usual 5×5 node, with up to 32 patterns, is four lines. With walking distance,
//! the last line ends in the states of both axes.
//!
//! A partition's *slack* is `(bound - depth - value) / 2`. A move leaves it alone when the value
//! falls and takes 1 when the value rises, and a node is cut if any would fall below zero.

use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable};

use crate::board::{Length, MAX_CELLS, Move};
use crate::heuristic::WalkingState;
use crate::pdb::{MAX_PATTERNS, State};

pub(super) const LINE_BYTES: usize = 64;
/// A line holds this many 32-bit words.
pub(super) const LINE_WORDS: usize = 16;
/// The most lines that one plane of entries takes.
pub(super) const MOST_LINES: usize = MAX_PATTERNS / LINE_WORDS;
pub(super) const DISTANCE_BITS: u32 = 2;
/// Where the block starts in an entry that is not wide.
pub(super) const BLOCK_SHIFT: u32 = 12;
const PATH_OFFSET: usize = std::mem::offset_of!(Head, path);

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CacheLine(pub [u8; LINE_BYTES]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Head {
    /// The goal cell of the tile on each cell.
    pub tiles: [u8; MAX_CELLS],
    pub blank: u8,
    /// A partition without slack, in which one look-up can show that a move is cut.
    pub tight: u16,
    pub state: State,
    /// The bound less the depth.
    pub room: u16,
    /// Each move is shifted into the byte for the room that it leaves.
    path: [u8; 30],
}

impl Head {
    /// What `tiles` holds on the blank's cell.
    pub const BLANK: u8 = MAX_CELLS as u8;
    /// What `tight` holds if there is no such partition.
    pub const NOT_TIGHT: u16 = MAX_PATTERNS as u16;
}

/// How many lines the nodes of one search have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeLayout {
    pub entry_lines: usize,
    /// The lines of path that follow the head.
    pub path_lines: usize,
}

impl NodeLayout {
    pub fn new(entry_lines: usize, has_walking: bool, bound: Length) -> NodeLayout {
        let path_bytes =
            (bound.0 as usize).div_ceil(4) + usize::from(has_walking) * size_of::<WalkingState>();
        NodeLayout { entry_lines, path_lines: (PATH_OFFSET + path_bytes).div_ceil(LINE_BYTES) - 1 }
    }

    pub fn lines(self) -> usize {
        self.head_line() + 1 + self.path_lines
    }

    pub fn head_line(self) -> usize {
        self.entry_lines + 1
    }
}

/// The address of a node's head. It never leaves the kernel.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct NodeSlot(pub NonNull<CacheLine>);

impl NodeSlot {
    /// Fills the unused places of a list.
    pub const DANGLING: NodeSlot = NodeSlot(NonNull::dangling());

    #[inline(always)]
    pub fn line(self, from_head: isize) -> *mut CacheLine {
        self.0.as_ptr().wrapping_offset(from_head)
    }

    #[inline(always)]
    pub fn head(self) -> *mut Head {
        self.line(0).cast()
    }

    #[inline(always)]
    pub fn slack(self) -> *mut CacheLine {
        self.line(-1)
    }

    #[inline(always)]
    pub fn entries(self, entry_lines: usize) -> *mut CacheLine {
        self.line(-1 - entry_lines as isize)
    }

    #[inline(always)]
    pub fn walking(self, layout: NodeLayout) -> *mut WalkingState {
        self.line(1 + layout.path_lines as isize).cast::<WalkingState>().wrapping_sub(1)
    }

    /// The byte of the path that holds the move which left this much room.
    #[inline(always)]
    pub fn path_byte(self, room: usize) -> *mut u8 {
        self.line(0).cast::<u8>().wrapping_add(PATH_OFFSET + room / 4)
    }

    /// # Safety
    /// The slot holds a node of a search under `bound`.
    #[cold]
    pub unsafe fn path(self, bound: Length) -> Vec<Move> {
        // SAFETY: the caller's promise.
        let last = usize::from(unsafe { (*self.head()).room });
        let step = |room: usize| {
            let later_in_byte = room - last.max(room / 4 * 4);
            // SAFETY: the layout has a place for each room below the bound.
            Move::ALL[usize::from(unsafe { *self.path_byte(room) } >> (2 * later_in_byte) & 3)]
        };
        (last..bound.0 as usize).rev().map(step).collect()
    }
}
