//! The loader: a file of any kind is opened once, and built if it is missing or damaged.

use std::any::Any;
use std::io::ErrorKind;
use std::sync::Arc;

use super::folder::Folder;
use super::holdings::Held;
use super::job::{Job, TableEvent};
use super::kinds::{self, Contents};
use super::published::check_identity;
use super::tables::TableStore;
use super::tally::with_graphs;
use crate::container::{Blob, Label, TableError};
use crate::pdb::index::Graph;
use crate::sys::files::Stamp;
use crate::sys::{ByteSize, parallel};

impl TableStore {
    /// Gets the files ready within the limits, or until the job is stopped. `T` is their kind's type.
    pub(crate) fn load<T: Any + Send + Sync>(
        &self,
        labels: &[Label],
        job: &Job<'_>,
    ) -> Result<Vec<Arc<T>>, TableError> {
        let (plan, wanted) = (self.plan(labels), with_graphs(labels.iter().copied()));
        self.check_loading(&plan)?;
        if plan.missing > 0 && plan.new_disk > ByteSize(0) {
            (job.report)(TableEvent::Planned(&plan));
        }
        self.holdings.make_room(&wanted, ByteSize(self.limits().memory.0 - plan.total_disk.0));
        // Stored files are checked side by side. Any that fail are left to be built one at a time.
        let unopened = wanted.into_iter().filter(|&label| self.holdings.get(label).is_none());
        let requests = unopened.map(|label| self.request(label, job));
        parallel::map_until(&job.stop, requests.collect::<Result<Vec<_>, _>>()?, |request| {
            request.open_if_stored()
        })?;
        labels.iter().map(|&label| self.kept(label, job)).collect()
    }

    /// The same for one file.
    pub(crate) fn load_one<T: Any + Send + Sync>(
        &self,
        label: Label,
        job: &Job<'_>,
    ) -> Result<Arc<T>, TableError> {
        Ok(self.load(&[label], job)?.remove(0))
    }

    /// Makes sure that the files are stored and whole. Those on disk are not kept in memory.
    pub(crate) fn store_all(&self, labels: &[Label], job: &Job<'_>) -> Result<(), TableError> {
        let (plan, job) = (self.plan_storing(labels), &Job { must_store: true, ..job.clone() });
        self.check_storing(&plan)?;
        if plan.missing > 0 {
            (job.report)(TableEvent::Planned(&plan));
        }
        for label in with_graphs(labels.iter().copied()) {
            match self.holdings.folder {
                Some(_) => drop(self.request(label, job)?.fetch()?),
                None => drop(self.contents(label, job)?),
            }
        }
        Ok(())
    }

    fn kept<T: Any + Send + Sync>(
        &self,
        label: Label,
        job: &Job<'_>,
    ) -> Result<Arc<T>, TableError> {
        Ok(self.contents(label, job)?.downcast().expect("each kind has one type"))
    }

    fn contents(&self, label: Label, job: &Job<'_>) -> Result<Contents, TableError> {
        match self.holdings.get(label) {
            Some(contents) => Ok(contents),
            None => Ok(self.holdings.keep(label, self.request(label, job)?.fetch()?)),
        }
    }

    fn request<'a>(
        &'a self,
        label: Label,
        job: &'a Job<'a>,
    ) -> Result<FileRequest<'a>, TableError> {
        let graph = kinds::graph_of(label).map(|graph| self.kept(graph, job)).transpose()?;
        Ok(FileRequest { store: self, label, graph, job })
    }
}

/// One file that is wanted.
struct FileRequest<'a> {
    store: &'a TableStore,
    label: Label,
    graph: Option<Arc<Graph>>,
    job: &'a Job<'a>,
}

impl FileRequest<'_> {
    fn belongs_on_disk(&self) -> bool {
        self.job.must_store || kinds::is_worth_storing(self.label)
    }

    /// Where the file belongs, unless that is in memory alone.
    fn folder(&self) -> Option<&Folder> {
        self.store.holdings.folder.as_ref().filter(|_| self.belongs_on_disk())
    }

    /// Checks that a blob is the one wanted, and sound.
    fn adopt(&self, blob: Blob) -> Result<Held, TableError> {
        let size = ByteSize(blob.body().len() as u64);
        check_identity(&blob, self.label)
            .and_then(|()| kinds::interpret(blob, self.graph.clone()))
            .map(|contents| Held { contents, size, stamp: None })
            .map_err(|damage| TableError::Damaged {
                path: self.store.folder().join(self.label.file_name()),
                damage,
            })
    }

    fn open(&self, folder: &Folder) -> Result<Held, TableError> {
        let path = folder.file(&self.label);
        let stamp = Stamp::of(&path).map_err(TableError::io(&path))?;
        let blob = Blob::open_until(&path, &self.job.stop)?;
        Ok(Held { stamp: blob.is_mapped().then_some(stamp), ..self.adopt(blob)? })
    }

    fn open_if_stored(&self) {
        if let Some(Ok(file)) = self.folder().map(|folder| self.open(folder)) {
            self.store.holdings.keep(self.label, file);
        }
    }

    /// Files that are not worth storing take a moment, so nobody hears of them.
    fn tell(&self, done: f64) {
        if self.belongs_on_disk() {
            (self.job.report)(TableEvent::Building { name: &self.label.file_name(), done });
        }
    }

    fn build(&self) -> Result<Blob, TableError> {
        self.tell(0.0);
        kinds::build(self.label, self.graph.as_deref(), self.job, &|done| self.tell(done))
    }

    /// Opens the file, or builds and stores it.
    fn fetch(&self) -> Result<Held, TableError> {
        let job = self.job;
        job.stop.check()?;
        let Some(folder) = self.folder() else {
            return self.adopt(self.build().inspect(|_| self.tell(1.0))?);
        };
        match self.open(folder) {
            Err(error) if can_be_built(&error) => {}
            settled => return settled,
        }
        let is_fatal = |error: &TableError| job.must_store || matches!(error, TableError::Stopped);
        let lock = match folder.lock(&self.label, job) {
            Err(error) if is_fatal(&error) => return Err(error),
            lock => lock,
        };
        // The process that held the lock may have built it.
        match self.open(folder) {
            Err(error @ TableError::Damaged { .. }) => (job.report)(TableEvent::Rebuilding(&error)),
            Err(error) if can_be_built(&error) => {}
            settled => return settled,
        }
        let blob = self.build()?;
        // Where locks do not hold, a rival may have stored it by now. Replacing a file that another
        // machine has mapped could kill the process there.
        let stored = match self.open(folder) {
            Ok(_) => Ok(None),
            Err(_) => {
                lock.and_then(|_lock| blob.write_until(&folder.file(&self.label), &job.stop.cancel))
            }
        };
        self.tell(1.0);
        match stored {
            // The mapped file is shared with other processes, which the blob is not. Holding both
            // would double the memory.
            Ok(missing) => {
                job.warn_of(missing);
                drop(blob);
                self.open(folder).or_else(|_| self.adopt(self.build()?))
            }
            Err(error) if is_fatal(&error) => Err(error),
            Err(error) => {
                (job.report)(TableEvent::NotStored(&error));
                self.adopt(blob)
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
