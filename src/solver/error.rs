//! Why a solve fails.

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
    #[error("cannot start the threads: {0}")]
    Threads(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("the board needs more than {0} moves, which is further than these tables can search")]
    TooDeep(Length),
    #[error("the moves do not solve the board")]
    NotASolution,
    #[error("{0} works only in the metric stm and without colours")]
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
}
