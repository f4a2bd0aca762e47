//! Numbering the entries of a table, and the moves between them.

mod graph;
mod order;

pub(crate) use graph::{Block, Entry, Graph, GraphSize};
pub(crate) use order::{Order, Shift};
