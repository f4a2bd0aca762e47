//! The three ways to write a solution.

use itertools::Itertools;
use strum::{Display, EnumString, VariantNames};

use super::error::quote;
use crate::board::{Board, Move, MovesError, UnknownName};

/// A way to write moves. It parses from and prints as `blank`, `tile` or `numbers`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[non_exhaustive]
pub enum Notation {
    /// Where the blank goes: `RRD`.
    #[default]
    Blank,
    /// Where the tiles go, with counts: `L2U`.
    Tile,
    /// The tiles that move: `4 5 6`.
    Numbers,
}

impl Notation {
    /// Writes `moves`, which are to be legal from `start`. Numbers end at a move that is not.
    pub fn write(self, start: &Board, moves: &[Move]) -> String {
        match self {
            Notation::Blank => moves.iter().map(|step| step.letter()).collect(),
            Notation::Tile => {
                let run = |run: &[Move]| match (run[0].inverse().letter(), run.len()) {
                    (letter, 1) => letter.to_string(),
                    (letter, count) => format!("{letter}{count}"),
                };
                moves.chunk_by(Move::eq).map(run).collect()
            }
            Notation::Numbers => {
                let mut board = start.clone();
                moves.iter().map_while(|&step| board.slide(step)).join(" ")
            }
        }
    }

    /// Reads moves and checks that they can be played from `start`. Case, spaces and commas do not
    /// matter, and both letter notations take counts and whole words, as in `r2, down`.
    pub fn read(self, start: &Board, text: &str) -> Result<Vec<Move>, MovesError> {
        let mut board = start.clone();
        let mut moves = Vec::new();
        if self == Notation::Numbers {
            let number = |(index, word): (usize, &str)| {
                word.parse().map_err(|_| MovesError::NotANumber { index, found: quote(word) })
            };
            let words = text.split(is_separator).filter(|word| !word.is_empty());
            let tiles: Vec<usize> = words.enumerate().map(number).try_collect()?;
            for (index, tile) in tiles.into_iter().enumerate() {
                let step = (board.shape().neighbours(board.blank()))
                    .find(|&(_, cell)| board.tile_at(cell).index() == tile)
                    .map(|(step, _)| step)
                    .ok_or(MovesError::NotNextToBlank { index, tile })?;
                board.slide(step);
                moves.push(step);
            }
            return Ok(moves);
        }
        for (direction, count) in directions(text)? {
            let step = if self == Notation::Tile { direction.inverse() } else { direction };
            // However large the count, the edge of the board ends this loop.
            for _ in 0..count {
                let (index, letter) = (moves.len(), direction.letter());
                board.slide(step).ok_or(match self {
                    Notation::Tile => MovesError::NoTileToSlide { index, letter },
                    _ => MovesError::OffTheBoard { index, letter },
                })?;
                moves.push(step);
            }
        }
        Ok(moves)
    }
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || ",;->[]()'\"\u{feff}".contains(mark)
}

/// Each direction as written, with its count.
fn directions(text: &str) -> Result<Vec<(Move, usize)>, MovesError> {
    let mut runs = Vec::new();
    let mut index = 0usize;
    let mut rest = text.trim_start_matches(is_separator);
    while let Some(letter) = rest.chars().next() {
        let unreadable = || MovesError::NotADirection { index, found: quote(rest) };
        let direction = Move::from_letter(letter.to_ascii_uppercase()).ok_or_else(unreadable)?;
        let word = ["up", "down", "left", "right"].into_iter().find(|word| {
            rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        });
        let counted = rest[word.map_or(1, str::len)..].trim_start();
        let after = counted.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let count = match &counted[..counted.len() - after.len()] {
            "" => 1,
            digits => digits.parse().unwrap_or(usize::MAX),
        };
        if count == 0 {
            return Err(unreadable());
        }
        runs.push((direction, count));
        index = index.saturating_add(count);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(runs)
}
