//! What the clones of a store share: its folder, and all that has been loaded.
//!
//! No lock is held while a value is made, as making one takes parallel steps.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::folder::Folder;
use super::kinds::Contents;
use crate::container::Label;
use crate::pdb::index::GraphSize;
use crate::sys::ByteSize;
use crate::sys::files::{self, Stamp};

/// A file in memory.
#[derive(Clone, Debug)]
pub(super) struct Held {
    pub contents: Contents,
    pub size: ByteSize,
    /// That of its file before it was checked, if it is mapped.
    pub stamp: Option<Stamp>,
}

#[derive(Debug, Default)]
pub(super) struct Holdings {
    /// None for a store in memory.
    pub folder: Option<Folder>,
    held: Mutex<HashMap<Label, Held>>,
    /// The mapped files that have been found overwritten, in order.
    overwritten: Mutex<Vec<PathBuf>>,
    graph_sizes: Mutex<HashMap<Label, GraphSize>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Holdings {
    pub fn in_folder(folder: Folder) -> Holdings {
        Holdings { folder: Some(folder), ..Holdings::default() }
    }

    pub fn get(&self, label: Label) -> Option<Contents> {
        locked(&self.held).get(&label).map(|held| held.contents.clone())
    }

    /// If another thread was faster, its copy is the one that stays.
    pub fn keep(&self, label: Label, file: Held) -> Contents {
        locked(&self.held).entry(label).or_insert(file).contents.clone()
    }

    /// Drops the files that nobody uses, unless they fit in `spare` beside the wanted ones.
    pub fn make_room(&self, wanted: &BTreeSet<Label>, spare: ByteSize) {
        let mut held = locked(&self.held);
        let others = held.iter().filter(|(label, _)| !wanted.contains(label));
        if others.map(|(_, file)| file.size).sum::<ByteSize>() > spare {
            held.retain(|label, it| wanted.contains(label) || Arc::strong_count(&it.contents) > 1);
        }
    }

    pub fn overwritten(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        locked(&self.overwritten)
    }

    /// Notes the files that have been overwritten, and drops them, so that they are loaded afresh.
    pub fn drop_overwritten(&self) {
        let stamp_of = |(&label, held): (&Label, &Held)| Some((label, held.stamp.clone()?));
        let stamps = Vec::from_iter(locked(&self.held).iter().filter_map(stamp_of));
        for (label, stamp) in stamps.into_iter().filter(|(_, stamp)| stamp.is_overwritten()) {
            self.overwritten().push(stamp.path);
            locked(&self.held).remove(&label);
        }
    }

    /// The file's size if it is in memory or on disk.
    pub fn size_if_ready(&self, label: Label) -> Option<ByteSize> {
        let in_memory = locked(&self.held).get(&label).map(|held| held.size);
        in_memory.or_else(|| files::size(&self.folder.as_ref()?.file(&label)).ok())
    }

    pub fn graph_size(&self, graph: Label) -> GraphSize {
        let known = locked(&self.graph_sizes).get(&graph).copied();
        let size = known.unwrap_or_else(|| GraphSize::of(graph.shape, graph.size));
        locked(&self.graph_sizes).insert(graph, size);
        size
    }
}
