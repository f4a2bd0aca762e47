//! The numbered pieces.

/// The number on a tile. The blank is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Tile(pub u16);

impl Tile {
    /// The empty cell.
    pub const BLANK: Tile = Tile(0);

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}
