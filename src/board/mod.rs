//! Shapes, boards, goals and moves.
//!
//! A [`Board`] is always valid: it holds each tile of its shape once. A [`Puzzle`] is a start and
//! a goal of the same shape, and may be unsolvable.

mod cells;
mod colours;
mod goal;
mod metric;
mod moves;
mod position;
mod puzzle;
mod random;
mod shape;
mod symmetry;
mod tile;
mod walk;

pub(crate) use cells::{CellSet, Edge, Grid, MAX_CELLS, binomial};
pub use colours::{ColourGrid, Colours, ColoursError};
pub use goal::Goal;
pub(crate) use metric::Slide;
pub use metric::{SlideMetric, UnknownMetric};
pub use moves::{IllegalMove, Length, Move};
pub use position::Board;
pub use puzzle::Puzzle;
pub use random::RandomBoards;
pub(crate) use shape::Cell;
pub use shape::{BoardError, Shape};
pub(crate) use symmetry::Symmetry;
pub use tile::Tile;
pub use walk::RandomWalks;
