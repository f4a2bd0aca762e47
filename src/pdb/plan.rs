//! What a set of tables costs, and whether it fits.

use std::collections::BTreeSet;
use std::time::Duration;

use super::graph::{Counts, Graph};
use super::{Kind, Label, TableError, TableId, TableStore};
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
    pub(crate) fn add_file(&mut self, size: ByteSize, built_in: Option<(Duration, ByteSize)>) {
        self.total_disk = self.total_disk + size;
        if let Some((time, memory)) = built_in {
            self.new_disk = self.new_disk + size;
            self.time += time + TIME_A_FILE;
            self.peak_memory = self.peak_memory.max(memory);
        }
    }
}

/// A plan that grows a few tables at a time.
pub(crate) struct Tally<'s> {
    store: &'s TableStore,
    counted: BTreeSet<Label>,
    pub plan: BuildPlan,
}

impl Tally<'_> {
    fn uncounted(&self, tables: impl IntoIterator<Item = TableId>) -> BTreeSet<Label> {
        let files = tables.into_iter().flat_map(|id| [id.0, id.graph_label()]);
        files.filter(|label| !self.counted.contains(label)).collect()
    }

    /// The plan if these tables were added.
    pub fn plan_with(&self, tables: impl IntoIterator<Item = TableId>) -> BuildPlan {
        // Writing the files does not get faster with more threads.
        let threads = rayon::current_num_threads().min(8) as f64;
        let time = |work: usize, rate: f64| Duration::from_secs_f64(work as f64 / rate / threads);
        let mut plan = self.plan;
        for label in self.uncounted(tables) {
            let is_table = label.kind == Kind::Table;
            plan.tables += usize::from(is_table);
            if let Some(size) = self.store.size_if_ready(&label) {
                plan.add_file(size, None);
                continue;
            }
            let counts = self.store.counts(Graph::label(label.shape, label.size));
            let walk = time(counts.blocks + counts.orders, BLOCKS_A_SECOND);
            if is_table {
                let time = walk + time(counts.blocks * counts.orders, ENTRIES_A_SECOND);
                plan.add_file(counts.table_bytes(), Some((time, counts.generator_bytes())));
                plan.missing += 1;
            } else {
                plan.add_file(counts.graph_bytes(), Some((walk, counts.graph_bytes())));
            }
        }
        plan
    }

    pub fn add(&mut self, tables: impl IntoIterator<Item = TableId> + Clone) {
        self.plan = self.plan_with(tables.clone());
        self.counted.append(&mut self.uncounted(tables));
    }
}

impl TableStore {
    pub(crate) fn tally(&self) -> Tally<'_> {
        Tally { store: self, counted: BTreeSet::new(), plan: BuildPlan::default() }
    }

    pub(crate) fn plan(&self, tables: impl IntoIterator<Item = TableId>) -> BuildPlan {
        self.tally().plan_with(tables)
    }

    /// How much more may be stored, by the limit and by the free disk.
    pub(crate) fn spare_disk(&self) -> ByteSize {
        let allowed = ByteSize(self.limits.disk.0.saturating_sub(self.disk_in_use().0));
        self.free_disk().map_or(allowed, |free| free.min(allowed))
    }

    fn free_disk(&self) -> Option<ByteSize> {
        self.folder().ancestors().find_map(|folder| fs4::available_space(folder).ok()).map(ByteSize)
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
        match self.free_disk() {
            Some(free) if free < plan.new_disk => Err(TableError::DiskFull {
                path: self.folder().to_owned(),
                needed: plan.new_disk,
                free,
            }),
            _ => Ok(()),
        }
    }
}
