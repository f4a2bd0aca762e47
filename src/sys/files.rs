//! Files and folders: naming, listing and measuring.

pub(crate) use std::fs::{create_dir_all as make_folder, remove_file as remove};
use std::path::{Component, Path, PathBuf, Prefix};
use std::{fs, io};

use super::memory::ByteSize;

/// A safeguard that a file system does not offer. Files are written there all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum MissingSafeguard {
    #[error("the file system has no locks, so two processes may do the same work")]
    Locks,
    #[error("the file system cannot sync, so a power cut may damage what was just written")]
    Sync,
}

/// Whether a file is there that is no folder, pipe or device.
pub(crate) fn is_plain(path: &Path) -> bool {
    !is_windows_device(path) && path.is_file()
}

/// Windows calls a pipe a file, and asking for its kind uses up a connection. So only the name may tell.
pub(crate) fn is_windows_device(path: &Path) -> bool {
    let has_device_prefix = |path: PathBuf| matches!(path.components().next(), Some(Component::Prefix(it)) if is_of_devices(it.kind()));
    cfg!(windows) && std::path::absolute(path).is_ok_and(has_device_prefix)
}

fn is_of_devices(prefix: Prefix<'_>) -> bool {
    match prefix {
        Prefix::DeviceNS(name) => !name.as_encoded_bytes().ends_with(b":"),
        Prefix::Verbatim(name) | Prefix::UNC(_, name) | Prefix::VerbatimUNC(_, name) => {
            name.eq_ignore_ascii_case("pipe")
        }
        Prefix::Disk(_) | Prefix::VerbatimDisk(_) => false,
    }
}

/// Where a chain of symbolic links ends. No file need be there yet.
pub(crate) fn behind_links(path: &Path) -> PathBuf {
    // The system gives up on a loop after as many, and will say so when the file is opened.
    const MOST_LINKS: usize = 40;
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), target);
    chain.take(MOST_LINKS + 1).last().unwrap_or_default()
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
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

/// Tells whether a file has been written in place. Renaming another over it leaves a map of it whole.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub path: PathBuf,
    metadata: fs::Metadata,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Stamp> {
        Ok(Stamp { path: path.to_owned(), metadata: fs::metadata(path)? })
    }

    pub fn is_overwritten(&self) -> bool {
        let contents = |file: &fs::Metadata| (file.len(), file.modified().ok());
        fs::metadata(&self.path).is_ok_and(|now| {
            is_same_file(&now, &self.metadata) && contents(&now) != contents(&self.metadata)
        })
    }
}

#[cfg(unix)]
pub(super) fn is_same_file(one: &fs::Metadata, other: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    // A new file may get the number of one that is gone, but not its time of birth.
    (one.dev(), one.ino(), one.created().ok()) == (other.dev(), other.ino(), other.created().ok())
}

/// Elsewhere a file that is open can be neither replaced nor removed.
#[cfg(not(unix))]
pub(super) fn is_same_file(_: &fs::Metadata, _: &fs::Metadata) -> bool {
    true
}

/// The free space on the disk that `folder` is on, or would be made on.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn free_space(folder: &Path) -> Option<ByteSize> {
    let folder = std::path::absolute(folder).ok()?;
    folder.ancestors().find_map(|folder| fs4::available_space(folder).ok()).map(ByteSize)
}

#[cfg(target_family = "wasm")]
pub(crate) fn free_space(_: &Path) -> Option<ByteSize> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pipes_and_the_console_are_devices_on_windows_but_disks_and_shares_are_not() {
        let (device, share) = (
            |name: &'static str| Prefix::DeviceNS(name.as_ref()),
            |name: &'static str| Prefix::UNC("host".as_ref(), name.as_ref()),
        );
        assert!([device("pipe"), device("CON"), share("PIPE")].into_iter().all(is_of_devices));
        assert!(
            ![device("C:"), share("boards"), Prefix::Disk(b'C')].into_iter().any(is_of_devices)
        );
    }

    #[test]
    fn a_new_relative_folder_is_on_the_disk_of_the_working_one() {
        assert!(free_space(Path::new("not/made/yet")).is_some());
    }
}
