//! An arrangement of tiles.

use std::fmt;

use super::{BoardError, Cell, IllegalMove, Move, Shape, Tile};

/// Tiles on a shape, each exactly once. It prints as `1 2 3/4 5 6/7 8 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    blank: Cell,
    tiles: Box<[Tile]>,
}

impl Board {
    /// Checks `tiles`, given row by row with 0 for the blank.
    pub fn new(shape: Shape, tiles: impl IntoIterator<Item = u16>) -> Result<Board, BoardError> {
        let tiles: Box<[Tile]> = tiles.into_iter().map(Tile).collect();
        if tiles.len() != shape.area() {
            return Err(BoardError::WrongCount { shape, found: tiles.len() });
        }
        let mut seen = vec![false; tiles.len()];
        let mut blank = Cell(0);
        for (cell, &tile) in shape.cells().zip(&tiles) {
            match seen.get_mut(tile.index()) {
                None => return Err(BoardError::TileOutOfRange { shape, tile }),
                Some(true) => return Err(BoardError::RepeatedTile { tile }),
                Some(seen) => *seen = true,
            }
            if tile == Tile::BLANK {
                blank = cell;
            }
        }
        Ok(Board { shape, blank, tiles })
    }

    /// The board's width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Plays one move and returns the tile that slid, or `None` at the board's edge.
    pub fn slide(&mut self, step: Move) -> Option<Tile> {
        let target = self.shape.neighbour(self.blank, step)?;
        let tile = self.tile_at(target);
        self.tiles.swap(self.blank.index(), target.index());
        self.blank = target;
        Some(tile)
    }

    /// The board after `moves`.
    pub fn after(&self, moves: &[Move]) -> Result<Board, IllegalMove> {
        let mut board = self.clone();
        for (index, &step) in moves.iter().enumerate() {
            board.slide(step).ok_or(IllegalMove { index })?;
        }
        Ok(board)
    }

    pub(crate) fn blank(&self) -> Cell {
        self.blank
    }

    pub(crate) fn tile_at(&self, cell: Cell) -> Tile {
        self.tiles[cell.index()]
    }

    /// The cell of each tile, by tile number.
    pub(crate) fn cells_of_tiles(&self) -> Vec<Cell> {
        let mut cells = vec![Cell(0); self.tiles.len()];
        for (cell, tile) in self.shape.cells().zip(&self.tiles) {
            cells[tile.index()] = cell;
        }
        cells
    }

    /// Swaps two tiles other than the blank, which turns solvable into unsolvable and back.
    pub(crate) fn swap_two_tiles(&mut self) {
        let first = if self.blank.index() < 2 { 2 } else { 0 };
        self.tiles.swap(first, first + 1);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, tile) in self.tiles.iter().enumerate() {
            let separator = match index {
                0 => "",
                _ if index % self.shape.width() == 0 => "/",
                _ => " ",
            };
            write!(f, "{separator}{tile}")?;
        }
        Ok(())
    }
}
