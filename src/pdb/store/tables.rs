//! The store: where tables are kept, and the limits that they are under.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{Folder, Removed, label_of};
use super::holdings::Holdings;
use super::plan::{BuildPlan, Limits};
use super::tally::Tally;
use crate::container::{Label, TableError};
use crate::sys::{ByteSize, files};

/// Tables in a folder, or in memory alone. Clones share what has been loaded.
#[derive(Clone, Debug)]
pub struct TableStore {
    pub(super) holdings: Arc<Holdings>,
    limits: Limits,
}

/// It changes whenever a mapped table is found overwritten. Work that began before then is void.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Epoch(usize);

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

    pub(crate) fn epoch(&self) -> Epoch {
        Epoch(self.holdings.overwritten().len())
    }

    /// Whether the mapped tables still hold the bytes that were checked, as they did in `epoch`.
    pub(crate) fn check_unchanged(&self, epoch: Epoch) -> Result<(), TableError> {
        self.holdings.drop_overwritten();
        let first = self.holdings.overwritten().get(epoch.0).cloned();
        first.map_or(Ok(()), |path| Err(TableError::Overwritten { path }))
    }

    /// The labels of the stored files.
    pub(crate) fn labels(&self) -> impl Iterator<Item = Label> {
        self.files().unwrap_or_default().into_iter().filter_map(|path| label_of(&path))
    }

    pub(crate) fn keeps_files(&self) -> bool {
        self.holdings.folder.is_some()
    }

    pub(crate) fn tally(&self) -> Tally<'_> {
        Tally::new(&self.holdings, false)
    }

    /// What loading these files would cost.
    pub(crate) fn plan(&self, labels: &[Label]) -> BuildPlan {
        self.tally().plan_with(labels.iter().copied())
    }

    /// What storing them all would cost.
    pub(crate) fn plan_storing(&self, labels: &[Label]) -> BuildPlan {
        Tally::new(&self.holdings, true).plan_with(labels.iter().copied())
    }

    /// How much more may be stored, by the limit and by the free disk.
    pub(crate) fn spare_disk(&self) -> ByteSize {
        let Some(folder) = &self.holdings.folder else { return ByteSize(u64::MAX) };
        let allowed = ByteSize(self.limits.disk.0.saturating_sub(folder.disk_in_use().0));
        files::free_space(&folder.0).map_or(allowed, |free| free.min(allowed))
    }

    /// Whether the plan's files can be built and then used together, within the limits.
    pub(crate) fn check_loading(&self, plan: &BuildPlan) -> Result<(), TableError> {
        self.check_limits(plan.peak_memory.max(plan.total_disk), plan.new_disk)
    }

    /// Whether they can be built and stored, within the limits and the free disk.
    pub(crate) fn check_storing(&self, plan: &BuildPlan) -> Result<(), TableError> {
        self.check_limits(plan.peak_memory, plan.new_disk)?;
        match self.holdings.folder.as_ref().and_then(|folder| files::free_space(&folder.0)) {
            Some(free) if free < plan.new_disk => Err(TableError::DiskFull {
                path: self.folder().to_owned(),
                needed: plan.new_disk,
                free,
            }),
            _ => Ok(()),
        }
    }

    fn check_limits(&self, memory: ByteSize, new_disk: ByteSize) -> Result<(), TableError> {
        if memory > self.limits.memory {
            return Err(TableError::Memory { needed: memory, limit: self.limits.memory });
        }
        let folder = self.holdings.folder.as_ref().filter(|_| new_disk > ByteSize(0));
        match (folder.map(|folder| folder.disk_in_use() + new_disk), self.limits.disk) {
            (Some(needed), limit) if needed > limit => Err(TableError::DiskLimit { needed, limit }),
            _ => Ok(()),
        }
    }
}
