//! Turns, and the usual notation for them.
//!
//! A turn is a letter and 1 to 3 clockwise quarters, numbered `3 × letter + quarters − 1`. The
//! nine turns of U, R and F come first, so their numbers index the solvers' tables.

use std::fmt;

use super::CubeError;
use super::geometry::{self, STICKERS};

const LETTERS: [char; 9] = ['U', 'R', 'F', 'D', 'L', 'B', 'y', 'x', 'z'];
const FACES: usize = 6;
const APOSTROPHES: [char; 7] = ['\'', '’', '‘', '′', 'ʼ', '´', '`'];
const MAX_TEXT_BYTES: usize = 100_000;

static SOURCES: [[u8; STICKERS]; 3 * LETTERS.len()] = {
    let mut table = [[0; STICKERS]; 3 * LETTERS.len()];
    let mut turn = 0;
    while turn < table.len() {
        table[turn] = geometry::sources(turn / 3 % FACES, turn % 3 + 1, turn / 3 >= FACES);
        turn += 1;
    }
    table
};

/// A turn of one face, or of the whole cube. It prints as `R`, `U2`, `F'` or `x`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Turn(u8);

impl Turn {
    /// The number of turns of U, R and F.
    pub(super) const SOLVING: usize = 9;

    pub(super) const fn from_index(index: usize) -> Turn {
        Turn(index as u8)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// For each sticker, the one that takes its place.
    pub(super) const fn sources(self) -> &'static [u8; STICKERS] {
        &SOURCES[self.index()]
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> Turn {
        Turn(self.0 / 3 * 3 + 2 - self.0 % 3)
    }

    /// Reads a scramble, with or without spaces or commas between its turns.
    ///
    /// `R3` and `Ri` are `R'`, `R2'` is `R2`, and curly apostrophes count as straight ones.
    pub fn parse_all(text: &str) -> Result<Vec<Turn>, CubeError> {
        check_length(text)?;
        let mut turns = Vec::with_capacity(text.len());
        let mut symbols = text.chars().zip(1..).peekable();
        while let Some((symbol, position)) = symbols.next() {
            // Round brackets only group turns. What would repeat a group, as in `(R U) x3`, is refused.
            let is_repeated = || {
                let after = symbols.clone().map(|(symbol, _)| symbol).filter(|&it| it != ' ');
                matches!(after.take(2).collect::<Vec<_>>()[..], ['x' | 'X', '0'..='9'])
            };
            if is_separator(symbol) || symbol == '(' || symbol == ')' && !is_repeated() {
                continue;
            }
            let letter = letter_index(symbol).ok_or(CubeError::NotATurn { symbol, position })?;
            let (mut count, mut reversed) = (None, false);
            while let Some(&(suffix, _)) = symbols.peek() {
                match suffix {
                    '1'..='3' if count.is_none() => count = Some(suffix as u8 - b'0'),
                    _ if !reversed && (suffix == 'i' || APOSTROPHES.contains(&suffix)) => {
                        reversed = true
                    }
                    _ => break,
                }
                symbols.next();
            }
            let turn = Turn(3 * letter + count.unwrap_or(1) - 1);
            turns.push(if reversed { turn.inverse() } else { turn });
        }
        Ok(turns)
    }
}

/// Small face letters are refused: on larger cubes they turn two layers.
fn letter_index(symbol: char) -> Option<u8> {
    let symbol = if matches!(symbol, 'X'..='Z') { symbol.to_ascii_lowercase() } else { symbol };
    LETTERS.iter().position(|&letter| letter == symbol).map(|index| index as u8)
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | '/' | '\u{feff}')
}

pub(super) fn check_length(text: &str) -> Result<(), CubeError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(CubeError::TooLong { limit: MAX_TEXT_BYTES });
    }
    Ok(())
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, LETTERS[self.index() / 3])?;
        f.write_str(["", "2", "'"][self.index() % 3])
    }
}
