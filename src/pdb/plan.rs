//! What a set of tables costs, and whether it fits.

use std::collections::BTreeSet;
use std::time::Duration;

use super::graph::Counts;
use super::{Label, TableError, TableId, TableStore};
use crate::sys::ByteSize;

/// What one thread gets through, on the slow side, so that estimates err towards caution.
const ENTRIES_A_SECOND: f64 = 200e6;
const BLOCKS_A_SECOND: f64 = 1.5e6;
const TIME_A_FILE: Duration = Duration::from_millis(2);

/// How much of the machine tables and searches may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// For the tables in use, for building one, and for searches that store states.
    /// By default half of the machine's memory.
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

impl BuildPlan {
    pub(super) fn add_file(&mut self, size: ByteSize, built_in: Option<(Duration, ByteSize)>) {
        self.total_disk = self.total_disk + size;
        if let Some((time, memory)) = built_in {
            self.new_disk = self.new_disk + size;
            self.time += time + TIME_A_FILE;
            self.peak_memory = self.peak_memory.max(memory);
        }
    }
}

impl TableStore {
    pub(crate) fn plan(&self, tables: impl IntoIterator<Item = TableId>) -> BuildPlan {
        let tables: BTreeSet<TableId> = tables.into_iter().collect();
        let mut plan = BuildPlan { tables: tables.len(), ..BuildPlan::default() };
        // Writing the files does not get faster with more threads.
        let threads = rayon::current_num_threads().min(8) as f64;
        let time = |work: usize, rate: f64| Duration::from_secs_f64(work as f64 / rate / threads);
        for label in tables.iter().map(|id| id.graph_label()).collect::<BTreeSet<Label>>() {
            match self.size_if_ready(&label) {
                Some(size) => plan.add_file(size, None),
                None => {
                    let counts = self.counts(label);
                    let time = time(counts.blocks + counts.orders, BLOCKS_A_SECOND);
                    plan.add_file(counts.graph_bytes(), Some((time, counts.graph_bytes())));
                }
            }
        }
        for id in tables {
            match self.size_if_ready(&id.0) {
                Some(size) => plan.add_file(size, None),
                None => {
                    let counts = self.counts(id.graph_label());
                    let time = time(counts.blocks * counts.orders, ENTRIES_A_SECOND)
                        + time(counts.blocks, BLOCKS_A_SECOND);
                    plan.add_file(counts.table_bytes(), Some((time, counts.generator_bytes())));
                    plan.missing += 1;
                }
            }
        }
        plan
    }

    fn counts(&self, graph: Label) -> Counts {
        self.shared
            .counts
            .get_or_try(graph, || Ok(Counts::of(graph.shape, graph.size)))
            .expect("counting cannot fail")
    }

    /// Whether building stays within the limits that the user set.
    pub(crate) fn check_limits(&self, plan: &BuildPlan) -> Result<(), TableError> {
        let Limits { memory, disk } = self.limits;
        if plan.peak_memory > memory {
            return Err(TableError::Memory { needed: plan.peak_memory, limit: memory });
        }
        if plan.new_disk > ByteSize(0) {
            let needed = self.disk_in_use() + plan.new_disk;
            if needed > disk {
                return Err(TableError::DiskLimit { needed, limit: disk });
            }
        }
        Ok(())
    }

    /// Whether the disk has room for what the plan builds.
    pub(crate) fn check_room(&self, plan: &BuildPlan) -> Result<(), TableError> {
        let free = self.folder().ancestors().find_map(|folder| fs4::available_space(folder).ok());
        match free.map(ByteSize) {
            Some(free) if free < plan.new_disk => Err(TableError::DiskFull {
                path: self.folder().to_owned(),
                needed: plan.new_disk,
                free,
            }),
            _ => Ok(()),
        }
    }
}
