//! What runs a batch: this machine's threads, or with `--cluster` all ranks of an MPI job.

use std::ops::ControlFlow;

use tilestar::{Control, Options, Outcome, Puzzle, SolveError, Solver};

use crate::common::{Console, Exit, Failure};

#[derive(Clone, Copy)]
pub enum Engine<'a> {
    Threads(&'a Solver),
    #[cfg(feature = "cluster")]
    Ranks(&'a tilestar::cluster::Leader<'a>),
}

impl Engine<'_> {
    pub fn solve_batch(
        self,
        puzzles: &[Puzzle],
        options: &Options,
        control: &Control<'_>,
        deliver: impl FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        match self {
            Engine::Threads(solver) => solver.solve_batch(puzzles, options, control, deliver),
            #[cfg(feature = "cluster")]
            Engine::Ranks(leader) => leader.solve_batch(puzzles, options, control, deliver),
        }
    }
}

/// Runs `lead`, on rank 0 alone if this is a cluster. The other ranks serve until it returns.
pub fn with_engine(
    cluster: bool,
    solver: &Solver,
    console: &Console,
    lead: impl FnOnce(Engine<'_>) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    if cluster { on_ranks(solver, console, lead) } else { lead(Engine::Threads(solver)) }
}

#[cfg(not(feature = "cluster"))]
fn on_ranks(
    _: &Solver,
    _: &Console,
    _: impl FnOnce(Engine<'_>) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    Err(Failure::Usage(
        "this build has no MPI support; install an MPI library and libclang, then run `cargo install --path . --locked --features cluster`".into(),
    ))
}

#[cfg(feature = "cluster")]
fn on_ranks(
    solver: &Solver,
    console: &Console,
    lead: impl FnOnce(Engine<'_>) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    use tilestar::cluster::{self, Role};

    match cluster::join(solver)? {
        Role::Leader(leader) => {
            for rank in
                leader.ranks().iter().filter(|rank| rank.cores < rank.threads || rank.is_bound)
            {
                console.say(format_args!(
                    "warning: rank {} runs {} threads and may use {} of its machine's cores; give mpirun --bind-to none, or srun --cpus-per-task",
                    rank.number, rank.threads, rank.cores
                ));
            }
            lead(Engine::Ranks(&leader))
        }
        Role::Follower(follower) => {
            // A signal must leave this rank alive long enough to hand its work to the checkpoint.
            follower.serve(&crate::common::cancel_on_signal());
            Ok(Exit::Success)
        }
    }
}
