//! An optimal solver for sliding puzzles.

mod board;
mod sys;

pub use board::{
    Board, BoardError, Goal, IllegalMove, Length, Move, Puzzle, RandomBoards, Shape, Tile,
};
pub use sys::{ByteSize, Cancel, ParseSizeError};
