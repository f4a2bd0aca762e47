//! Why a job fails.

use crate::solver::SolveError;

#[derive(Debug, thiserror::Error)]
pub(super) enum ClusterError {
    #[error("MPI has already been started in this process")]
    AlreadyStarted,
    #[error("this MPI library does not allow threads (MPI_THREAD_FUNNELED)")]
    NoThreads,
    #[error("a rank needs a solver with threads of its own")]
    NoWorkers,
    #[error("rank {0} runs another version of Tilestar, or of its protocol, than rank 0")]
    OtherVersion(usize),
    #[error(
        "rank {0} sent a message that this rank does not understand; all ranks must run one build of Tilestar"
    )]
    Unintelligible(usize),
    #[error("rank {0} has another catalogue than rank 0, or cannot read it")]
    OtherCatalogue(usize),
    #[error(
        "the tables of rank {0} have other checksums than those of rank 0; run `pdbgen verify` on both"
    )]
    OtherTables(usize),
    #[error("rank {rank} failed: {cause}")]
    Failed { rank: usize, cause: String },
}

impl From<ClusterError> for SolveError {
    fn from(error: ClusterError) -> SolveError {
        SolveError::Cluster(error.into())
    }
}
