//! Moves, and counts of them.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// The direction in which the blank goes. The tile that it swaps with goes the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Move {
    /// The blank goes up a row.
    Up,
    /// The blank goes left a column.
    Left,
    /// The blank goes right a column.
    Right,
    /// The blank goes down a row.
    Down,
}

impl Move {
    /// The four moves.
    pub const ALL: [Move; 4] = [Move::Up, Move::Left, Move::Right, Move::Down];

    /// The move that undoes this one.
    pub fn inverse(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    /// The columns to the right and the rows down that the blank goes.
    #[inline(always)]
    pub(crate) fn heading(self) -> [i32; 2] {
        const HEADINGS: [[i32; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];
        HEADINGS[self as usize]
    }

    /// `U`, `L`, `R` or `D`.
    pub fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Move> {
        Move::ALL.into_iter().find(|step| step.letter() == letter)
    }

    /// The same path, less the moves that the next one undoes.
    pub(crate) fn without_undoing(path: impl IntoIterator<Item = Move>) -> Vec<Move> {
        let mut kept: Vec<Move> = Vec::new();
        for step in path {
            if kept.pop_if(|last| *last == step.inverse()).is_none() {
                kept.push(step);
            }
        }
        kept
    }

    /// The moves that lead back along `path`.
    pub(crate) fn undoing(path: &[Move]) -> Vec<Move> {
        path.iter().rev().map(|step| step.inverse()).collect()
    }
}

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} takes the blank off the board", index + 1)]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many moves were played before it.
    pub index: usize,
}

/// Why text is not a way to move on a board. `index` is how many moves come before the fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum MovesError {
    #[error("move {}: expected U, D, L or R, found {found}", index.saturating_add(1))]
    #[non_exhaustive]
    NotADirection { index: usize, found: String },
    #[error("move {}: expected a tile's number, found {found}", index.saturating_add(1))]
    #[non_exhaustive]
    NotANumber { index: usize, found: String },
    #[error("move {}: {letter} takes the blank off the board", index + 1)]
    #[non_exhaustive]
    OffTheBoard { index: usize, letter: char },
    #[error("move {}: no tile can slide {letter} into the blank", index + 1)]
    #[non_exhaustive]
    NoTileToSlide { index: usize, letter: char },
    #[error("move {}: tile {tile} is not next to the blank", index + 1)]
    #[non_exhaustive]
    NotNextToBlank { index: usize, tile: usize },
}

impl MovesError {
    /// Whether the text is unreadable, as opposed to a readable move that cannot be played.
    pub fn is_syntax(&self) -> bool {
        matches!(self, MovesError::NotADirection { .. } | MovesError::NotANumber { .. })
    }
}

/// A number of moves. The bounds of a search under tile costs count steps of cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, derive_more::Display)]
pub struct Length(pub u32);

impl Length {
    /// No search has a higher bound.
    pub(crate) const MOST: Length = Length(1 << 30);

    /// A sum of prices as a lower bound, which may be cut down to fit.
    pub(crate) fn up_to(steps: u64) -> Length {
        Length(steps.min(Length::MOST.0.into()) as u32)
    }
}

impl Add<u32> for Length {
    type Output = Length;

    fn add(self, moves: u32) -> Length {
        Length(self.0 + moves)
    }
}

impl Sub<u32> for Length {
    type Output = Length;

    fn sub(self, moves: u32) -> Length {
        Length(self.0 - moves)
    }
}
