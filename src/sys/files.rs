//! Files and folders: writing whole or not at all, locking, listing and measuring.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::memory::ByteSize;

/// What a file's name ends in until it is complete.
pub(crate) const PARTIAL_SUFFIX: &str = ".tilestar-partial";
/// What the name of a file's lock ends in. No file of the user's would have either ending.
pub(crate) const LOCK_SUFFIX: &str = ".tilestar-lock";

/// Replaces `path` by `bytes`. After a crash the name holds the old bytes or the new ones.
/// The caller keeps other writers of the same path away.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = with_suffix(path, PARTIAL_SUFFIX);
    let written = File::create(&partial).and_then(|mut file| {
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    });
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    written
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// What a folder holds. One that does not exist holds nothing.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.path())).collect(),
    }
}

pub(crate) fn size(path: &Path) -> io::Result<ByteSize> {
    Ok(ByteSize(fs::metadata(path)?.len()))
}

/// The free space on the disk that `folder` is on, or would be made on.
pub(crate) fn free_space(folder: &Path) -> Option<ByteSize> {
    folder.ancestors().find_map(|folder| fs4::available_space(folder).ok()).map(ByteSize)
}

/// An exclusive lock between processes, which the system releases if its holder dies.
#[derive(Debug)]
pub(crate) struct FileLock {
    path: PathBuf,
    _file: File,
}

impl FileLock {
    /// Takes the lock, or returns `None` while another holder has it.
    pub fn try_take(path: &Path) -> io::Result<Option<FileLock>> {
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        match file.try_lock() {
            Ok(()) if still_named(&file, path) => {
                Ok(Some(FileLock { path: path.to_owned(), _file: file }))
            }
            Ok(()) | Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Elsewhere a waiter could not tell that it had locked a removed file.
        if cfg!(unix) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(unix)]
fn still_named(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    matches!((file.metadata(), fs::metadata(path)), (Ok(held), Ok(named)) if held.ino() == named.ino())
}

#[cfg(not(unix))]
fn still_named(_: &File, _: &Path) -> bool {
    true
}
