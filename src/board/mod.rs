//! Shapes, boards, goals and moves.
//!
//! A [`Board`] is always valid: it holds each tile of its shape once. A [`Puzzle`] is a start and
//! a goal of the same shape, and may be unsolvable.

mod cells;
mod colours;
mod costs;
mod goal;
mod letters;
mod metric;
mod moves;
mod name;
mod order;
mod position;
mod puzzle;
mod random;
mod record;
mod remedy;
mod shape;
mod symmetry;
mod tile;
mod walk;

pub(crate) use cells::{CellSet, Edge, Geometry, MAX_CELLS, binomial};
pub use colours::{ColourGrid, Colours};
pub use costs::{Cost, Costs};
pub(crate) use costs::{CostStep, Pricing, gcd};
pub use goal::Goal;
pub(crate) use letters::Letters;
pub(crate) use metric::MetricMove;
pub use metric::SlideMetric;
pub use moves::{IllegalMove, Length, Move, MovesError};
pub use name::UnknownName;
pub use order::Order;
pub use position::Board;
pub use puzzle::Puzzle;
pub use random::RandomBoards;
pub use record::Record;
pub use remedy::Remedy;
pub(crate) use shape::Cell;
pub use shape::{BoardError, ColoursError, CostsError, Shape};
pub(crate) use symmetry::Symmetry;
pub use tile::Tile;
pub use walk::RandomWalks;
