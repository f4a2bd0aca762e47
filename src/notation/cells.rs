//! Tokens to tiles, by settling which cell is the blank.
//!
//! A symbol or 0 is the blank. With neither, the highest number is. Where the blank is written as
//! -1 and a 0 is present as well, the tiles count from 0.

use super::error::{Fault, Mistake, quote};
use super::line::Line;
use super::token::{Kind, Token};
use crate::board::{Board, BoardError, Shape};

/// Each tile once. A flat list has no shape until all that the text says about it is known.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    pub tiles: Vec<u16>,
    /// The shape, where the rows are written out.
    pub rows: Option<Shape>,
    /// The blank as it is written.
    pub blank: String,
}

/// The tile on each cell, where it is in range.
fn tiles(cells: &[Token]) -> impl Iterator<Item = Option<u16>> {
    let has = |kind| cells.iter().any(|cell| cell.kind == kind);
    let shift = u32::from(has(Kind::NumberedBlank) && has(Kind::Number(0)));
    let has_blank = cells.iter().any(Token::is_blank);
    let area = cells.len() as u32;
    cells.iter().map(move |cell| match cell.kind {
        Kind::Number(number) if number == area && !has_blank => Some(0),
        Kind::Number(number) => (number < area - shift).then(|| (number + shift) as u16),
        Kind::Word => None,
        _ => Some(0),
    })
}

/// The index of each cell that keeps the tokens from being a board, and whether it is a repeat.
pub(super) fn bad_cells(cells: &[Token]) -> impl Iterator<Item = (usize, bool)> {
    let mut seen = vec![false; cells.len()];
    tiles(cells).enumerate().filter_map(move |(index, tile)| match tile {
        Some(tile) if !std::mem::replace(&mut seen[usize::from(tile)], true) => None,
        _ => Some((index, tile.is_some())),
    })
}

/// Whether `cells` are a board of some shape.
pub(super) fn is_complete(cells: &[Token]) -> bool {
    cells.len() >= 4 && bad_cells(cells).next().is_none()
}

pub(super) fn is_square(area: usize) -> bool {
    area > 1 && area.isqrt().pow(2) == area
}

impl Cells {
    /// `line_of` gives a cell's line by its index.
    pub fn read<'a>(
        cells: &[Token],
        rows: Option<Shape>,
        line_of: impl Fn(usize) -> &'a Line,
    ) -> Result<Cells, Mistake> {
        let text_of = |index: usize| line_of(index).word(&cells[index]);
        let Some((index, repeats)) = bad_cells(cells).next() else {
            let tiles: Vec<u16> = tiles(cells).map(Option::unwrap_or_default).collect();
            let blank = tiles.iter().position(|&tile| tile == 0).map_or("", text_of).to_owned();
            return Ok(Cells { tiles, rows, blank });
        };
        let (cell, text) = (cells[index], text_of(index));
        let tile = if text.len() <= 8 { text.to_owned() } else { quote(text) };
        let fault = match cell.kind {
            Kind::Word if text.parse::<i32>().is_err() => Fault::NotATile(quote(text)),
            _ if cell.is_blank() => Fault::RepeatedBlank,
            _ if repeats => Fault::RepeatedTile(tile),
            _ if text.starts_with(char::is_alphabetic) => Fault::NotATile(quote(text)),
            _ => Fault::OutOfRange(tile, cells.len()),
        };
        Err(fault.at(line_of(index).number))
    }

    /// Turns a list of each tile's cell into a list of each cell's tile.
    pub fn inverted(mut self) -> Cells {
        for (tile, cell) in (0..).zip(self.tiles.clone()) {
            self.tiles[usize::from(cell)] = tile;
        }
        self
    }

    /// Refuses a flat list whose `name` may mean the cell of each tile, unless that comes to the same.
    pub fn named(self, name: &str, line: usize) -> Result<Cells, Mistake> {
        let lower = name.to_ascii_lowercase();
        let names_places =
            lower.contains("positions") || lower.contains("locations") || lower.ends_with("pos");
        let has_two_readings = names_places
            && self.rows.is_none()
            && self.blank.starts_with(char::is_numeric)
            && (self.blank != "0" || self.clone().inverted().tiles != self.tiles);
        if has_two_readings { Err(Fault::MaybePositions(quote(name)).at(line)) } else { Ok(self) }
    }

    /// Whether "blank: `number`" agrees with the cell that was read as the blank. The highest tile
    /// of a board that counts from 0 is a usual blank, so it is never taken for a place.
    pub fn has_blank(&self, number: usize) -> bool {
        let is_place = self.tiles.get(number) == Some(&0) && number + 1 < self.tiles.len();
        number >= self.tiles.len() || is_place || !self.blank.starts_with('0')
    }

    /// The shapes that it could have.
    pub fn shapes(&self) -> Vec<Shape> {
        let area = self.tiles.len();
        let widths = (2..=Shape::MAX_SIDE.min(area / 2)).filter(|&it| area.is_multiple_of(it));
        let all = widths.filter_map(|width| Shape::new(width, area / width).ok());
        self.rows.map_or_else(|| all.collect(), |rows| vec![rows])
    }

    pub fn board(&self, shape: Shape) -> Result<Board, BoardError> {
        Board::new(self.rows.unwrap_or(shape), self.tiles.iter().copied())
    }
}
