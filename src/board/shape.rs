//! The rectangle that the tiles slide in, and why numbers, colours or costs may not fit one.

use std::str::FromStr;

use super::{Move, Tile};

/// A place on a board, counted row by row from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(pub u16);

impl Cell {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Why numbers do not make a shape, a board or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum BoardError {
    #[error("expected a size such as 4x4, width first")]
    NotAShape,
    #[error("{width}x{height} is out of range: each side is from 2 to {}", Shape::MAX_SIDE)]
    #[non_exhaustive]
    SideOutOfRange { width: usize, height: usize },
    #[error("a {shape} board has {} cells, not {found}", shape.area())]
    #[non_exhaustive]
    WrongCount { shape: Shape, found: usize },
    #[error("tile {tile} is out of range: a {shape} board has tiles 1 to {}", shape.area() - 1)]
    #[non_exhaustive]
    TileOutOfRange { shape: Shape, tile: Tile },
    #[error("tile {tile} appears twice")]
    #[non_exhaustive]
    RepeatedTile { tile: Tile },
    #[error("the board is {board} but the goal is {goal}")]
    #[non_exhaustive]
    GoalShape { board: Shape, goal: Shape },
    #[error(
        "letters are tiles only if the board and its goal are both written in letters, with no other colours"
    )]
    LettersAndNumbers,
    #[error("the board has {board} of the letter {letter}, and the goal has {goal}")]
    #[non_exhaustive]
    LetterCount { letter: char, board: usize, goal: usize },
    #[error(transparent)]
    Colours(#[from] ColoursError),
    #[error(transparent)]
    Costs(#[from] CostsError),
}

/// Why text is no [`Colours`](super::Colours), or why they do not fit a goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ColoursError {
    #[error(
        "expected rows, columns, fringe, checkerboard, or equally long rows of letters such as AAB/AAB/CC."
    )]
    Unreadable,
    #[error("the board is {board} but its colours are {colours}")]
    #[non_exhaustive]
    Shape { board: Shape, colours: Shape },
    #[error(
        "only the blank's home may be a dot among the colours, and the goal has it in row {row}, column {column}"
    )]
    #[non_exhaustive]
    Blank { row: usize, column: usize },
}

/// Why text is no [`Costs`](super::Costs), or why they do not fit a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum CostsError {
    #[error("expected heavy, inverse, sqrt, or a cost for each tile such as 1,2.5,1/3")]
    Unreadable,
    #[error("each cost must be a positive, finite number, and that of tile {tile} is {cost}")]
    #[non_exhaustive]
    NotPositive { tile: usize, cost: String },
    #[error("the dearest tile may cost at most 10,000 times as much as the cheapest")]
    TooFarApart,
    #[error("a {shape} board needs {} costs, one for each tile and none for the blank, not {found}", shape.area() - 1)]
    #[non_exhaustive]
    Count { shape: Shape, found: usize },
    #[error("tile costs go with neither multi-tile moves (mtm) nor colours")]
    OtherRules,
}

/// A board's width and height, each from 2 to 100. It parses from and prints as `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{width}x{height}")]
pub struct Shape {
    width: u8,
    height: u8,
}

impl Shape {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 100;

    /// Checks that both sides are in range.
    pub fn new(width: usize, height: usize) -> Result<Shape, BoardError> {
        let sides = 2..=Shape::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Shape { width: width as u8, height: height as u8 })
        } else {
            Err(BoardError::SideOutOfRange { width, height })
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the blank's included.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The shorter side, and the longer.
    pub(crate) fn sides(self) -> (usize, usize) {
        (self.width().min(self.height()), self.width().max(self.height()))
    }

    pub(crate) fn transposed(self) -> Shape {
        Shape { width: self.height, height: self.width }
    }

    pub(crate) fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.area() as u16).map(Cell)
    }

    pub(crate) fn cell_at(self, column: usize, row: usize) -> Cell {
        debug_assert!(column < self.width() && row < self.height());
        Cell((row * self.width() + column) as u16)
    }

    /// The cell's column and row.
    pub(crate) fn place(self, cell: Cell) -> (usize, usize) {
        (cell.index() % self.width(), cell.index() / self.width())
    }

    pub(crate) fn neighbour(self, cell: Cell, direction: Move) -> Option<Cell> {
        let (column, row) = self.place(cell);
        let width = u16::from(self.width);
        match direction {
            Move::Up => (row > 0).then(|| Cell(cell.0 - width)),
            Move::Left => (column > 0).then(|| Cell(cell.0 - 1)),
            Move::Right => (column + 1 < self.width()).then(|| Cell(cell.0 + 1)),
            Move::Down => (row + 1 < self.height()).then(|| Cell(cell.0 + width)),
        }
    }

    /// The moves open to a blank on `cell`, with the cells that they lead to.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = (Move, Cell)> {
        Move::ALL.into_iter().filter_map(move |step| Some((step, self.neighbour(cell, step)?)))
    }

    /// The steps that take a blank from `start` through `cells`, each in line with the one before.
    pub(crate) fn path_through(
        self,
        start: Cell,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Vec<Move> {
        let (mut path, mut from) = (Vec::new(), start);
        for to in cells {
            let step = match (self.place(from).1 == self.place(to).1, to < from) {
                (true, true) => Move::Left,
                (true, false) => Move::Right,
                (false, true) => Move::Up,
                (false, false) => Move::Down,
            };
            path.extend(std::iter::repeat_n(step, self.distance(from, to) as usize));
            from = to;
        }
        path
    }

    /// The number of steps between two cells.
    pub(crate) fn distance(self, from: Cell, to: Cell) -> u32 {
        let (from, to) = (self.place(from), self.place(to));
        (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u32
    }
}

impl FromStr for Shape {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Shape, BoardError> {
        let side = |text: &str| text.trim().parse().map_err(|_| BoardError::NotAShape);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Shape::new(side(width)?, side(height)?)
    }
}
