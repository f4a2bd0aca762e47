//! The run that `solve` and `resume` both make: on threads or ranks, with its report.

use std::path::Path;

use super::flags::RunFlags;
use super::report::SolveReport;
use crate::cli::common::{Console, Exit, Failure, Global, shown};
use crate::cli::tilestar::batch::BoardBatch;
use crate::cli::tilestar::ranks::{BatchRunner, RankSetup};
use crate::cli::tilestar::results;
use crate::{Checkpoint, Options, ProofStatus, Puzzle};

/// Solves some boards, and reports each.
type Solve<'a> = &'a mut dyn FnMut(&[Puzzle], &Options, Option<&Checkpoint>) -> Result<(), Failure>;

#[derive(Clone, Copy)]
pub struct Run<'a> {
    flags: &'a RunFlags,
    runner: BatchRunner<'a>,
    pub global: &'a Global,
    pub console: &'a Console,
}

impl Run<'_> {
    /// Under `--cluster` only rank 0 gets to `lead`.
    pub fn on_threads_or_ranks(
        flags: &RunFlags,
        global: &Global,
        lead: impl FnOnce(Run<'_>) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        let (solver, console) =
            (&global.solver(&flags.search.tables.limits)?, &Console::new(global.quiet));
        if !flags.cluster {
            return lead(Run { flags, runner: BatchRunner::Threads(solver), global, console });
        }
        let setup = RankSetup {
            solver,
            console,
            catalogue: flags.search.options().ok().map(|options| options.catalogue),
            has_thread_count: !global.threads.is_empty(),
            verbose: flags.verbose,
        };
        setup.run(|runner| lead(Run { flags, runner, global, console }))
    }

    /// `prepare` gets the boards as they are read, and has them solved.
    pub fn report(
        self,
        mut batch: BoardBatch<'_>,
        has_checkpoint: bool,
        prepare: impl Fn(&[Puzzle], Solve<'_>) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        let Run { flags, runner, global, console } = self;
        batch.verbose = flags.verbose;
        batch.log_interval = flags.log.interval(has_checkpoint && !global.quiet);
        let mut report = SolveReport::new(flags);
        let exit = batch.run(global, flags.format, &mut report, |puzzles, control, deliver| {
            prepare(puzzles, &mut |puzzles, options, checkpoint| {
                let mut control = control.clone();
                if let Some(checkpoint) = checkpoint {
                    for missing in checkpoint.missing_safeguards() {
                        console.warn_once(format_args!("checkpoint: {missing}"));
                    }
                    control = control.saving_to(checkpoint);
                }
                Ok(runner.solve_batch(puzzles, options, &control, |_, outcome| deliver(outcome))?)
            })
        })?;
        if flags.summary {
            console.say(&report.summary);
        }
        Ok(exit)
    }
}

/// A file that holds no work yet is no news, unless it is a part.
pub fn say_what_resumes(console: &Console, path: &Path, boards: &[ProofStatus]) {
    if boards.iter().all(|status| status.expanded == 0 && status.part.is_none()) {
        return;
    }
    let finished = boards.iter().filter(|status| status.is_settled()).count();
    let count =
        (boards.len() > 1).then(|| format!("{finished} of {} boards are finished", boards.len()));
    let next = boards.iter().find(|status| !status.is_settled() || boards.len() == 1);
    let words = Vec::from_iter(count.into_iter().chain(next.map(results::proof_status)));
    console.note(format_args!(
        "Resuming {}: {}.",
        shown(&path.to_string_lossy()),
        words.join("; next: ")
    ));
}
