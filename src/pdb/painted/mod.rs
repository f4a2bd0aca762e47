//! Colour tables: exact distances for a board whose tiles are painted in up to four colours.
//!
//! For a goal of so few colours, one table is the whole answer. Any other goal can be painted over,
//! which only makes it easier, so each table is a lower bound in either metric. A multi-tile move
//! slides tiles of several colours, so the bounds do not add.
//!
//! A state is the blank's cell and a [`Painting`]: the tiles' colours in reading order. A move along
//! a row changes only the cell, and a move along a column rotates a part of the painting. So a table
//! has one word for each painting, with two bits for each cell: 1 plus the distance modulo 3, or 0
//! for a state that cannot be reached. A move changes the distance by at most 1, so that is enough.

mod choose;
mod generate;
mod ranking;
#[cfg(test)]
mod tests;
mod verify;

use std::time::Duration;

pub(crate) use choose::{View, views};
pub(crate) use ranking::Ranking;

use crate::board::{Cell, Move, Shape};
use crate::container::{Blob, Damage, Label, Painting};
use crate::sys::{ByteSize, parallel};

/// States that one thread gets through, on the slow side.
const STATES_A_SECOND: f64 = 30e6;

#[derive(Debug)]
pub(crate) struct PaintedTable {
    blob: Blob,
    pub ranking: Ranking,
}

impl PaintedTable {
    pub fn new(blob: Blob) -> Result<PaintedTable, Damage> {
        match blob.body().len() as u64 == PaintedTable::size(blob.label).0 {
            true => Ok(PaintedTable { ranking: Ranking::of(blob.label), blob }),
            false => Err(Damage::Contents),
        }
    }

    pub fn size(label: Label) -> ByteSize {
        ByteSize((Ranking::count(label) * size_of::<u32>()) as u64)
    }

    /// The time and the memory that building takes.
    pub fn cost(label: Label) -> (Duration, ByteSize) {
        let paintings = Ranking::count(label);
        let states = (paintings * label.shape.area()) as f64 / parallel::threads().min(16) as f64;
        let scratch = ByteSize((paintings * generate::SCRATCH_BYTES) as u64);
        (Duration::from_secs_f64(states / STATES_A_SECOND), PaintedTable::size(label) + scratch)
    }

    /// By the rank of the painting.
    #[inline]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(self.blob.body())
    }

    fn code(&self, painting: Painting, blank: Cell) -> u32 {
        self.words()[self.ranking.rank(painting)] >> (2 * blank.0) & 3
    }

    /// Counts the moves of a descent to the goal. `None` if there is no way down.
    pub fn distance(&self, mut painting: Painting, mut blank: Cell) -> Option<u8> {
        let label = self.blob.label;
        for distance in 0..u8::MAX {
            if (painting, blank) == (label.painting, label.blank) {
                return Some(distance);
            }
            let lower = [4, 3, 1, 2][self.code(painting, blank) as usize];
            (painting, blank) = neighbours(label, painting, blank)
                .find(|&(next, cell)| self.code(next, cell) == lower)?;
        }
        None
    }
}

/// What the blank's step from one cell does to a painting: the part in `window` turns by one tile.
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
    pub fn apply(self, Painting(bits): Painting) -> Painting {
        let part = bits & self.window;
        Painting(
            bits ^ part
                | (part.wrapping_shl(self.left) | part.wrapping_shr(self.right)) & self.window,
        )
    }
}

/// The states one move away.
fn neighbours(
    label: Label,
    painting: Painting,
    blank: Cell,
) -> impl Iterator<Item = (Painting, Cell)> {
    let Label { shape, metric, .. } = label;
    Move::ALL.into_iter().flat_map(move |step| {
        let next = move |&(painting, from): &(Painting, Cell)| {
            let to = shape.neighbour(from, step)?;
            Some((Rotation::between(shape, from, to).apply(painting), to))
        };
        std::iter::successors(next(&(painting, blank)), next).take(metric.reach(shape, step))
    })
}
