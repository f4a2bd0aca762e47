//! Why a solve fails.

use std::io::ErrorKind;
use std::path::PathBuf;

use crate::board::Length;
use crate::container::TableError;

/// Why a solve failed. An unsolvable board is an [`Answer`](crate::Answer), not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SolveError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    #[error("cannot start the threads, for lack of memory or at a limit on processes: {0}")]
    Threads(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("the board needs more than {0} moves, which is further than these tables can search")]
    TooDeep(Length),
    #[error("the moves do not solve the board")]
    NotASolution,
    #[error("{0} works only in the metric stm, without colours or costs")]
    PlainRulesOnly(&'static str),
    #[error("internal error: a solution failed its check, so it is withheld")]
    FailedCheck,
    #[error("{0}")]
    Cluster(#[source] Box<dyn std::error::Error + Send + Sync>),
}

/// Why a checkpoint cannot be used. The file is left as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum CheckpointError {
    #[error("checkpoint {0}")]
    File(#[from] TableError),
    #[error("checkpoint {} belongs to other boards or another goal", path.display())]
    #[non_exhaustive]
    OtherInput { path: PathBuf },
    #[error("checkpoint {} was made in {stored}, and this run is in {wanted}", path.display())]
    #[non_exhaustive]
    OtherRules { path: PathBuf, stored: String, wanted: String },
    #[error("checkpoint {} is in use by another process", path.display())]
    #[non_exhaustive]
    InUse { path: PathBuf },
    #[error("{} is one part of a split, and not a whole checkpoint; resume it, or merge all parts", path.display())]
    #[non_exhaustive]
    IsAPart { path: PathBuf },
    #[error("{} is not a part of a split", path.display())]
    #[non_exhaustive]
    IsNoPart { path: PathBuf },
    #[error("checkpoint {} has no board left to prove", path.display())]
    #[non_exhaustive]
    NothingToSplit { path: PathBuf },
    #[error("{} already holds parts, whose work would be lost; split into a new folder", folder.display())]
    #[non_exhaustive]
    HasParts { folder: PathBuf },
    #[error("{} is a foreign part: it is of another split than {}", path.display(), first.display())]
    #[non_exhaustive]
    ForeignPart { path: PathBuf, first: PathBuf },
    #[error("part {number} is given twice: as {} and as {}", paths[0].display(), paths[1].display())]
    #[non_exhaustive]
    DoubledPart { number: usize, paths: [PathBuf; 2] },
    #[error("part {first} is missing; the split has {parts} parts, and lacks {count}")]
    #[non_exhaustive]
    MissingParts { first: usize, count: usize, parts: usize },
    #[error(
        "the parts are damaged: they contradict their split, or what else is known of the board"
    )]
    Contradiction,
    #[error("the tables here differ from those that the part was cut under")]
    OtherTables,
}

impl CheckpointError {
    /// Whether a file to read does not exist.
    pub fn is_missing_file(&self) -> bool {
        matches!(self, CheckpointError::File(TableError::Io { source, .. }) if source.kind() == ErrorKind::NotFound)
    }
}
