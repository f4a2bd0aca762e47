//! The cheapest known way to some boards of up to 16 cells, shared by all threads.
//!
//! Where a dear detour buys dozens of cheap ones, cheap tiles circle for longer than an automaton
//! remembers. Only a way that is strictly dearer than another is dropped, and no optimal solution has one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The last cell of a board follows from the others.
const BOARD_BITS: u32 = 60;
const SLOT_BITS: u32 = 22;
/// A slot holds the bits of a board that its place does not, and below them the room left under a price.
const PRICE_BITS: u32 = u64::BITS - (BOARD_BITS - SLOT_BITS);
/// An odd factor takes no two boards to one number, so a match is exact.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) struct Transpositions(Box<[AtomicU64]>);

impl Transpositions {
    pub fn new() -> Transpositions {
        Transpositions(std::iter::repeat_with(AtomicU64::default).take(1 << SLOT_BITS).collect())
    }

    /// The board's slot, and the bits that tell it from others there.
    #[inline(always)]
    pub fn slot(&self, board: u64) -> (&AtomicU64, u64) {
        let mixed = board.wrapping_mul(MIXER) % (1 << BOARD_BITS);
        (&self.0[(mixed >> (BOARD_BITS - SLOT_BITS)) as usize], mixed << PRICE_BITS)
    }

    /// Notes a way to a board, unless a cheaper one is known. Returns whether it did.
    #[inline(always)]
    pub fn admit(&self, board: u64, price: u32) -> bool {
        let (slot, tag) = self.slot(board);
        let (own, known) =
            (tag | ((1 << PRICE_BITS) - 1_u64).saturating_sub(price.into()), slot.load(Relaxed));
        let is_beaten = known > own && (known ^ own) >> PRICE_BITS == 0;
        if !is_beaten {
            slot.store(own, Relaxed);
        }
        !is_beaten
    }
}
