//! What runs a batch: this machine's threads, or with `--cluster` all ranks of an MPI job.

use std::ops::ControlFlow;

use crate::cli::common::{Console, Exit, Failure};
use crate::{Catalogue, Control, Options, Outcome, Puzzle, SolveError, Solver};

#[derive(Clone, Copy)]
pub enum BatchRunner<'a> {
    Threads(&'a Solver),
    #[cfg(feature = "cluster")]
    Ranks(&'a crate::cluster::Leader<'a>),
}

impl BatchRunner<'_> {
    pub fn solve_batch(
        self,
        puzzles: &[Puzzle],
        options: &Options,
        control: &Control<'_>,
        deliver: impl FnMut(usize, Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        match self {
            BatchRunner::Threads(solver) => solver.solve_batch(puzzles, options, control, deliver),
            #[cfg(feature = "cluster")]
            BatchRunner::Ranks(leader) => leader.solve_batch(puzzles, options, control, deliver),
        }
    }
}

/// What a rank needs to join a job.
#[cfg_attr(not(feature = "cluster"), expect(dead_code))]
pub struct RankSetup<'a> {
    pub solver: &'a Solver,
    pub console: &'a Console,
    pub catalogue: Option<Catalogue>,
    pub has_thread_count: bool,
    pub verbose: bool,
}

impl RankSetup<'_> {
    #[cfg(not(feature = "cluster"))]
    pub fn run(
        self,
        _: impl FnOnce(BatchRunner<'_>) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        Err(Failure::usage(
            "this build has no MPI support; install an MPI library and libclang, then run `cargo install --path . --locked --features cluster`",
        ))
    }

    /// Runs `lead` on rank 0. The other ranks serve until it returns.
    #[cfg(feature = "cluster")]
    pub fn run(
        self,
        lead: impl FnOnce(BatchRunner<'_>) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        use crate::cluster::{self, Role, Traffic};

        let leader = match cluster::join(self.solver, self.catalogue.as_ref())? {
            Role::Leader(leader) => leader,
            Role::Follower(follower) => {
                // A signal must leave this rank alive long enough to hand its work to the checkpoint.
                let control = Control::new().cancelled_by(crate::cli::common::cancel_on_signal());
                // Only its warnings are shown, such as that a table is damaged.
                let console = Console::new(true);
                follower.serve(&control.reporting_to(&|event| console.show(&event)))?;
                return Ok(Exit::Success);
            }
        };
        // A rank that is bound to one core also defaults to one thread.
        let is_cramped = |rank: &&cluster::Rank| {
            rank.cores < rank.threads || (rank.cores == 1 && !self.has_thread_count)
        };
        if let Some(rank) = leader.ranks().iter().find(is_cramped) {
            self.console.say(format_args!(
                "warning: rank {} has {} core(s) for {} thread(s); give mpirun --bind-to none, or srun --cpus-per-task",
                rank.number, rank.cores, rank.threads
            ));
        } else if let Some(rank) =
            leader.ranks().iter().find(|it| it.unused_cores > 0 && !self.has_thread_count)
        {
            self.console.say(format_args!(
                "warning: rank {} is bound to {} cores, and no rank uses the other {} of its machine; give mpirun --bind-to none",
                rank.number, rank.cores, rank.unused_cores
            ));
        }
        let exit = lead(BatchRunner::Ranks(&leader));
        if self.verbose {
            let Traffic { messages, serving, searching, .. } = leader.traffic();
            self.console.say(format_args!(
                "rank 0 served {messages} messages in {serving:.3?} of {searching:.3?}"
            ));
        }
        exit
    }
}
