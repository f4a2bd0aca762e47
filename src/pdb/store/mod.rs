//! Where tables are kept: in a folder, or in memory alone.
//!
//! `load.rs` is the one loader, and `kinds.rs` has all that differs between kinds of file.

mod folder;
mod holdings;
mod inspect;
mod job;
mod kinds;
mod load;
mod plan;
mod published;
mod tables;
mod tally;

pub use folder::Removed;
pub use inspect::{Check, FileInfo};
pub(crate) use job::Job;
pub use job::TableEvent;
pub use plan::{BuildPlan, Limits};
pub(crate) use tables::Epoch;
pub use tables::TableStore;
