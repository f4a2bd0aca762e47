//! Zero-aware additive pattern databases (Clausecker and Reinefeld, 2019), at one bit an entry.
//!
//! An *entry* is a placement of a pattern's tiles, plus the connected region of free cells that
//! holds the blank. Only the pattern's own moves cost, so disjoint patterns add (Korf and Felner,
//! 2002), and neighbouring entries differ by exactly 1. An entry is named by its *block* (which
//! cells are occupied, and the region) and its *order* (which tile is on which of those cells).

mod catalogue;
mod catalogue_text;
mod cells;
mod error;
mod format;
mod generate;
mod graph;
mod inventory;
mod order;
mod partition;
mod pattern;
mod plan;
mod pool;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod verify;

pub use catalogue::Catalogue;
pub(crate) use catalogue::MAX_LANES;
pub use catalogue_text::CatalogueError;
pub(crate) use cells::{CellSet, Edge, Grid, MAX_CELLS};
pub use error::{Damage, TableError};
pub(crate) use format::{Blob, Draft, Kind, Label};
pub(crate) use graph::Entry;
pub use inventory::{Check, FileInfo, Removed};
pub(crate) use order::{MAX_TILES, Shift};
pub(crate) use partition::Partition;
pub use pattern::PatternTable;
pub(crate) use pattern::{Pattern, Placed, TableId};
pub use plan::{BuildPlan, Limits};
pub(crate) use pool::tilings;
pub(crate) use store::Job;
pub use store::{TableEvent, TableStore};
pub(crate) use table::Table;
