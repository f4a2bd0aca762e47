//! Hashing boards a move at a time.

/// A random-looking key for a tile on a cell. A table of them would not fit in any cache.
#[inline(always)]
pub(super) fn zobrist(tile: u64, cell: u64) -> u64 {
    let spread = (tile << 16 | cell).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = u128::from(spread) * u128::from(spread ^ 0xd6e8_feb8_6659_fd93);
    (product >> 64) as u64 ^ product as u64
}
