//! Where tables are kept: in a folder, or in memory alone.

mod folder;
mod holdings;
mod inspect;
mod job;
mod plan;
mod published;
mod tables;
mod tally;

pub use folder::Removed;
pub(crate) use holdings::ByLabel;
pub use inspect::{Check, FileInfo};
pub(crate) use job::Job;
pub use job::TableEvent;
pub use plan::{BuildPlan, Limits};
pub use tables::TableStore;
