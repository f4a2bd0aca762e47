//! The numbered pieces.

use std::fmt;

/// The number on a tile. The blank is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub u16);

impl Tile {
    /// The empty cell.
    pub const BLANK: Tile = Tile(0);

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
