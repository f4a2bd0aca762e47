//! Tokens to a board, by settling which cell is the blank.
//!
//! A symbol or 0 is the blank. With neither, the highest number is. Where the blank is written as
//! -1 and a 0 is present as well, the tiles count from 0.

use super::error::{TextFault, quote};
use super::token::{TextToken, TokenKind};
use crate::board::{Board, BoardError, Shape};

/// A cell that keeps tokens from being a board.
pub(super) struct BadCell {
    pub index: usize,
    repeats: bool,
}

impl BadCell {
    /// `text` is the cell as it was written.
    pub fn cause(&self, token: &TextToken, text: &str, shape: Shape) -> TextFault {
        let tile = if text.len() <= 8 { text.to_owned() } else { quote(text) };
        match token.kind {
            TokenKind::Word if text.parse::<i32>().is_err() => TextFault::NotATile(quote(text)),
            _ if token.is_blank() => TextFault::RepeatedBlank,
            _ if self.repeats => TextFault::RepeatedTile(tile),
            _ if text.starts_with(char::is_alphabetic) => TextFault::NotATile(quote(text)),
            _ => TextFault::OutOfRange { tile, shape },
        }
    }
}

/// The tile on each cell, where it is in range.
fn tiles(cells: &[TextToken]) -> impl Iterator<Item = Option<u16>> {
    let has = |kind| cells.iter().any(|cell| cell.kind == kind);
    let shift = u32::from(has(TokenKind::NumberedBlank) && has(TokenKind::Number(0)));
    let has_blank = cells.iter().any(TextToken::is_blank);
    let area = cells.len() as u32;
    cells.iter().map(move |cell| match cell.kind {
        TokenKind::Number(number) if number == area && !has_blank => Some(0),
        TokenKind::Number(number) => (number < area - shift).then(|| (number + shift) as u16),
        TokenKind::Word => None,
        _ => Some(0),
    })
}

pub(super) fn bad_cells(cells: &[TextToken]) -> impl Iterator<Item = BadCell> {
    let mut seen = vec![false; cells.len()];
    tiles(cells).enumerate().filter_map(move |(index, tile)| match tile {
        Some(tile) if !std::mem::replace(&mut seen[usize::from(tile)], true) => None,
        _ => Some(BadCell { index, repeats: tile.is_some() }),
    })
}

/// Whether `cells` are a board of some shape.
pub(super) fn is_complete(cells: &[TextToken]) -> bool {
    bad_cells(cells).next().is_none()
}

/// `text_of` gives a cell's text by its index. The error comes with the index of the cell at fault.
pub(super) fn board<'a>(
    cells: &[TextToken],
    shape: Shape,
    text_of: impl Fn(usize) -> &'a str,
) -> Result<Board, (usize, TextFault)> {
    Board::new(shape, tiles(cells).map(|tile| tile.unwrap_or(u16::MAX))).map_err(|error| {
        match bad_cells(cells).next() {
            Some(bad) if !matches!(error, BoardError::WrongCount { .. }) => {
                (bad.index, bad.cause(&cells[bad.index], text_of(bad.index), shape))
            }
            _ => (0, error.into()),
        }
    })
}

/// The side of the square that `area` cells fill.
pub(super) fn square_side(area: usize) -> Option<usize> {
    Some(area.isqrt()).filter(|side| side * side == area && *side > 1)
}
