//! Tables of four tiles, for boards too large for the zero-aware ones.
//!
//! A *quad* is a 2×2 block or a line of four goal cells. Its table ignores the blank, so it serves
//! every goal. An entry is the quad's *excess*: how many pairs of moves its tiles need beyond their
//! Manhattan distance, when no other tile is in their way. In the row `2 1 3 4` that is 1. Only the
//! quad's own moves count, so disjoint quads add.
//!
//! One file holds a table for each class of quads that a symmetry of the board maps onto each other.

mod generate;
mod layout;
mod table;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use layout::{MAX_LAID_CELLS, Member, QuadLayout};
pub(crate) use table::{QuadForm, Quads};
