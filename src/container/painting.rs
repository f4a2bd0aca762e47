//! The goal of a colour table.

use crate::board::{Cell, Shape};

/// The most cells that a board with colour tables may have.
pub(crate) const MAX_PAINTED_CELLS: usize = 16;
/// The most colours in one table.
pub(crate) const MAX_PAINTS: usize = 4;

const BLANK_LETTER: char = '_';

/// A colour for each tile, two bits each in reading order. The blank takes no place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Painting(pub u32);

impl Painting {
    pub fn of(paints: impl DoubleEndedIterator<Item = u8>) -> Painting {
        Painting(paints.rev().fold(0, |bits, paint| bits << 2 | u32::from(paint)))
    }

    pub fn paints(self, tiles: usize) -> impl Iterator<Item = u8> {
        (0..tiles).map(move |tile| (self.0 >> (2 * tile) & 3) as u8)
    }

    /// How many of so many tiles have each colour.
    pub fn counts(self, tiles: usize) -> [u8; MAX_PAINTS] {
        let mut counts = [0; MAX_PAINTS];
        self.paints(tiles).for_each(|paint| counts[usize::from(paint)] += 1);
        counts
    }

    /// A letter for each cell.
    pub fn letters(self, shape: Shape, blank: Cell) -> String {
        let paints = self.paints(shape.area() - 1);
        let mut letters: String = paints.map(|paint| char::from(b'A' + paint)).collect();
        letters.insert(blank.index(), BLANK_LETTER);
        letters
    }

    /// The inverse of [`letters`](Painting::letters), if they are such.
    pub fn from_letters(letters: &str) -> Option<(Painting, Cell)> {
        let blank = letters.find(BLANK_LETTER).filter(|_| letters.len() <= MAX_PAINTED_CELLS)?;
        let paints =
            letters.bytes().filter(u8::is_ascii_uppercase).map(|letter| (letter - b'A') % 4);
        Some((Painting::of(paints), Cell(blank as u16)))
    }
}
