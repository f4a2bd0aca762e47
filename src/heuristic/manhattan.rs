//! The sum of the tiles' distances from home.
//!
//! A move takes one tile one step, so it changes the sum by exactly 1.

use super::estimate::Estimate;
use crate::board::{Cell, Length, Puzzle};

/// A cell's column and row, in an array so that an axis can be chosen without a branch.
pub(super) type ColumnAndRow = [u8; 2];

#[derive(Clone, Debug)]
pub(crate) struct Manhattan {
    places: Box<[ColumnAndRow]>,
    blank_home: Cell,
}

impl Manhattan {
    pub fn new(puzzle: &Puzzle) -> Manhattan {
        let shape = puzzle.shape();
        let places = shape.cells().map(|cell| shape.place(cell));
        Manhattan {
            places: places.map(|(column, row)| [column as u8, row as u8]).collect(),
            blank_home: puzzle.goal().blank(),
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, cell: Cell) -> ColumnAndRow {
        self.places[cell.index()]
    }

    #[inline(always)]
    pub(super) fn distance(&self, from: Cell, to: Cell) -> u32 {
        let (from, to) = (self.place(from), self.place(to));
        u32::from(from[0].abs_diff(to[0])) + u32::from(from[1].abs_diff(to[1]))
    }
}

impl Estimate for Manhattan {
    type Memo = Length;

    fn root(&self, homes: &[Cell]) -> Length {
        let tiles = (0..).map(Cell).zip(homes).filter(|&(_, &home)| home != self.blank_home);
        Length(tiles.map(|(cell, &home)| self.distance(cell, home)).sum())
    }

    #[inline(always)]
    fn after(&self, memo: &Length, homes: &[Cell], from: Cell, to: Cell) -> Length {
        let home = homes[to.index()];
        Length(memo.0 + self.distance(to, home) - self.distance(from, home))
    }

    #[inline(always)]
    fn value(&self, memo: &Length) -> Length {
        *memo
    }
}
