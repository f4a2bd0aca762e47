//! The flags of both programs.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use clap::builder::TypedValueParser;

use super::console::to_stderr;
use super::failure::Failure;
use super::text::shown;
use crate::{ByteSize, Catalogue, Limits, Solver, TableStore};

const MOST_THREADS: i64 = 4096;

#[derive(Args, Debug)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS).map(usize::from).try_map(NonZeroUsize::try_from))]
    pub threads: Vec<NonZeroUsize>,

    /// Show no progress and no notes; warnings and errors still appear
    #[arg(short, long, global = true)]
    pub quiet: bool,

    /// Where tables are kept [default: $TILESTAR_PDB_DIR, else the user's cache directory]
    #[arg(long, global = true, value_name = "DIR")]
    pub pdb_dir: Option<PathBuf>,
}

impl Global {
    pub fn store(&self, flags: &LimitFlags) -> TableStore {
        let mut limits = Limits::default();
        limits.memory = flags.memory.unwrap_or(limits.memory);
        limits.disk = flags.disk.unwrap_or(limits.disk);
        self.pdb_dir.clone().map_or_else(TableStore::default, TableStore::new).with_limits(limits)
    }

    pub fn thread_count(&self) -> Result<Option<NonZeroUsize>, Failure> {
        match self.threads[..] {
            [_, _, ..] => {
                Err(Failure::usage("--threads takes one number, except in `tilestar bench`"))
            }
            _ => Ok(self.threads.first().copied()),
        }
    }

    pub fn solver(&self, flags: &LimitFlags) -> Result<Solver, Failure> {
        start_solver(self.store(flags), self.thread_count()?)
    }
}

/// Warns if it gets fewer threads than were asked for.
pub fn start_solver(store: TableStore, threads: Option<NonZeroUsize>) -> Result<Solver, Failure> {
    let solver = Solver::new(store, threads)?;
    if let Some(asked) = threads.filter(|asked| asked.get() > solver.threads()) {
        to_stderr(format_args!(
            "warning: {asked} threads are too many for this machine, so {} are used",
            solver.threads()
        ));
    }
    Ok(solver)
}

#[derive(Args, Debug, Default)]
pub struct LimitFlags {
    /// The most memory for tables or stored states, such as 8G [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", help_heading = "Limits")]
    memory: Option<ByteSize>,

    /// The most disk for the table folder [default: 20G]
    #[arg(long, value_name = "SIZE", help_heading = "Limits", hide_short_help = true)]
    disk: Option<ByteSize>,
}

/// A shipped catalogue by name, or else a file.
pub fn catalogue(name: Option<&str>) -> Result<Catalogue, Failure> {
    let Some(name) = name else { return Ok(Catalogue::default()) };
    if Catalogue::names().all(|shipped| shipped != name) {
        super::inputs::protect(name.as_ref());
    }
    Catalogue::open(name)
        .map_err(|error| Failure::Usage(format!("catalogue {}: {error}", shown(name))))
}
