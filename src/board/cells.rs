//! Sets of cells as bit masks, and the geometry of a small board in those terms.

use std::ops::{BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::{Cell, Move, Shape};

/// The most cells that a board with tables may have.
pub(crate) const MAX_CELLS: usize = 25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, derive_more::BitAnd, derive_more::BitOr)]
pub(crate) struct CellSet(pub u32);

impl CellSet {
    pub const EMPTY: CellSet = CellSet(0);

    pub fn of(cell: Cell) -> CellSet {
        CellSet(1 << cell.0)
    }

    pub fn all(shape: Shape) -> CellSet {
        CellSet((1 << shape.area()) - 1)
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell(self.0.trailing_zeros() as u16))
    }

    /// How many of the cells come before `cell` in reading order.
    pub fn count_before(self, cell: Cell) -> usize {
        CellSet(self.0 & ((1 << cell.0) - 1)).len()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }

    pub fn map(self, image: impl Fn(Cell) -> Cell) -> CellSet {
        self.iter().map(image).collect()
    }

    /// The set's place among the sets of its size, in the order of their masks.
    pub fn rank(self) -> usize {
        self.iter().zip(1..).map(|(cell, nth)| binomial(cell.index(), nth)).sum()
    }

    /// All sets of `size` cells, by rank.
    pub fn all_of_size(shape: Shape, size: usize) -> impl Iterator<Item = CellSet> {
        let next = |&mask: &u32| {
            let carried = mask + (1 << mask.trailing_zeros());
            Some(carried | (mask ^ carried) >> (2 + mask.trailing_zeros()))
        };
        let masks = std::iter::successors(Some((1 << size) - 1), next);
        masks.take(binomial(shape.area(), size)).map(CellSet)
    }
}

/// The ways to take some of the cells.
pub(crate) fn binomial(cells: usize, taken: usize) -> usize {
    const PASCAL: [[u32; 32]; 32] = {
        let mut rows = [[0; 32]; 32];
        let mut place = 0;
        while place < 32 * 32 {
            let (n, k) = (place / 32, place % 32);
            rows[n][k] = match (n, k) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => rows[n - 1][k - 1] + rows[n - 1][k],
            };
            place += 1;
        }
        rows
    };
    PASCAL[cells][taken] as usize
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        cells.into_iter().map(CellSet::of).fold(CellSet::EMPTY, BitOr::bitor)
    }
}

impl Sub for CellSet {
    type Output = CellSet;

    fn sub(self, other: CellSet) -> CellSet {
        CellSet(self.0 & !other.0)
    }
}

/// The border between two neighbouring cells. A move crosses one, in either direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edge(pub u8);

/// A shape of at most [`MAX_CELLS`] cells, with its masks and edges.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub shape: Shape,
    all: CellSet,
    first_column: CellSet,
    last_column: CellSet,
    dark: CellSet,
    /// The two cells of each edge, in reading order so that near edges have near numbers.
    pub edges: Vec<(Cell, Cell)>,
}

impl Geometry {
    pub fn new(shape: Shape) -> Geometry {
        assert!(shape.area() <= MAX_CELLS);
        let cells_where = |keep: &dyn Fn(usize, usize) -> bool| {
            let places = shape.cells().map(|cell| (cell, shape.place(cell)));
            places.filter(|&(_, (column, row))| keep(column, row)).map(|(cell, _)| cell).collect()
        };
        let onward = |cell: Cell| {
            let steps = [Move::Right, Move::Down].into_iter();
            steps.filter_map(move |step| Some((cell, shape.neighbour(cell, step)?)))
        };
        Geometry {
            shape,
            all: CellSet::all(shape),
            first_column: cells_where(&|column, _| column == 0),
            last_column: cells_where(&|column, _| column + 1 == shape.width()),
            dark: cells_where(&|column, row| (column + row) % 2 == 1),
            edges: shape.cells().flat_map(onward).collect(),
        }
    }

    pub fn edge_between(&self, one: Cell, other: Cell) -> Edge {
        let ends = (one.min(other), one.max(other));
        Edge(self.edges.binary_search(&ends).expect("the cells are neighbours") as u8)
    }

    /// The cells and their neighbours.
    pub fn spread(&self, cells: CellSet) -> CellSet {
        let width = self.shape.width();
        let sideways = (cells - self.first_column).0 >> 1 | (cells - self.last_column).0 << 1;
        CellSet(cells.0 | sideways | cells.0 >> width | cells.0 << width) & self.all
    }

    /// Where a blank on `cell` can go without moving a tile of `occupied`.
    pub fn region(&self, occupied: CellSet, cell: Cell) -> CellSet {
        let mut region = CellSet::of(cell);
        loop {
            let grown = self.spread(region) - occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions that `occupied` leaves free, ordered by their first cells.
    pub fn regions(&self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut rest = self.all - occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, rest.first()?);
            rest = rest - region;
            Some(region)
        })
    }

    /// Whether the cells cover an odd number of dark checkerboard squares. Each move flips it.
    pub fn is_odd(&self, cells: CellSet) -> bool {
        (cells & self.dark).len() % 2 == 1
    }

    /// How many edges lie inside the set: the more, the more compact it is.
    pub fn inner_edges(&self, cells: CellSet) -> usize {
        let right = CellSet((cells - self.last_column).0 << 1);
        (cells & right).len() + (cells & CellSet(cells.0 << self.shape.width())).len()
    }
}
