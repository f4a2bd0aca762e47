//! The goal of a colour table.

use crate::board::{Cell, Shape};

/// The most cells that a board with colour tables may have.
pub(crate) const MAX_COLOUR_CELLS: usize = 16;
/// The most classes of tiles that one table tells apart.
pub(crate) const MAX_CLASSES: usize = 4;

const BLANK_LETTER: char = '_';

/// A class for each tile, two bits each in reading order. The blank takes no place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Arrangement(pub u32);

impl Arrangement {
    pub fn of(classes: impl DoubleEndedIterator<Item = u8>) -> Arrangement {
        Arrangement(classes.rev().fold(0, |bits, class| bits << 2 | u32::from(class)))
    }

    pub fn classes(self, tiles: usize) -> impl Iterator<Item = u8> {
        (0..tiles).map(move |tile| (self.0 >> (2 * tile) & 3) as u8)
    }

    /// How many of so many tiles are of each class.
    pub fn counts(self, tiles: usize) -> [u8; MAX_CLASSES] {
        let mut counts = [0; MAX_CLASSES];
        self.classes(tiles).for_each(|class| counts[usize::from(class)] += 1);
        counts
    }

    /// A letter for each cell.
    pub fn letters(self, shape: Shape, blank: Cell) -> String {
        let classes = self.classes(shape.area() - 1);
        let mut letters: String = classes.map(|class| char::from(b'A' + class)).collect();
        letters.insert(blank.index(), BLANK_LETTER);
        letters
    }

    /// The inverse of [`letters`](Arrangement::letters), if they are such.
    pub fn from_letters(letters: &str) -> Option<(Arrangement, Cell)> {
        let blank = letters.find(BLANK_LETTER).filter(|_| letters.len() <= MAX_COLOUR_CELLS)?;
        let classes =
            letters.bytes().filter(u8::is_ascii_uppercase).map(|letter| (letter - b'A') % 4);
        Some((Arrangement::of(classes), Cell(blank as u16)))
    }
}
