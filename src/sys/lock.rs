//! Locks between processes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::files::{MissingSafeguard, is_same_file, with_suffix};

/// An exclusive lock, which the system releases if its holder dies. It saves work, but no file's
/// soundness rests on it: some file systems have no locks, and some lock on one machine only.
#[derive(Debug)]
pub(crate) struct FileLock {
    path: PathBuf,
    file: Option<File>,
    /// Set if the lock keeps nobody out.
    pub missing: Option<MissingSafeguard>,
}

impl FileLock {
    /// The lock's own file has the name of the one that it guards, and this.
    pub const SUFFIX: &str = ".tilestar-lock";

    /// Takes the lock of a file, or returns `None` while another holder has it.
    pub fn try_take(guarded: &Path) -> io::Result<Option<FileLock>> {
        let path = &with_suffix(guarded, FileLock::SUFFIX);
        let Some(file) = open(path)? else { return Ok(None) };
        let missing = match file.try_lock() {
            Ok(()) if still_named(&file, path) => None,
            Ok(()) | Err(fs::TryLockError::WouldBlock) => return Ok(None),
            Err(fs::TryLockError::Error(_)) => Some(MissingSafeguard::Locks),
        };
        Ok(Some(FileLock { path: path.to_owned(), file: Some(file), missing }))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // On Unix the name goes first, so that a waiter can tell that it has locked a removed file.
        if cfg!(windows) {
            self.file = None;
        }
        let _ = fs::remove_file(&self.path);
    }
}

/// Gives `None` while the file is being removed.
fn open(path: &Path) -> io::Result<Option<File>> {
    const WINDOWS_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    // Others may read and write it, but nobody can remove it while anyone has it open.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0b11);
    match options.create(true).truncate(false).write(true).open(path) {
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION) => {
            Ok(None)
        }
        file => file.map(Some),
    }
}

fn still_named(file: &File, path: &Path) -> bool {
    matches!((file.metadata(), fs::metadata(path)), (Ok(held), Ok(named)) if is_same_file(&held, &named))
}
