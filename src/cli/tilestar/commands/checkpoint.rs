//! `tilestar checkpoint`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{Args, Subcommand};

use crate::cli::common::{Exit, Failure, Global, LimitFlags, Session, counted, shown};
use crate::cli::tilestar::output::{Format, Output, OutputFlag};
use crate::cli::tilestar::results;
use crate::{Checkpoint, CheckpointError, ProofStatus, SolveError, TableError};

/// Job arrays seldom go further, and cutting so many takes minutes.
const MOST_PARTS: i64 = 10_000;

const EXAMPLES: &str = "Examples:
  tilestar checkpoint status run.checkpoint
  tilestar checkpoint split run.checkpoint --parts 64 -o parts
  tilestar checkpoint merge parts/*.part -o run.checkpoint";

#[derive(Debug, Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum CheckpointCommand {
    /// Say where a checkpoint or a part stands, also while it runs
    Status {
        /// A checkpoint, or a part of one
        file: PathBuf,

        #[command(flatten)]
        output: OutputFlag,

        #[command(flatten)]
        shown: StatusFlags,
    },
    /// Cut the open or the next iteration into parts that `resume` runs anywhere
    Split {
        /// The checkpoint, which stays as it is
        file: PathBuf,

        /// How many parts of about equal work
        #[arg(long, value_name = "N")]
        #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_PARTS).map(usize::from).try_map(NonZeroUsize::try_from))]
        parts: NonZeroUsize,

        /// The folder for 0.part, 1.part and so on
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,

        #[command(flatten)]
        limits: LimitFlags,
    },
    /// Put all parts of a split together into a checkpoint
    Merge {
        /// Every part, complete or not
        #[arg(required = true, value_name = "PART")]
        parts: Vec<PathBuf>,

        /// A new checkpoint, or one of the same board
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,

        #[command(flatten)]
        shown: StatusFlags,
    },
}

#[derive(Args, Debug)]
pub struct StatusFlags {
    /// What to print for each board
    #[arg(long, default_value = "text")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,
}

impl CheckpointCommand {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        match self {
            CheckpointCommand::Status { file, output, shown } => {
                let boards = ProofStatus::read(&file).map_err(blame_input)?;
                print(output.open(shown.format, "")?, &boards)
            }
            CheckpointCommand::Split { file, parts, output, limits } => {
                let (solver, session) = (global.solver(&limits)?, Session::start(global));
                let paths = match solver.split(&file, parts, &output, &session.control()) {
                    Err(SolveError::Checkpoint(error)) => return Err(blame_input(error)),
                    paths => paths?,
                };
                let first = ProofStatus::read(&paths[0])?.remove(0);
                let bound = first.iteration.map(|it| first.puzzle.cost_of_bound(it.bound));
                let (parts, folder) =
                    (counted(paths.len(), "part"), shown(&output.to_string_lossy()));
                let bound = bound.unwrap_or_default();
                session.console.note(format_args!("Cut bound {bound} into {parts} in {folder}."));
                Ok(Exit::Success)
            }
            CheckpointCommand::Merge { parts, output, shown } => {
                let status = Checkpoint::merge(&parts, &output).map_err(blame_input)?;
                print(Output::new(shown.format, ""), &[status])
            }
        }
    }
}

fn print(mut out: Output, boards: &[ProofStatus]) -> Result<Exit, Failure> {
    boards.iter().try_for_each(|status| results::status(&mut out, status))?;
    out.flush()?;
    Ok(Exit::Success)
}

/// Here the files are the input, so only one that is in use or cannot be written is no bad input.
fn blame_input(error: CheckpointError) -> Failure {
    match error {
        CheckpointError::File(TableError::Io { .. }) | CheckpointError::InUse { .. }
            if !error.is_missing_file() =>
        {
            error.into()
        }
        error => Failure::usage(error),
    }
}
