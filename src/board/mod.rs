//! Shapes, boards, goals and moves.
//!
//! A [`Board`] is always valid: it holds each tile of its shape once. A [`Puzzle`] is a start and
//! a goal of the same shape, and may be unsolvable.

mod goal;
mod moves;
mod position;
mod puzzle;
mod random;
mod shape;
mod symmetry;

pub use goal::Goal;
pub use moves::{IllegalMove, Length, Move};
pub use position::{Board, BoardError, Tile};
pub use puzzle::Puzzle;
pub use random::RandomBoards;
pub(crate) use shape::Cell;
pub use shape::Shape;
pub(crate) use symmetry::Symmetry;
