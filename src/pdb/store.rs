//! The folder of tables: each file is loaded once, and built if it is missing or damaged.
//!
//! One lock covers the folder. Its holder is the only writer, so two processes build a table
//! once, and any partial file that the holder finds was left by a crash.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::generate::generate;
use super::graph::{Counts, Graph};
use super::{Blob, BuildPlan, Catalogue, Damage, Grid, Kind, Label, Limits};
use super::{Partition, Pattern, Placed, Table, TableError, TableId};
use crate::board::Board;
use crate::sys::{ByteSize, FileLock, Isa, Stop};

const LOCK_NAME: &str = "tilestar.lock";
const LOCK_POLL: Duration = Duration::from_millis(5);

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
    /// Another process is building in the same folder.
    Waiting,
    /// A damaged file is about to be built again.
    Rebuilding(&'a TableError),
    /// A file could not be stored, so it is kept in memory.
    NotStored(&'a TableError),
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
    pub fn silent() -> Job<'static> {
        Job { stop: Stop::default(), report: &|_| {}, isa: Isa::best(), must_store: false }
    }
}

/// Values by label. Its lock is never held while one is made, as making one runs on rayon.
#[derive(Debug)]
pub(super) struct Memo<T>(Mutex<HashMap<Label, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    fn with<R>(&self, access: impl FnOnce(&mut HashMap<Label, T>) -> R) -> R {
        access(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn get_or_try(
        &self,
        label: Label,
        make: impl FnOnce() -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        if let Some(known) = self.with(|all| all.get(&label).cloned()) {
            return Ok(known);
        }
        let made = make()?;
        Ok(self.with(|all| all.entry(label).or_insert(made).clone()))
    }
}

#[derive(Debug, Default)]
pub(super) struct Shared {
    folder: PathBuf,
    tables: Memo<Arc<Table>>,
    graphs: Memo<Arc<Graph>>,
    /// The size of every file in memory.
    loaded: Memo<ByteSize>,
    pub counts: Memo<Counts>,
}

/// A folder of tables. Clones share what has been loaded.
#[derive(Clone, Debug)]
pub struct TableStore {
    pub(super) shared: Arc<Shared>,
    pub(super) limits: Limits,
}

impl Default for TableStore {
    /// The folder `$TILESTAR_PDB_DIR`, or else `tilestar` in the user's cache directory.
    fn default() -> TableStore {
        let chosen = std::env::var_os("TILESTAR_PDB_DIR").filter(|folder| !folder.is_empty());
        let cache = || dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("tilestar");
        TableStore::new(chosen.map_or_else(cache, PathBuf::from))
    }
}

impl TableStore {
    /// The folder is made when the first file is stored.
    pub fn new(folder: impl Into<PathBuf>) -> TableStore {
        let shared = Shared { folder: folder.into(), ..Shared::default() };
        TableStore { shared: Arc::new(shared), limits: Limits::default() }
    }

    /// The same store under other limits.
    pub fn with_limits(self, limits: Limits) -> TableStore {
        TableStore { limits, ..self }
    }

    /// The limits in force.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.shared.folder
    }

    pub(crate) fn path(&self, label: &Label) -> PathBuf {
        self.folder().join(label.file_name())
    }

    /// The file's size if it is in memory or on disk.
    pub(crate) fn size_if_ready(&self, label: &Label) -> Option<ByteSize> {
        let loaded = self.shared.loaded.with(|all| all.get(label).copied());
        loaded.or_else(|| Some(ByteSize(self.path(label).metadata().ok()?.len())))
    }

    /// Loads the patterns' tables, building those that are missing.
    pub(crate) fn place(
        &self,
        grid: &Grid,
        patterns: &[Pattern],
        job: &Job<'_>,
    ) -> Result<Vec<Placed>, TableError> {
        let plan = self.plan(patterns.iter().map(|pattern| pattern.table));
        if plan.total_disk > self.limits.memory {
            return Err(TableError::Memory {
                needed: plan.total_disk.max(plan.peak_memory),
                limit: self.limits.memory,
            });
        }
        self.check_limits(&plan)?;
        if plan.missing > 0 {
            (job.report)(TableEvent::Planned(&plan));
        }
        self.make_room(patterns, plan.total_disk);
        let table =
            |id: TableId| self.shared.tables.get_or_try(id.0, || self.table(id, job).map(Arc::new));
        patterns
            .iter()
            .map(|&pattern| Ok(Placed::new(grid, pattern, table(pattern.table)?)))
            .collect()
    }

    /// Unmaps the tables that nobody uses, if the wanted ones would not fit beside them.
    fn make_room(&self, wanted: &[Pattern], size: ByteSize) {
        let wanted: BTreeSet<Label> =
            wanted.iter().flat_map(|it| [it.table.0, it.table.graph_label()]).collect();
        self.shared.loaded.with(|loaded| {
            let others =
                loaded.iter().filter(|(label, _)| !wanted.contains(label)).map(|(_, &size)| size);
            if size + others.sum() > self.limits.memory {
                self.shared.tables.with(|tables| {
                    tables.retain(|label, table| {
                        wanted.contains(label) || Arc::strong_count(table) > 1
                    });
                    loaded
                        .retain(|label, _| label.kind != Kind::Table || tables.contains_key(label));
                });
            }
        });
    }

    /// The tables that `catalogue` needs for `goal`.
    pub(crate) fn tables_of(
        goal: &Board,
        catalogue: &Catalogue,
    ) -> Result<BTreeSet<TableId>, TableError> {
        let grid = Grid::for_tables(goal.shape())?;
        let mut sets = catalogue.pools(&grid);
        sets.push((goal.blank(), catalogue.partitions(&grid, goal.blank(), true)?));
        let patterns = sets
            .iter()
            .flat_map(|(home, partitions)| Partition::distinct_patterns(partitions, &grid, *home));
        Ok(patterns.map(|pattern| pattern.table).collect())
    }

    /// Makes sure that the table is on disk and whole, without keeping it in memory.
    pub(crate) fn ensure(&self, id: TableId, job: &Job<'_>) -> Result<(), TableError> {
        self.table(id, job)?;
        if self.shared.tables.with(|tables| !tables.contains_key(&id.0)) {
            self.shared.loaded.with(|loaded| loaded.remove(&id.0));
        }
        Ok(())
    }

    fn table(&self, id: TableId, job: &Job<'_>) -> Result<Table, TableError> {
        let label = id.graph_label();
        let build = |_: &dyn Fn(f64)| Graph::build(label.shape, label.size);
        let graph = self
            .shared
            .graphs
            .get_or_try(label, || self.fetch(label, job, build, Graph::new).map(Arc::new))?;
        let build = |progress: &dyn Fn(f64)| generate(id, &graph, job.isa, &job.stop, progress);
        self.fetch(id.0, job, build, |blob| Table::new(blob, graph.clone()))
    }

    /// Opens a file, or builds and stores it. `adopt` checks the body and gives it its type.
    pub(crate) fn fetch<T>(
        &self,
        label: Label,
        job: &Job<'_>,
        build: impl FnOnce(&dyn Fn(f64)) -> Result<Blob, TableError>,
        adopt: impl Fn(Blob) -> Result<T, Damage>,
    ) -> Result<T, TableError> {
        let path = self.path(&label);
        let adopt = |blob: Blob| {
            let size = ByteSize(blob.body().len() as u64);
            let adopted = blob.check_identity(label).and_then(|()| adopt(blob));
            let adopted = adopted.map_err(TableError::damaged(&path))?;
            self.shared.loaded.with(|loaded| loaded.insert(label, size));
            Ok(adopted)
        };
        let open = || Blob::open(&path).and_then(adopt);
        match open() {
            Err(error) if can_be_built(&error) => {}
            settled => return settled,
        }
        let lock = match self.lock(job) {
            Err(error) if job.must_store || matches!(error, TableError::Stopped) => {
                return Err(error);
            }
            lock => lock,
        };
        // The process that held the lock may have built it.
        match open() {
            Err(error @ TableError::Damaged { .. }) => (job.report)(TableEvent::Rebuilding(&error)),
            Err(error) if can_be_built(&error) => {}
            settled => return settled,
        }
        let name = label.file_name();
        let progress = |done: f64| (job.report)(TableEvent::Building { name: &name, done });
        progress(0.0);
        let blob = build(&progress)?;
        let stored = lock.and_then(|_lock| blob.write(&path));
        progress(1.0);
        match stored {
            // The mapped file is shared with other processes, which the blob is not.
            Ok(()) => open().or_else(|_| adopt(blob)),
            Err(error) if job.must_store => Err(error),
            Err(error) => {
                (job.report)(TableEvent::NotStored(&error));
                adopt(blob)
            }
        }
    }

    /// Waits to become the folder's only writer, then clears what crashed writers left.
    pub(super) fn lock(&self, job: &Job<'_>) -> Result<FileLock, TableError> {
        std::fs::create_dir_all(self.folder()).map_err(TableError::io(self.folder()))?;
        let path = self.folder().join(LOCK_NAME);
        let mut announced = false;
        loop {
            if let Some(lock) = FileLock::try_take(&path).map_err(TableError::io(self.folder()))? {
                self.remove_partial_files();
                return Ok(lock);
            }
            if job.stop.is_due() {
                return Err(TableError::Stopped);
            }
            if !std::mem::replace(&mut announced, true) {
                (job.report)(TableEvent::Waiting);
            }
            std::thread::sleep(LOCK_POLL);
        }
    }
}

fn can_be_built(error: &TableError) -> bool {
    match error {
        TableError::Io { source, .. } => {
            matches!(source.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
        }
        TableError::Damaged { .. } => true,
        _ => false,
    }
}
