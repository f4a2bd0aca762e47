//! The store: each file is loaded once, and built if it is missing or damaged.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{Folder, Removed};
use super::holdings::Holdings;
use super::job::{Job, TableEvent};
use super::plan::{BuildPlan, Limits};
use super::published::check_identity;
use super::tally::Tally;
use crate::board::Grid;
use crate::container::{Blob, Damage, Kind, Label, TableError};
use crate::pdb::generate::generate;
use crate::pdb::index::Graph;
use crate::pdb::pattern::{Pattern, Placed};
use crate::pdb::table::{Table, TableId};
use crate::sys::{ByteSize, files, parallel};

/// Tables in a folder, or in memory alone. Clones share what has been loaded.
#[derive(Clone, Debug)]
pub struct TableStore {
    holdings: Arc<Holdings>,
    limits: Limits,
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
        let holdings = Arc::new(Holdings::in_folder(Folder(folder.into())));
        TableStore { holdings, limits: Limits::default() }
    }

    /// A store that reads and writes no file. Tables that no solve is using are dropped when
    /// others would pass the memory limit.
    pub fn in_memory() -> TableStore {
        TableStore { holdings: Arc::default(), limits: Limits::default() }
    }

    /// The same store under other limits.
    pub fn with_limits(self, limits: Limits) -> TableStore {
        TableStore { limits, ..self }
    }

    /// The limits in force.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Where the files are. It is empty for a store in memory.
    pub fn folder(&self) -> &Path {
        self.holdings.folder.as_ref().map_or(Path::new(""), |folder| &folder.0)
    }

    /// The files in the folder that have Tilestar's names, sorted.
    pub fn files(&self) -> Result<Vec<PathBuf>, TableError> {
        self.holdings.folder.as_ref().map_or(Ok(Vec::new()), Folder::files)
    }

    /// Removes Tilestar's files. Other files stay, and so do those of a newer format.
    /// Running solves keep the tables that they have mapped.
    pub fn clean(&self) -> Result<Removed, TableError> {
        self.holdings.folder.as_ref().map_or(Ok(Removed::default()), Folder::clean)
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.holdings.folder.is_some()
    }

    /// The file's size if it is in memory or on disk.
    pub(crate) fn size_if_ready(&self, label: &Label) -> Option<ByteSize> {
        self.holdings.size_if_ready(label)
    }

    pub(crate) fn tally(&self) -> Tally<'_> {
        Tally::new(&self.holdings)
    }

    pub(crate) fn plan(&self, tables: impl IntoIterator<Item = TableId>) -> BuildPlan {
        self.tally().plan_with(tables)
    }

    /// How much more may be stored, by the limit and by the free disk.
    pub(crate) fn spare_disk(&self) -> ByteSize {
        let Some(folder) = &self.holdings.folder else { return ByteSize(u64::MAX) };
        let allowed = ByteSize(self.limits.disk.0.saturating_sub(folder.disk_in_use().0));
        files::free_space(&folder.0).map_or(allowed, |free| free.min(allowed))
    }

    /// Whether building stays within the limits that the user set.
    pub(crate) fn check_limits(&self, plan: &BuildPlan) -> Result<(), TableError> {
        if plan.peak_memory > self.limits.memory {
            return Err(TableError::Memory { needed: plan.peak_memory, limit: self.limits.memory });
        }
        self.check_disk_limit(plan)
    }

    /// The same, and whether all of the plan's tables fit in memory at once.
    pub(crate) fn check_limits_in_use(&self, plan: &BuildPlan) -> Result<(), TableError> {
        self.check_limits(&BuildPlan {
            peak_memory: plan.peak_memory.max(plan.total_disk),
            ..*plan
        })
    }

    fn check_disk_limit(&self, plan: &BuildPlan) -> Result<(), TableError> {
        let folder = self.holdings.folder.as_ref().filter(|_| plan.new_disk > ByteSize(0));
        match (folder.map(|folder| folder.disk_in_use() + plan.new_disk), self.limits.disk) {
            (Some(needed), limit) if needed > limit => Err(TableError::DiskLimit { needed, limit }),
            _ => Ok(()),
        }
    }

    /// Whether the disk has room for what the plan builds.
    pub(crate) fn check_room(&self, plan: &BuildPlan) -> Result<(), TableError> {
        match self.holdings.folder.as_ref().and_then(|folder| files::free_space(&folder.0)) {
            Some(free) if free < plan.new_disk => Err(TableError::DiskFull {
                path: self.folder().to_owned(),
                needed: plan.new_disk,
                free,
            }),
            _ => Ok(()),
        }
    }

    /// Loads the patterns' tables, building those that are missing.
    pub(crate) fn place(
        &self,
        grid: &Grid,
        patterns: &[Pattern],
        job: &Job<'_>,
    ) -> Result<Vec<Placed>, TableError> {
        let plan = self.plan(patterns.iter().map(|pattern| pattern.table));
        self.check_limits_in_use(&plan)?;
        if plan.missing > 0 {
            (job.report)(TableEvent::Planned(&plan));
        }
        self.make_room(patterns, plan.total_disk);
        self.open_stored(patterns, job)?;
        let place = |&pattern: &Pattern| {
            Ok(Placed::new(grid, pattern, self.kept_table(pattern.table, job)?))
        };
        patterns.iter().map(place).collect()
    }

    /// Opens and checks the patterns' stored tables side by side. Any that fail are left to be
    /// built one at a time.
    fn open_stored(&self, patterns: &[Pattern], job: &Job<'_>) -> Result<(), TableError> {
        let Some(folder) = &self.holdings.folder else { return Ok(()) };
        let ids: BTreeSet<TableId> = patterns.iter().map(|pattern| pattern.table).collect();
        let with_graph = |&id: &TableId| Ok((id, self.graph(id, job)?));
        let wanted: Vec<_> = ids.iter().map(with_graph).collect::<Result<_, TableError>>()?;
        parallel::map_until(&job.stop, wanted, |(id, graph)| {
            let path = folder.file(&id.0);
            let adopt = |blob: Blob| self.adopt(id.0, &path, blob, |blob| Table::new(blob, graph));
            let open = || Blob::open_until(&path, &job.stop).and_then(adopt).map(Arc::new);
            self.holdings.tables.get_or_try(id.0, open).is_ok()
        })?;
        Ok(())
    }

    /// Unmaps the tables that nobody uses, if the wanted ones would not fit beside them.
    fn make_room(&self, wanted: &[Pattern], size: ByteSize) {
        let wanted: BTreeSet<Label> =
            wanted.iter().flat_map(|it| [it.table.0, it.table.graph_label()]).collect();
        self.holdings.loaded.with(|loaded| {
            let others =
                loaded.iter().filter(|(label, _)| !wanted.contains(label)).map(|(_, &size)| size);
            if size + others.sum() > self.limits.memory {
                self.holdings.tables.with(|tables| {
                    tables.retain(|label, table| {
                        wanted.contains(label) || Arc::strong_count(table) > 1
                    });
                    loaded
                        .retain(|label, _| label.kind != Kind::Table || tables.contains_key(label));
                });
            }
        });
    }

    /// Makes sure that the table is whole and at hand. One that is on disk is not kept in memory.
    pub(crate) fn ensure(&self, id: TableId, job: &Job<'_>) -> Result<(), TableError> {
        if !self.has_folder() {
            return self.kept_table(id, job).map(drop);
        }
        self.table(id, job)?;
        if self.holdings.tables.with(|tables| !tables.contains_key(&id.0)) {
            self.holdings.loaded.with(|loaded| loaded.remove(&id.0));
        }
        Ok(())
    }

    fn kept_table(&self, id: TableId, job: &Job<'_>) -> Result<Arc<Table>, TableError> {
        self.holdings.tables.get_or_try(id.0, || self.table(id, job).map(Arc::new))
    }

    fn graph(&self, id: TableId, job: &Job<'_>) -> Result<Arc<Graph>, TableError> {
        let label = id.graph_label();
        let build = |_: &(dyn Fn(f64) + Sync)| Graph::build(label.shape, label.size, &job.stop);
        self.holdings
            .graphs
            .get_or_try(label, || self.fetch(label, job, build, Graph::new).map(Arc::new))
    }

    fn table(&self, id: TableId, job: &Job<'_>) -> Result<Table, TableError> {
        let graph = self.graph(id, job)?;
        let build =
            |progress: &(dyn Fn(f64) + Sync)| generate(id, &graph, job.isa, &job.stop, progress);
        self.fetch(id.0, job, build, |blob| Table::new(blob, graph.clone()))
    }

    /// Checks that a blob is the one wanted, and has `interpret` check its body and give it a type.
    fn adopt<T>(
        &self,
        label: Label,
        path: &Path,
        blob: Blob,
        interpret: impl FnOnce(Blob) -> Result<T, Damage>,
    ) -> Result<T, TableError> {
        let size = ByteSize(blob.body().len() as u64);
        let adopted = check_identity(&blob, label).and_then(|()| interpret(blob));
        let adopted = adopted.map_err(TableError::damaged(path))?;
        self.holdings.loaded.with(|loaded| loaded.insert(label, size));
        Ok(adopted)
    }

    /// Opens a file, or builds and stores it.
    pub(crate) fn fetch<T>(
        &self,
        label: Label,
        job: &Job<'_>,
        build: impl FnOnce(&(dyn Fn(f64) + Sync)) -> Result<Blob, TableError>,
        interpret: impl Fn(Blob) -> Result<T, Damage>,
    ) -> Result<T, TableError> {
        job.stop.check()?;
        let name = label.file_name();
        let path = self.folder().join(&name);
        let adopt = |blob: Blob| self.adopt(label, &path, blob, &interpret);
        let progress = |done: f64| (job.report)(TableEvent::Building { name: &name, done });
        let Some(folder) = &self.holdings.folder else {
            progress(0.0);
            return build(&progress).inspect(|_| progress(1.0)).and_then(adopt);
        };
        let open = || Blob::open_until(&path, &job.stop).and_then(adopt);
        match open() {
            Err(error) if can_be_built(&error) => {}
            settled => return settled,
        }
        let lock = match folder.lock(job) {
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
        progress(0.0);
        let blob = build(&progress)?;
        // Where locks do not hold, a rival may have stored it by now. Replacing a file that another
        // machine has mapped could kill the process there.
        let stored = match open() {
            Ok(_) => Ok(None),
            Err(_) => lock.and_then(|_lock| blob.write_until(&path, &job.stop.cancel)),
        };
        progress(1.0);
        match stored {
            // The mapped file is shared with other processes, which the blob is not.
            Ok(lacking) => {
                job.warn_of(lacking);
                open().or_else(|_| adopt(blob))
            }
            Err(error) if job.must_store || matches!(error, TableError::Stopped) => Err(error),
            Err(error) => {
                (job.report)(TableEvent::NotStored(&error));
                adopt(blob)
            }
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
