//! A finished colour table, and how a step of the blank changes a state.

use super::ranking::Ranking;
use crate::board::{Cell, Move, Shape};
use crate::container::{Arrangement, Blob, Damage, Label};
use crate::sys::ByteSize;

#[derive(Debug)]
pub(crate) struct ColourTable {
    pub(super) blob: Blob,
    pub ranking: Ranking,
}

impl ColourTable {
    pub fn new(blob: Blob) -> Result<ColourTable, Damage> {
        match blob.body().len() as u64 == ColourTable::size(blob.label).0 {
            true => Ok(ColourTable { ranking: Ranking::of(blob.label), blob }),
            false => Err(Damage::Contents),
        }
    }

    pub fn size(label: Label) -> ByteSize {
        ByteSize((Ranking::count(label) * size_of::<u32>()) as u64)
    }

    pub fn checksum(&self) -> u64 {
        self.blob.checksum
    }

    /// By the rank of the arrangement.
    #[inline]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(self.blob.body())
    }

    pub(super) fn code(&self, arrangement: Arrangement, blank: Cell) -> u32 {
        self.words()[self.ranking.rank(arrangement)] >> (2 * blank.0) & 3
    }

    /// Counts the moves of a descent to the goal. `None` if there is no way down.
    pub fn distance(&self, mut arrangement: Arrangement, mut blank: Cell) -> Option<u8> {
        let label = self.blob.label;
        for distance in 0..u8::MAX {
            if (arrangement, blank) == (label.arrangement, label.blank) {
                return Some(distance);
            }
            let lower = [4, 3, 1, 2][self.code(arrangement, blank) as usize];
            (arrangement, blank) = neighbours(label, arrangement, blank)
                .find(|&(next, cell)| self.code(next, cell) == lower)?;
        }
        None
    }
}

/// What the blank's step from one cell does to an arrangement: the part in `window` turns by one tile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rotation {
    pub window: u32,
    pub left: u32,
    pub right: u32,
}

impl Rotation {
    /// For neighbouring cells.
    pub fn between(shape: Shape, from: Cell, to: Cell) -> Rotation {
        if shape.place(from).1 == shape.place(to).1 {
            return Rotation::default();
        }
        let bits = 2 * shape.width() as u32;
        let window = ((1 << bits) - 1) << (2 * from.min(to).0);
        let left = if from < to { 2 } else { bits - 2 };
        Rotation { window, left, right: bits - left }
    }

    #[inline(always)]
    pub fn apply(self, Arrangement(bits): Arrangement) -> Arrangement {
        let part = bits & self.window;
        Arrangement(
            bits ^ part
                | (part.wrapping_shl(self.left) | part.wrapping_shr(self.right)) & self.window,
        )
    }
}

/// The states one move away.
fn neighbours(
    label: Label,
    arrangement: Arrangement,
    blank: Cell,
) -> impl Iterator<Item = (Arrangement, Cell)> {
    let Label { shape, metric, .. } = label;
    Move::ALL.into_iter().flat_map(move |step| {
        let next = move |&(arrangement, from): &(Arrangement, Cell)| {
            let to = shape.neighbour(from, step)?;
            Some((Rotation::between(shape, from, to).apply(arrangement), to))
        };
        std::iter::successors(next(&(arrangement, blank)), next).take(metric.reach(shape, step))
    })
}
