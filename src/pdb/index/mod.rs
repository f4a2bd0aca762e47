//! Numbering the entries of a table, and the moves between them.

mod graph;
mod order;

pub(crate) use graph::{Block, Graph, GraphSize, Link, TableEntry};
pub(crate) use order::{Shift, TileOrder};
