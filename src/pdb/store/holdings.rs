//! What the clones of a store share: its folder, and all that has been loaded.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::folder::Folder;
use crate::container::{Label, TableError};
use crate::pdb::index::{Graph, GraphSize};
use crate::pdb::table::Table;
use crate::sys::{ByteSize, files};

/// Values by label. Its lock is never held while one is made, as making one takes parallel steps.
#[derive(Debug)]
pub(crate) struct ByLabel<T>(Mutex<HashMap<Label, T>>);

impl<T> Default for ByLabel<T> {
    fn default() -> ByLabel<T> {
        ByLabel(Mutex::default())
    }
}

impl<T: Clone> ByLabel<T> {
    pub fn with<R>(&self, access: impl FnOnce(&mut HashMap<Label, T>) -> R) -> R {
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
pub(crate) struct Holdings {
    /// None for a store in memory.
    pub folder: Option<Folder>,
    pub tables: ByLabel<Arc<Table>>,
    pub graphs: ByLabel<Arc<Graph>>,
    /// The size of every file in memory.
    pub loaded: ByLabel<ByteSize>,
    graph_sizes: ByLabel<GraphSize>,
}

impl Holdings {
    pub fn in_folder(folder: Folder) -> Holdings {
        Holdings { folder: Some(folder), ..Holdings::default() }
    }

    /// The file's size if it is in memory or on disk.
    pub fn size_if_ready(&self, label: &Label) -> Option<ByteSize> {
        let loaded = self.loaded.with(|all| all.get(label).copied());
        loaded.or_else(|| files::size(&self.folder.as_ref()?.file(label)).ok())
    }

    pub fn graph_size(&self, graph: Label) -> GraphSize {
        let count = || Ok(GraphSize::of(graph.shape, graph.size));
        self.graph_sizes.get_or_try(graph, count).expect("counting cannot fail")
    }
}
