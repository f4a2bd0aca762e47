//! Who is asking for tables, and what they hear.

use super::plan::BuildPlan;
use crate::container::TableError;
use crate::sys::{Isa, MissingSafeguard, Stop};

/// News from loading and building tables.
#[derive(Debug)]
#[non_exhaustive]
pub enum TableEvent<'a> {
    /// Tables are about to be built, at this cost.
    Planned(&'a BuildPlan),
    /// A file is being built.
    #[non_exhaustive]
    Building {
        /// The file's name.
        name: &'a str,
        /// The share done, from 0 to 1.
        done: f64,
    },
    /// Another process is building a file that is wanted here.
    Waiting,
    /// A damaged file is about to be built again.
    Rebuilding(&'a TableError),
    /// A file could not be stored, so it is kept in memory.
    NotStored(&'a TableError),
    /// The folder's file system lacks a safeguard.
    Unguarded(MissingSafeguard),
}

/// Who is asking for files.
#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub stop: Stop,
    pub report: &'a (dyn Fn(TableEvent<'_>) + Sync),
    pub isa: Isa,
    /// Whether a file that cannot be stored is an error, and not just kept in memory.
    pub must_store: bool,
}

impl Job<'_> {
    pub fn warn_of(&self, missing: Option<MissingSafeguard>) {
        if let Some(missing) = missing {
            (self.report)(TableEvent::Unguarded(missing));
        }
    }

    pub fn silent() -> Job<'static> {
        Job { stop: Stop::default(), report: &|_| {}, isa: Isa::best(), must_store: false }
    }
}
