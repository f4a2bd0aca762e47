//! `tilestar resume`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::flags::RunFlags;
use super::run::{Run, say_what_resumes};
use crate::api::{BoardReply, Conventions, Problem};
use crate::cli::common::{Exit, Failure, Global, Session, shown};
use crate::cli::tilestar::batch::BoardBatch;
use crate::cli::tilestar::output::{Format, OutputFlag};
use crate::cli::tilestar::{input, results};
use crate::{Checkpoint, Part, ProofStatus, Puzzle};

const EXAMPLES: &str = "Examples:
  tilestar resume run.checkpoint --time-limit 12h
  tilestar resume parts/17.part --threads 8
  tilestar resume parts/17.part --check";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("check", |flag| flag.help("Search a complete part again from its start, change nothing, and compare the counts")))]
pub struct ResumeArgs {
    /// A checkpoint, or a part of one
    file: PathBuf,

    #[command(flatten)]
    output: OutputFlag,

    #[command(flatten)]
    run: RunFlags,
}

impl ResumeArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        drop(input::open(&self.file)?);
        match (Part::is_at(&self.file), self.run.cluster, self.run.check) {
            (true, false, _) => self.run_part(global),
            (true, true, _) => {
                Err(Failure::usage("a part runs on one machine, so leave out --cluster"))
            }
            (false, _, true) => {
                Err(Failure::usage("--check is for a part, and this is a checkpoint"))
            }
            (false, _, false) => Run::on_threads_or_ranks(&self.run, global, |run| self.lead(run)),
        }
    }

    fn lead(&self, run: Run<'_>) -> Result<Exit, Failure> {
        let checkpoint = Checkpoint::reopen(&self.file)?;
        let options = self.run.options(checkpoint.options()?)?;
        say_what_resumes(run.console, &self.file, &checkpoint.statuses());
        if !checkpoint.has_whole_run() {
            run.console.say(format_args!(
                "warning: {} does not list its run's boards, so they come in another order, and any that it had not reached are left out; the run's own command resumes them all",
                shown(&self.file.to_string_lossy())
            ));
        }
        let line = |puzzle: &Puzzle| {
            let reply = BoardReply::new(&Problem::from(puzzle.clone()));
            serde_json::to_string(&reply).expect("it is a plain struct")
        };
        let source = input::text_source(checkpoint.puzzles().iter().map(line).join("\n"));
        let mut batch = BoardBatch::reading(Conventions::default(), source, &self.output);
        batch.is_read_whole = true;
        run.report(batch, true, |puzzles, solve| solve(puzzles, &options, Some(&checkpoint)))
    }

    fn run_part(&self, global: &Global) -> Result<Exit, Failure> {
        if !matches!(self.run.format, Format::Text | Format::Json | Format::Csv) {
            return Err(Failure::usage(
                "a part has no solution of its own; use --format text or json",
            ));
        }
        let out = &mut self.output.open(self.run.format, "")?;
        let recorded = self.run.check.then(|| ProofStatus::read(&self.file)).transpose()?;
        if recorded.iter().flatten().any(|status| !is_complete(status)) {
            return Err(Failure::usage(
                "--check: the part is not complete, so it has no count yet",
            ));
        }
        let mut part =
            if self.run.check { Part::afresh(&self.file) } else { Part::open(&self.file) }?;
        let (solver, session) =
            (global.solver(&self.run.search.tables.limits)?, Session::start(global));
        session.console.log_every(self.run.log.interval(!global.quiet));
        say_what_resumes(&session.console, &self.file, &[part.status()]);
        solver.run_part(&mut part, &self.run.search.options()?, &session.control())?;
        session.console.clear();
        let status = part.status();
        results::status(out, &status)?;
        out.flush()?;
        if !is_complete(&status) {
            session.console.say("The part is not complete. Resume it to go on.");
            return Ok(session.exit(Exit::Failed));
        }
        recorded.iter().flatten().try_for_each(|recorded| compare(recorded, &status))?;
        Ok(Exit::Success)
    }
}

fn is_complete(status: &ProofStatus) -> bool {
    status.part.is_some_and(|part| part.is_complete)
}

/// A part stops at its first solution, so then its count is a matter of luck.
fn compare(recorded: &ProofStatus, again: &ProofStatus) -> Result<(), Failure> {
    let claim = |status: &ProofStatus| match status.part {
        Some(part) if part.has_solution => "a solution".to_owned(),
        _ => format!("no solution in {} expansions", status.expanded),
    };
    match [recorded, again].map(claim) {
        [recorded, again] if recorded == again => Ok(()),
        [recorded, again] => Err(Failure::Other(format!(
            "--check: the file says {recorded}, and the search found {again}"
        ))),
    }
}
