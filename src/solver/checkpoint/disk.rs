//! Reading, locking and writing the files of checkpoints and parts, whose bodies are JSON.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::board::Shape;
use crate::container::{Blob, Damage, Draft, FileKind, Label, TableError};
use crate::solver::error::CheckpointError;
use crate::sys::{FileLock, MissingSafeguard, files, partial, sleep};

/// A search that can be resumed is saved this often.
pub(crate) const SAVE_EVERY: Duration = Duration::from_secs(10);

fn label(kind: FileKind) -> Label {
    Label::new(kind, Shape::new(2, 2).expect("the smallest shape"), 0)
}

pub(super) fn inconsistent(path: &Path) -> CheckpointError {
    TableError::damaged(path)(Damage::Contents).into()
}

pub(super) fn is_part(path: &Path) -> bool {
    Blob::peek(path).is_ok_and(|(label, _)| label.kind == FileKind::Part)
}

pub(super) fn read<T: DeserializeOwned>(path: &Path, kind: FileKind) -> Result<T, CheckpointError> {
    let blob = Blob::open(path)?;
    match blob.label.kind {
        _ if blob.label == label(kind) => {
            serde_json::from_slice(blob.body()).map_err(|_| inconsistent(path))
        }
        FileKind::Part => Err(CheckpointError::IsAPart { path: path.to_owned() }),
        _ if kind == FileKind::Part => Err(CheckpointError::IsNoPart { path: path.to_owned() }),
        _ => Err(inconsistent(path)),
    }
}

/// A file that this process alone writes. A symbolic link stands for its target.
#[derive(Debug)]
pub(super) struct OwnFile {
    pub path: PathBuf,
    kind: FileKind,
    pub lock: FileLock,
}

impl OwnFile {
    /// A process that was killed a moment ago may still be letting go of the lock.
    pub fn take(path: &Path, kind: FileKind) -> Result<OwnFile, CheckpointError> {
        let path = files::behind_links(path);
        for _ in 0..100 {
            if let Some(lock) = FileLock::try_take(&path).map_err(TableError::io(&path))? {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                partial::remove_abandoned(&path.with_file_name("."), |it| it == name);
                return Ok(OwnFile { path, kind, lock });
            }
            sleep(Duration::from_millis(20));
        }
        Err(CheckpointError::InUse { path })
    }

    /// None if there is no such file yet.
    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>, CheckpointError> {
        match read(&self.path, self.kind) {
            Err(error) if error.is_missing_file() => Ok(None),
            contents => contents.map(Some),
        }
    }

    pub fn write(
        &self,
        body: &impl Serialize,
    ) -> Result<Option<MissingSafeguard>, CheckpointError> {
        write(&self.path, self.kind, body)
    }
}

pub(super) fn write(
    path: &Path,
    kind: FileKind,
    body: &impl Serialize,
) -> Result<Option<MissingSafeguard>, CheckpointError> {
    let body = serde_json::to_vec(body).expect("the contents have only string keys");
    Ok(Draft::with_body(label(kind), &body)?.seal().write(path)?)
}
