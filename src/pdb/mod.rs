//! Zero-aware additive pattern databases (Clausecker and Reinefeld, 2019), at one bit an entry.
//!
//! An *entry* is a placement of a pattern's tiles, plus the connected region of free cells that
//! holds the blank. Only the pattern's own moves cost, so disjoint patterns add (Korf and Felner,
//! 2002), and neighbouring entries differ by exactly 1. An entry is named by its *block* (which
//! cells are occupied, and the region) and its *order* (which tile is on which of those cells).

mod catalogue;
mod generate;
mod index;
mod painted;
mod pattern;
mod pattern_table;
mod quads;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod verify;

pub use catalogue::{Catalogue, CatalogueError};
pub(crate) use catalogue::{MAX_PATTERNS, Partition, tilings, tilings_with_sevens};
pub(crate) use index::{Entry, Shift};
pub(crate) use painted::{PaintedTable, Ranking, Rotation, View, views};
pub(crate) use pattern::Placed;
pub use pattern_table::PatternTable;
pub(crate) use quads::{Layout, MAX_LAID_CELLS, Member, QuadForm, Quads};
pub use store::{BuildPlan, Check, FileInfo, Limits, Removed, TableEvent, TableStore};
pub(crate) use store::{ByLabel, Job};
pub(crate) use table::TableId;
