//! An optimal solver for sliding puzzles.

mod approx;
mod board;
mod pdb;
pub mod cube;
mod heuristic;
#[cfg(test)]
mod reference;
mod search;
mod notation;
mod sys;

pub use board::{
    Board, BoardError, Goal, IllegalMove, Length, Move, Puzzle, RandomBoards, Shape, Tile,
};
pub use pdb::{
    BuildPlan, Catalogue, CatalogueError, Check, Damage, FileInfo, Limits, PatternTable,
    TableError, TableEvent, TableStore,
pub use notation::{
    BoardReader, Columns, MovesError, Notation, ParseOptionError, ReadError, ReadOptions, Record,
};
pub use sys::{ByteSize, Cancel, ParseSizeError};
