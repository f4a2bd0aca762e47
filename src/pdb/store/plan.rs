//! What a set of tables costs, and the limits on that.

use std::time::Duration;

use crate::sys::ByteSize;

/// How much of the machine tables and searches may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// For the tables in use, for building one, and for searches that store states.
    /// By default half of the machine's memory, or of a lower limit that the process is under.
    pub memory: ByteSize,
    /// For all of Tilestar's files in the table folder. By default 20 GB.
    pub disk: ByteSize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { memory: ByteSize(ByteSize::of_machine().0 / 2), disk: ByteSize(20_000_000_000) }
    }
}

/// The cost of getting some tables ready. Sizes include the helper files that they share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildPlan {
    /// How many tables are wanted.
    pub tables: usize,
    /// How many of them must be built.
    pub missing: usize,
    /// The size of all the wanted files.
    pub total_disk: ByteSize,
    /// The size of those that must be built.
    pub new_disk: ByteSize,
    /// The most memory that building one of them takes.
    pub peak_memory: ByteSize,
    /// A rough estimate of the time to build them.
    pub time: Duration,
}
