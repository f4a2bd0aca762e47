//! Manhattan distance, plus 2 for each tile that must step out of its home row or column.
//!
//! Tiles cannot pass each other within a line. Of those that are in their home line, the ones that
//! never leave it are therefore already in order, and all but a longest increasing subsequence
//! must leave and come back (Hansson, Mayer and Yung, 1992). In the row `3 2 1` that is two tiles,
//! though three pairs are reversed.
//!
//! A move keeps the order of the line that it runs along. Of the two lines that it crosses, only
//! the tile's home line can change, and the value always changes by exactly 1.

use std::hint::select_unpredictable;

use super::estimate::Estimate;
use super::manhattan::{ColumnAndRow, Manhattan};
use crate::board::{Cell, Length, Puzzle, Shape};

#[derive(Clone, Debug)]
pub(crate) struct LinearConflict {
    manhattan: Manhattan,
    /// The place of each home cell. The blank's is in no line.
    home_places: Box<[ColumnAndRow]>,
    /// The width and the height.
    sides: [usize; 2],
    /// The distance between neighbouring cells along each axis.
    strides: [usize; 2],
}

/// The column (axis 0) or row (axis 1) whose cells have `coordinate` on that axis.
#[derive(Clone, Copy)]
struct RowOrColumn {
    axis: usize,
    coordinate: u8,
}

/// Patience sorting on bits: for each length, the least value that ends an increasing subsequence.
trait Piles: Copy + Default {
    /// The bit of `value` if it is `present`, and otherwise none.
    fn bit(value: u8, present: bool) -> Self;

    /// Adds a new value, given as its bit.
    fn with(self, bit: Self) -> Self;

    fn longest(self) -> u32;
}

macro_rules! impl_piles {
    ($($bits:ty),*) => {$(
        impl Piles for $bits {
            #[inline(always)]
            fn bit(value: u8, present: bool) -> $bits {
                <$bits>::from(present).wrapping_shl(value.into())
            }

            /// The subtraction borrows from the next higher value, the one to be replaced.
            #[inline(always)]
            fn with(self, bit: $bits) -> $bits {
                (self | bit) & self.wrapping_sub(bit)
            }

            #[inline(always)]
            fn longest(self) -> u32 {
                self.count_ones()
            }
        }
    )*};
}

impl_piles!(u32, u128);

const _: () = assert!(Shape::MAX_SIDE <= u128::BITS as usize);

/// How many of the tiles that are in their home line must leave it, given their homes along it.
pub(super) fn must_leave(homes: impl Iterator<Item = u8>) -> u32 {
    let bits = homes.map(|home| u128::bit(home, true));
    let (tiles, piles) = bits.fold((0, 0_u128), |(tiles, piles), bit| (tiles + 1, piles.with(bit)));
    tiles - piles.longest()
}

impl LinearConflict {
    pub fn new(puzzle: &Puzzle) -> LinearConflict {
        let shape = puzzle.shape();
        let manhattan = Manhattan::new(puzzle);
        let mut home_places: Box<[ColumnAndRow]> =
            shape.cells().map(|cell| manhattan.place(cell)).collect();
        home_places[puzzle.goal().blank().index()] = [Shape::MAX_SIDE as u8; 2];
        LinearConflict {
            manhattan,
            home_places,
            sides: [shape.width(), shape.height()],
            strides: [1, shape.width()],
        }
    }

    /// The bit of the home along `line` of the tile at `position`, or none for a stranger.
    #[inline(always)]
    fn resident<P: Piles>(&self, homes: &[Cell], line: RowOrColumn, position: usize) -> P {
        let along = line.axis ^ 1;
        let first = usize::from(line.coordinate) * self.strides[line.axis];
        let home = self.home_places[homes[first + position * self.strides[along]].index()];
        P::bit(home[along], home[line.axis] == line.coordinate)
    }

    fn must_leave(&self, homes: &[Cell], line: RowOrColumn) -> u32 {
        let bits = (0..self.sides[line.axis ^ 1]).map(|at| self.resident::<u128>(homes, line, at));
        must_leave(bits.filter(|&bit| bit != 0).map(|bit| bit.trailing_zeros() as u8))
    }

    /// Whether one more tile must leave `line` with the tile of `home` at `position` than without.
    #[inline(always)]
    fn adds_conflict(
        &self,
        homes: &[Cell],
        line: RowOrColumn,
        position: u8,
        home: ColumnAndRow,
    ) -> bool {
        // A constant length unrolls the loop for the usual boards.
        match self.sides[line.axis ^ 1] {
            4 => self.adds_conflict_among::<u32>(4, homes, line, position, home),
            5 => self.adds_conflict_among::<u32>(5, homes, line, position, home),
            cells @ ..=32 => self.adds_conflict_among::<u32>(cells, homes, line, position, home),
            cells => self.adds_conflict_among::<u128>(cells, homes, line, position, home),
        }
    }

    #[inline(always)]
    fn adds_conflict_among<P: Piles>(
        &self,
        cells: usize,
        homes: &[Cell],
        line: RowOrColumn,
        position: u8,
        home: ColumnAndRow,
    ) -> bool {
        let (own, none) = (P::bit(home[line.axis ^ 1], true), P::default());
        let (mut with, mut without) = (none, none);
        for at in 0..cells {
            let (bit, is_own) = (self.resident(homes, line, at), at == usize::from(position));
            with = with.with(select_unpredictable(is_own, own, bit));
            without = without.with(select_unpredictable(is_own, none, bit));
        }
        with.longest() == without.longest()
    }
}

impl Estimate for LinearConflict {
    type Memo = Length;

    fn root(&self, homes: &[Cell]) -> Length {
        let lines = (0..2).flat_map(|axis| {
            (0..self.sides[axis] as u8).map(move |coordinate| RowOrColumn { axis, coordinate })
        });
        self.manhattan.root(homes) + 2 * lines.map(|line| self.must_leave(homes, line)).sum::<u32>()
    }

    #[inline(always)]
    fn after(&self, memo: &Length, homes: &[Cell], from: Cell, to: Cell) -> Length {
        let home = self.home_places[homes[to.index()].index()];
        let (from, to) = (self.manhattan.place(from), self.manhattan.place(to));
        let axis = usize::from(from[0] == to[0]);
        let line = RowOrColumn { axis, coordinate: home[axis] };
        let before = from[axis].abs_diff(line.coordinate);
        let now = to[axis].abs_diff(line.coordinate);
        // Beside its home line a tile counts 1. Inside it counts 0, or 2 if it adds a conflict.
        let touches_line = before + now == 1;
        let reversed = touches_line && self.adds_conflict(homes, line, to[axis ^ 1], home);
        Length(memo.0 + 2 * u32::from((now > before) != reversed) - 1)
    }

    #[inline(always)]
    fn value(&self, memo: &Length) -> Length {
        *memo
    }
}
