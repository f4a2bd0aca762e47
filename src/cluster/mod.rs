//! One hard board across the ranks of an MPI job, with threads inside each rank.
//!
//! Rank 0 leads: it reads the boards, plans each search and keeps the checkpoint. It shares every
//! large iteration with the other ranks, which load the same tables and search the same tree.
//! Only the thread that called [`join`] talks to MPI.

mod dispatch;
mod error;
mod follower;
mod leader;
mod loader;
mod message;
mod wire;

pub use follower::Follower;
pub use leader::{Leader, Traffic};
pub use message::Rank;

use std::hash::BuildHasher;

use crate::pdb::Catalogue;
use crate::solver::{SolveError, Solver};
use crate::sys::{Binding, cores};
use error::ClusterError;
use message::Hello;
use wire::Wire;

/// What this process is in the job.
pub enum Role<'s> {
    /// Rank 0.
    Leader(Leader<'s>),
    /// Any other rank.
    Follower(Follower<'s>),
}

/// Starts MPI, which a process can do once. Rank 0 fails if another rank has a different version,
/// protocol or catalogue. A rank that could not read its catalogue passes `None`.
pub fn join<'s>(solver: &'s Solver, catalogue: Option<&Catalogue>) -> Result<Role<'s>, SolveError> {
    let pool = solver.workers.pool().ok_or(ClusterError::NoWorkers)?;
    let wire = Wire::start()?;
    let cores = cores();
    let hello = Hello {
        version: message::version(),
        catalogue: rustc_hash::FxBuildHasher.hash_one(format!("{catalogue:?}")),
        rank: Rank { number: wire.rank(), threads: solver.threads(), cores, unused_cores: 0 },
        binding: Binding::of_this_process(),
    };
    Ok(match wire.rank() {
        0 => Role::Leader(Leader::gather(solver, pool, wire, hello)?),
        _ => Role::Follower(Follower::enlist(solver, pool, wire, &hello)),
    })
}
