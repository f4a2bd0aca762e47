//! The number of tiles that are not at home. A move brings at most one there.

use super::estimate::Estimate;
use crate::board::{Cell, Length, Puzzle};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hamming {
    blank_home: Cell,
}

impl Hamming {
    pub fn new(puzzle: &Puzzle) -> Hamming {
        Hamming { blank_home: puzzle.goal().blank() }
    }
}

impl Estimate for Hamming {
    type Memo = Length;

    fn root(&self, homes: &[Cell]) -> Length {
        let is_astray = |&(cell, &home): &(Cell, &Cell)| home != cell && home != self.blank_home;
        Length((0..).map(Cell).zip(homes).filter(is_astray).count() as u32)
    }

    #[inline(always)]
    fn after(&self, memo: &Length, homes: &[Cell], from: Cell, to: Cell) -> Length {
        let home = homes[to.index()];
        *memo + u32::from(from == home) - u32::from(to == home)
    }

    #[inline(always)]
    fn value(&self, memo: &Length) -> Length {
        *memo
    }
}
