//! The eight ways to turn or flip a rectangle.

use super::{Cell, Shape};

/// Mirrors the columns, then the rows, then swaps the axes, each if its flag is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    pub const COUNT: usize = 8;

    /// A number below [`COUNT`](Symmetry::COUNT) that no other has.
    pub fn index(self) -> usize {
        usize::from(self.mirror_columns)
            + 2 * usize::from(self.mirror_rows)
            + 4 * usize::from(self.transpose)
    }

    /// Those that lay `from` onto `to`. The identity comes first where it is one of them.
    pub fn between(from: Shape, to: Shape) -> impl Iterator<Item = Symmetry> {
        (0..Symmetry::COUNT)
            .map(|bits| Symmetry {
                mirror_columns: bits & 1 != 0,
                mirror_rows: bits & 2 != 0,
                transpose: bits & 4 != 0,
            })
            .filter(move |symmetry| symmetry.shape(from) == to)
    }

    fn shape(self, shape: Shape) -> Shape {
        if self.transpose { shape.transposed() } else { shape }
    }

    /// Where a cell of `shape` lands.
    pub fn cell(self, shape: Shape, cell: Cell) -> Cell {
        let (column, row) = shape.place(cell);
        let column = if self.mirror_columns { shape.width() - 1 - column } else { column };
        let row = if self.mirror_rows { shape.height() - 1 - row } else { row };
        let (column, row) = if self.transpose { (row, column) } else { (column, row) };
        self.shape(shape).cell_at(column, row)
    }
}
