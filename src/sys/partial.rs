//! Writing a file whole or not at all.
//!
//! The bytes go to `NAME.MACHINE-PROCESS-COUNT.tilestar-partial`, which is then renamed. So writers
//! that no lock keeps apart never share a file, and one that has died can be told by its name.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::files::{self, MissingSafeguard};
use super::machine::machine_id;
use super::stop::Cancel;

const SUFFIX: &str = ".tilestar-partial";
/// A sync cannot be interrupted, so a large file is synced in pieces.
const PIECE: usize = 64 << 20;
/// No living writer leaves its file untouched for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// Replaces `path` by `bytes`. After a crash the name holds the old bytes or the new ones.
/// Cancelling fails it with [`ErrorKind::Interrupted`].
pub(crate) fn write_whole(
    path: &Path,
    bytes: &[u8],
    cancel: &Cancel,
) -> io::Result<Option<MissingSafeguard>> {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    let (process, count) = (std::process::id(), WRITES.fetch_add(1, Relaxed));
    let partial =
        files::with_suffix(path, &format!(".{:08x}-{process}-{count}{SUFFIX}", machine_id()));
    let written = write_synced(&partial, bytes, cancel)
        .and_then(|missing| fs::rename(&partial, path).map(|()| missing));
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    written
}

fn write_synced(
    path: &Path,
    bytes: &[u8],
    cancel: &Cancel,
) -> io::Result<Option<MissingSafeguard>> {
    let (mut file, mut missing) = (File::create(path)?, None);
    for piece in bytes.chunks(PIECE) {
        if cancel.is_cancelled() {
            return Err(ErrorKind::Interrupted.into());
        }
        file.write_all(piece)?;
        match file.sync_all() {
            Err(error) if is_not_offered(&error) => missing = Some(MissingSafeguard::Sync),
            synced => synced?,
        }
    }
    Ok(missing)
}

/// Whether the file system has no such call. Any other error may mean that bytes were lost.
fn is_not_offered(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// Removes the partial files that dead writers left, of those names that `is_ours` accepts.
pub(crate) fn remove_abandoned(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    for path in files::list(folder).unwrap_or_default() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let parts = name.strip_suffix(SUFFIX).and_then(|stem| stem.rsplit_once('.'));
        let Some((whole, writer)) = parts else { continue };
        if is_ours(whole) && (has_died_here(writer) || is_stale(&path)) {
            let _ = fs::remove_file(&path);
        }
    }
}

fn has_died_here(writer: &str) -> bool {
    let local = writer.strip_prefix(&format!("{:08x}-", machine_id()));
    local.and_then(|rest| rest.split('-').next()?.parse::<Pid>().ok()).is_some_and(|process| {
        let (mut system, only) = (System::new(), ProcessesToUpdate::Some(&[process]));
        system.refresh_processes_specifics(only, true, ProcessRefreshKind::nothing());
        system.process(process).is_none()
    })
}

fn is_stale(path: &Path) -> bool {
    let modified = fs::metadata(path).and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_files_of_dead_writers_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let (here, own) = (machine_id(), std::process::id());
        let cases = [
            (format!("ours.{here:08x}-{own}-0"), 0, true),
            (format!("ours.{here:08x}-2000000000-0"), 0, false),
            (format!("ours.{:08x}-2000000000-0", !here), 0, true),
            (format!("ours.{:08x}-2000000000-1", !here), 2, false),
            (format!("theirs.{here:08x}-2000000000-0"), 2, true),
        ];
        let path = |stem: &str| folder.path().join(format!("{stem}{SUFFIX}"));
        for (stem, age, _) in &cases {
            let time = std::time::SystemTime::now() - ABANDONED_AFTER * *age;
            File::create(path(stem)).unwrap().set_modified(time).unwrap();
        }
        remove_abandoned(folder.path(), |name| name == "ours");
        for (stem, _, stays) in &cases {
            assert_eq!(path(stem).exists(), *stays, "{stem}");
        }
    }
}
