//! What clients may ask of the server.

/// In bytes. Room for a 100×100 board and its goal, both as drawn grids.
pub(super) const LARGEST_BODY: usize = 1 << 20;

/// How many searches may run at once.
pub(super) const SLOTS: usize = 4;
