//! The flags that `solve` and `resume` share.

use clap::Args;

use crate::cli::common::{Failure, LogFlags};
use crate::cli::tilestar::flags::SearchFlags;
use crate::cli::tilestar::output::Format;
use crate::{Algorithm, Length, Notation, Options, Weight};

#[derive(Args, Debug)]
pub struct RunFlags {
    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: Format,

    /// blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved)
    #[arg(long, default_value = "blank", help_heading = "Output")]
    pub notation: Notation,

    /// List every optimal solution
    #[arg(long, help_heading = "Output")]
    pub all: bool,

    /// Compare each result with the file's length column, or under --costs its cost column
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub check: bool,

    /// End with the batch's means and totals, on standard error
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub summary: bool,

    #[command(flatten)]
    pub search: SearchFlags,

    /// Run weighted A* or IDA*, whose answer is within W times the optimum
    #[arg(long, value_name = "W", help_heading = "Search", hide_short_help = true)]
    pub weight: Option<Weight>,

    /// Stop once no solution of N moves or fewer is left, or under --costs none that costs N or less
    #[arg(long, value_name = "N", help_heading = "Limits", hide_short_help = true)]
    pub max_bound: Option<u32>,

    #[command(flatten)]
    pub log: LogFlags,

    /// Share each hard board between the ranks of an MPI job
    #[arg(long, help_heading = "Search", hide_short_help = true)]
    pub cluster: bool,

    /// Note how the input was read, each completed iteration and each choice of partitions
    #[arg(short, long, help_heading = "Output", hide_short_help = true)]
    pub verbose: bool,
}

impl RunFlags {
    /// `saved` are those of the run that is resumed, or the default ones.
    pub fn options(&self, saved: Options) -> Result<Options, Failure> {
        let mut options = self.search.options_over(saved)?;
        (options.all, options.weight) = (self.all, self.weight.unwrap_or_default());
        options.max_bound = self.max_bound.map(Length);
        let is_blind = matches!(options.algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
        if self.weight.is_some() && is_blind {
            return Err(Failure::usage(
                "--weight needs a heuristic, so use --algorithm astar or ida",
            ));
        }
        if self.all && self.format == Format::Csv {
            return Err(Failure::usage(
                "CSV has no room for the lists of --all; use --format json",
            ));
        }
        Ok(options)
    }
}
