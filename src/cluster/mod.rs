//! One hard board across the ranks of an MPI job, with threads inside each rank.
//!
//! Rank 0 leads: it reads the boards, plans each search and keeps the checkpoint. It shares every
//! large iteration with the other ranks, which load the same tables and run the same kernel.
//! Only the thread that called [`join`] talks to MPI.

mod follower;
mod leader;
mod ledger;
mod message;
mod wire;

use std::hash::BuildHasher;

use serde::{Deserialize, Serialize};

pub use follower::Follower;
pub use leader::{Leader, Traffic};

use crate::pdb::Catalogue;
use crate::solver::{SolveError, Solver};
use wire::Wire;

/// What this process is in the job.
pub enum Role<'s> {
    /// Rank 0.
    Leader(Leader<'s>),
    /// Any other rank.
    Follower(Follower<'s>),
}

/// One rank's means.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rank {
    /// Its number, from 0.
    pub number: usize,
    /// How many threads it searches on.
    pub threads: usize,
    /// How many cores it may use.
    pub cores: usize,
}

#[derive(Debug, thiserror::Error)]
enum ClusterError {
    #[error("MPI has already been started in this process")]
    AlreadyStarted,
    #[error("this MPI library does not allow threads (MPI_THREAD_FUNNELED)")]
    NoThreads,
    #[error("rank {0} runs another version of Tilestar than rank 0")]
    OtherVersion(usize),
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

/// Starts MPI, which a process can do once. Rank 0 fails if another rank has a different version
/// or catalogue. A rank that could not read its catalogue passes `None`.
pub fn join<'s>(solver: &'s Solver, catalogue: Option<&Catalogue>) -> Result<Role<'s>, SolveError> {
    let wire = Wire::start()?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let hello = message::Hello {
        version: env!("CARGO_PKG_VERSION").into(),
        catalogue: rustc_hash::FxBuildHasher.hash_one(format!("{catalogue:?}")),
        rank: Rank { number: wire.rank(), threads: solver.threads(), cores },
    };
    Ok(match wire.rank() {
        0 => Role::Leader(Leader::gather(solver, wire, hello)?),
        _ => Role::Follower(Follower::enlist(solver, wire, &hello)),
    })
}
