//! Everything that is computed once and stored: pattern databases, their relatives in `quads/`,
//! `colours/`, `costs/` and `walking/`, and the `automaton/` that prunes duplicate paths. `store/` loads them all.
//!
//! The files here are the zero-aware additive pattern databases (Clausecker and Reinefeld, 2019), at one bit an entry.
//!
//! An *entry* is a placement of a pattern's tiles, plus the connected region of free cells that
//! holds the blank. Only the pattern's own moves cost, so disjoint patterns add (Korf and Felner,
//! 2002), and neighbouring entries differ by exactly 1. An entry is named by its *block* (which
//! cells are occupied, and the region) and its *order* (which tile is on which of those cells).

mod automaton;
mod catalogue;
mod colours;
mod costs;
mod generate;
mod index;
mod pattern;
mod pattern_table;
mod quads;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod verify;
mod walking;

pub(crate) use automaton::{Automaton, State};
pub use catalogue::{Catalogue, CatalogueError, OpenCatalogueError};
pub(crate) use catalogue::{
    MAX_COST_PARTITIONS, MAX_COST_PATTERNS, MAX_PATTERNS, Partition, cost_partitions, has_pool,
    tilings, tilings_with_sevens,
};
pub(crate) use colours::{Abstraction, ColourTable, Ranking, Rotation, abstractions};
pub(crate) use costs::{CostPattern, CostTable};
pub(crate) use index::{Link, Shift, TableEntry, TileOrder};
pub(crate) use pattern::Placed;
pub use pattern_table::PatternTable;
pub(crate) use quads::{MAX_LAID_CELLS, Member, QuadForm, QuadLayout, Quads};
pub(crate) use store::Epoch;
pub(crate) use store::Job;
pub use store::{BuildPlan, Check, FileInfo, Limits, Removed, TableEvent, TableStore};
pub(crate) use walking::{Bags, Escapes, LineBags, MAX_LINES, WalkingEntry, WalkingTable};
