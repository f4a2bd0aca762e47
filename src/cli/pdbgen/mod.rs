//! `pdbgen`: builds and looks after pattern databases.

mod build;
mod inspect;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use super::common::{self, Global, Manual};

const EXAMPLES: &str = "Examples:
  pdbgen build 4x4                      the 7-8 tables
  pdbgen build 5x5 --catalogue full     the pool that hard boards choose from
  pdbgen build 5x5 --dry-run            only state the disk and memory
  pdbgen verify --deep                  recompute every stored table";

/// Build and look after Tilestar's pattern databases
#[derive(Debug, Parser)]
#[command(name = "pdbgen", version, after_help = EXAMPLES)]
struct PdbgenArgs {
    #[command(subcommand)]
    command: PdbgenCommand,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, Subcommand)]
enum PdbgenCommand {
    /// Build the tables of a catalogue
    #[command(after_help = EXAMPLES)]
    Build(build::BuildArgs),
    /// List the stored files
    List,
    /// Describe one file, with a table's distance counts
    Info {
        /// A path, or a name in the table folder
        file: PathBuf,
    },
    /// Check the stored files, and change nothing
    Verify {
        /// Also recompute the contents by another route
        #[arg(long)]
        deep: bool,
        /// The files to check [default: all in the table folder]
        files: Vec<PathBuf>,
    },
    /// Remove the files that Tilestar made, and no others
    Clean,
    #[command(flatten)]
    Manual(Manual),
}

/// Runs `pdbgen`.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let PdbgenArgs { command, global } = PdbgenArgs::parse_from(arguments);
    common::run(|| match command {
        PdbgenCommand::Build(build) => build.run(&global),
        PdbgenCommand::List => inspect::list(&global),
        PdbgenCommand::Info { file } => inspect::info(&global, file),
        PdbgenCommand::Verify { deep, files } => inspect::verify(&global, deep, files),
        PdbgenCommand::Clean => inspect::clean(&global),
        PdbgenCommand::Manual(manual) => manual.run(PdbgenArgs::command()),
    })
}
