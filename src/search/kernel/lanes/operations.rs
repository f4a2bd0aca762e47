//! What each instruction set has to provide.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr};

use super::super::node::{CacheLine, LINE_WORDS};
use crate::pdb::MAX_PATTERNS;

/// Up to 16 of a node's entries, in the forms that the instruction sets need.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(in super::super) struct Selection {
    pub count: u8,
    /// A bit for each entry.
    pub(super) mask: u64,
    pub(super) list: [u8; LINE_WORDS],
    /// For each entry, how many before it are selected.
    pub(super) ranks: [u8; MAX_PATTERNS],
}

impl Selection {
    /// The entries must come in rising order.
    pub fn new(entries: &[usize]) -> Selection {
        let mut it = Selection { count: entries.len() as u8, mask: 0, list: [0; _], ranks: [0; _] };
        for (place, &entry) in entries.iter().enumerate() {
            it.mask |= 1 << entry;
            it.list[place] = entry as u8;
            it.ranks[entry + 1..].iter_mut().for_each(|rank| *rank += 1);
        }
        it
    }
}

/// For each partition, the look-up that it follows when some tile moves: a place in a group of 16,
/// or [`Followed::NONE`].
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Followed(pub CacheLine);

impl Followed {
    pub const NONE: u8 = 0x80;
}

/// A vector of 32-bit lanes, whose arithmetic wraps, and the operations on whole lines.
///
/// # Safety
/// Each unsafe function needs a processor with the implementor's instruction set, and pointers to
/// as much as it reads or writes. Only they make vectors, so holding one proves the first.
pub(in super::super) trait Lanes:
    Copy
    + Add<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// A divisor of 16.
    const WIDTH: usize;

    /// Runs an `#[inline(always)]` closure as a function of its own, compiled for this set.
    unsafe fn run<T>(work: impl FnOnce() -> T) -> T;

    unsafe fn splat(word: u32) -> Self;
    unsafe fn load(words: *const u32) -> Self;
    unsafe fn store(self, words: *mut u32);
    /// Stores the lowest byte of each lane.
    unsafe fn store_bytes(self, bytes: *mut u8);
    /// Moves each pointer on by its lane's number of `T`s, which are 2 or 4 bytes.
    unsafe fn advance<T>(self, pointers: *mut *const T);
    /// The words of `table` that the lanes name, each a number below 8.
    unsafe fn pick(self, table: &[u32; 8]) -> Self;
    /// The same for pointers.
    unsafe fn pick_pointers<T>(self, table: &[*const T; 8], out: *mut *const T);

    /// Writes the selected entries of `LINES` lines one after another to `list`, which must have
    /// room for 32.
    unsafe fn pack<const LINES: usize>(
        selection: &Selection,
        entries: *const CacheLine,
        list: *mut u32,
    );

    /// Copies `LINES` lines to `child`, with the words of `list` in place of the selected entries.
    /// `child` may be `parent` itself.
    unsafe fn merge<const LINES: usize>(
        selection: &Selection,
        parent: *const CacheLine,
        list: *const u32,
        child: *mut CacheLine,
    );

    /// Replaces the lowest byte of each word, a number below 8, by that byte of `bytes`.
    unsafe fn translate(words: &[u32; LINE_WORDS], bytes: &[u8; 8], out: *mut u32);

    /// Takes from each of the first `count` slacks the byte of `risen` that it follows,
    /// stopping at zero. Returns whether any was overdrawn, and if not, a bit for each that is zero.
    unsafe fn spend(
        slack: *const CacheLine,
        followed: &Followed,
        risen: *const u8,
        count: usize,
        left: *mut CacheLine,
    ) -> (bool, u64);
}

/// Gives a vector type its operators.
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $function:path),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = $vector;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "the portable functions are safe")]
            fn $method(self, other: $vector) -> $vector {
                // SAFETY: holding a vector proves that the processor has its instructions.
                $vector(unsafe { $function(self.0, other.0) })
            }
        }
    )*};
}
pub(super) use operators;
