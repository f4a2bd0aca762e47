//! A folder of stored files.
//!
//! Each file has a lock while it is built, so two processes build it once, and neither waits for the
//! other's files. Where the lock does not hold, each builds it, and they write the same bytes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::job::{Job, TableEvent};
use crate::container::{Blob, Label, TableError};
use crate::sys::{ByteSize, FileLock, files, partial, sleep};

const LOCK_POLL: Duration = Duration::from_millis(5);

/// What [`TableStore::clean`](crate::TableStore::clean) removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removed {
    /// How many files.
    pub files: usize,
    /// Their size.
    pub size: ByteSize,
}

#[derive(Debug)]
pub(crate) struct Folder(pub PathBuf);

impl Folder {
    pub fn file(&self, label: &Label) -> PathBuf {
        self.0.join(label.file_name())
    }

    /// The files that have Tilestar's names, sorted.
    pub fn files(&self) -> Result<Vec<PathBuf>, TableError> {
        let mut paths = files::list(&self.0).map_err(TableError::io(&self.0))?;
        paths.retain(|path| is_ours(path));
        paths.sort();
        Ok(paths)
    }

    pub fn disk_in_use(&self) -> ByteSize {
        self.files().unwrap_or_default().iter().filter_map(|path| files::size(path).ok()).sum()
    }

    /// Removes Tilestar's files, but for those of a newer format. One that cannot be removed, as on
    /// Windows while it is mapped, is the error once the others are gone.
    pub fn clean(&self) -> Result<Removed, TableError> {
        let (mut removed, mut failure) = (Removed::default(), None);
        self.remove_abandoned();
        for path in self.files()? {
            if Blob::has_magic(&path)
                && !matches!(Blob::peek(&path), Err(TableError::NewerVersion { .. }))
            {
                let size = files::size(&path).unwrap_or_default();
                match files::remove(&path) {
                    Ok(()) => {
                        removed = Removed { files: removed.files + 1, size: removed.size + size }
                    }
                    Err(error) => failure = failure.or(Some(TableError::io(&path)(error))),
                }
            }
        }
        failure.map_or(Ok(removed), Err)
    }

    /// Clears the partial files and the locks that crashed writers left.
    fn remove_abandoned(&self) {
        partial::remove_abandoned(&self.0, |name| Label::from_file_name(name).is_some());
        for path in files::list(&self.0).unwrap_or_default() {
            let name = path.file_name().and_then(|it| it.to_str()?.strip_suffix(FileLock::SUFFIX));
            if let Some(label) = name.and_then(Label::from_file_name) {
                drop(FileLock::try_take(&self.file(&label)));
            }
        }
    }

    /// Waits to become a file's only writer.
    pub fn lock(&self, label: &Label, job: &Job<'_>) -> Result<FileLock, TableError> {
        files::make_folder(&self.0).map_err(TableError::io(&self.0))?;
        let path = self.file(label);
        let mut announced = false;
        loop {
            if let Some(lock) = FileLock::try_take(&path).map_err(TableError::io(&self.0))? {
                self.remove_abandoned();
                job.warn_of(lock.missing);
                return Ok(lock);
            }
            job.stop.check()?;
            if !std::mem::replace(&mut announced, true) {
                (job.report)(TableEvent::Waiting);
            }
            sleep(LOCK_POLL);
        }
    }
}

pub(crate) fn label_of(path: &Path) -> Option<Label> {
    Label::from_file_name(path.file_name()?.to_str()?)
}

pub(crate) fn is_ours(path: &Path) -> bool {
    label_of(path).is_some() && files::is_plain(path)
}
