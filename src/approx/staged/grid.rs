//! A board that is cheap to play on, with a record of the moves made.
//!
//! Rows are 128 apart and a locked border surrounds the board, so a move is one addition and
//! needs no test for the edge. A tile is named by its home, so all goals look alike.

use std::ops::{Index, IndexMut};

use crate::board::{Cell, Move, Puzzle, Shape};

const STRIDE: u16 = 128;

/// A place on a [`PaddedBoard`], or the tile whose home that is. The board starts at column 1, row 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot(u16);

impl Spot {
    pub fn new(column: usize, row: usize) -> Spot {
        Spot(row as u16 * STRIDE + column as u16)
    }

    /// Every spot of a board, row by row.
    pub fn all(shape: Shape) -> impl Iterator<Item = Spot> {
        (1..=shape.height())
            .flat_map(move |row| (1..=shape.width()).map(move |column| Spot::new(column, row)))
    }

    fn of(shape: Shape, cell: Cell) -> Spot {
        let (column, row) = shape.place(cell);
        Spot::new(column + 1, row + 1)
    }

    pub fn bits(self) -> u64 {
        self.0.into()
    }

    pub fn column(self) -> usize {
        (self.0 % STRIDE).into()
    }

    pub fn row(self) -> usize {
        (self.0 / STRIDE).into()
    }

    pub fn step(self, direction: Move) -> Spot {
        const OFFSETS: [i16; 4] = [-(STRIDE as i16), -1, 1, STRIDE as i16];
        Spot(self.0.wrapping_add_signed(OFFSETS[direction as usize]))
    }

    /// The columns and rows between two spots, as a spot.
    pub fn gap(self, other: Spot) -> Spot {
        Spot::new(self.column().abs_diff(other.column()), self.row().abs_diff(other.row()))
    }

    /// The columns to the right and the rows down that lead to `target`.
    pub fn offset_to(self, target: Spot) -> (i32, i32) {
        (target.column() as i32 - self.column() as i32, target.row() as i32 - self.row() as i32)
    }

    /// How far `target` lies in `direction`, which is negative if it lies behind.
    #[inline(always)]
    pub fn progress_to(self, target: Spot, direction: Move) -> i32 {
        let (offset, [across, down]) = (self.offset_to(target), direction.heading());
        offset.0 * across + offset.1 * down
    }

    pub fn distance(self, other: Spot) -> i32 {
        (self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())) as i32
    }

    /// The none, one or two directions that lead nearer to `target`.
    pub fn towards(self, target: Spot) -> impl Iterator<Item = Move> {
        let across = if target.column() < self.column() { Move::Left } else { Move::Right };
        let along = if target.row() < self.row() { Move::Up } else { Move::Down };
        let across = (target.column() != self.column()).then_some(across);
        across.into_iter().chain((target.row() != self.row()).then_some(along))
    }
}

/// A value for each spot of a board and its border.
#[derive(Clone, Debug)]
pub(super) struct SpotMap<T>(Box<[T]>);

impl<T: Clone> SpotMap<T> {
    pub fn filled(shape: Shape, value: T) -> SpotMap<T> {
        SpotMap(vec![value; (shape.height() + 2) * usize::from(STRIDE)].into())
    }
}

impl<T> Index<Spot> for SpotMap<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0[usize::from(spot.0)]
    }
}

impl<T> IndexMut<Spot> for SpotMap<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[usize::from(spot.0)]
    }
}

/// A puzzle part of the way to its goal.
#[derive(Clone, Debug)]
pub(super) struct PaddedBoard {
    pub shape: Shape,
    pub blank_home: Spot,
    /// Where the blank may not go.
    pub locked: SpotMap<bool>,
    blank: Spot,
    /// Stale at the blank.
    tile_at: SpotMap<Spot>,
    spot_of: SpotMap<Spot>,
    path: Vec<Move>,
}

impl PaddedBoard {
    pub fn new(puzzle: &Puzzle) -> PaddedBoard {
        let shape = puzzle.shape();
        let mut grid = PaddedBoard {
            shape,
            blank_home: Spot::of(shape, puzzle.goal().blank()),
            locked: SpotMap::filled(shape, true),
            blank: Spot::of(shape, puzzle.start().blank()),
            tile_at: SpotMap::filled(shape, Spot::default()),
            spot_of: SpotMap::filled(shape, Spot::default()),
            path: Vec::new(),
        };
        for (spot, home) in Spot::all(shape).zip(puzzle.homes()) {
            let tile = Spot::of(shape, home);
            grid.locked[spot] = false;
            grid.tile_at[spot] = tile;
            grid.spot_of[tile] = spot;
        }
        grid
    }

    pub fn blank(&self) -> Spot {
        self.blank
    }

    /// The tile on a spot other than the blank's.
    pub fn tile_at(&self, spot: Spot) -> Spot {
        self.tile_at[spot]
    }

    pub fn spot_of(&self, tile: Spot) -> Spot {
        self.spot_of[tile]
    }

    pub fn is_home(&self, tile: Spot) -> bool {
        self.spot_of[tile] == tile
    }

    pub fn tiles(&self) -> impl Iterator<Item = Spot> {
        Spot::all(self.shape).filter(|&tile| tile != self.blank_home)
    }

    pub fn manhattan(&self) -> usize {
        self.tiles().map(|tile| tile.distance(self.spot_of[tile]) as usize).sum()
    }

    pub fn squared_distances(&self) -> usize {
        let gaps = self.tiles().map(|tile| tile.gap(self.spot_of[tile]));
        gaps.map(|gap| gap.column().pow(2) + gap.row().pow(2)).sum()
    }

    /// Moves without a record, for a search that will come back.
    #[inline(always)]
    pub fn slide(&mut self, step: Move) {
        let target = self.blank.step(step);
        let tile = self.tile_at[target];
        self.tile_at[self.blank] = tile;
        self.spot_of[tile] = self.blank;
        self.blank = target;
    }

    pub fn play(&mut self, step: Move) {
        self.slide(step);
        self.path.push(step);
    }

    /// Takes moves back until `length` are left.
    pub fn rewind(&mut self, length: usize) {
        for step in self.path.split_off(length).into_iter().rev() {
            self.slide(step.inverse());
        }
    }

    pub fn moves_played(&self) -> usize {
        self.path.len()
    }

    /// The moves played, less those that the next one undoes.
    pub fn into_path(self) -> Vec<Move> {
        Move::without_undoing(self.path)
    }
}
