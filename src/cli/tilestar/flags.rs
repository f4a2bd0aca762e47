//! The flags for a search that only the command line has.

use clap::Args;
use itertools::Itertools;

use crate::api::SearchOptions;
use crate::cli::common::{self, Exit, Failure, LimitFlags};
use crate::{Answer, Options, Outcome, Technique, TimeLimit};

#[derive(Args, Debug)]
pub struct TableFlags {
    /// default, full, 7-8, 6-6-3, multi, 6-6-6-6, or a catalogue file
    #[arg(long, value_name = "NAME|FILE", help_heading = "Search", hide_short_help = true)]
    catalogue: Option<String>,

    #[arg(long, value_name = "NAME,…", value_delimiter = ',', help = disable_help(), help_heading = "Search", hide_short_help = true)]
    disable: Vec<Technique>,

    #[command(flatten)]
    pub limits: LimitFlags,
}

fn disable_help() -> String {
    let names = Technique::ALL.iter().format(", ");
    format!("Switch techniques off, for experiments. The names are unstable: {names}")
}

impl TableFlags {
    /// For a command whose only other option is its own `--time-limit`.
    pub fn options_within(&self, time_limit: Option<TimeLimit>) -> Result<Options, Failure> {
        self.added_to(Options { time_limit: time_limit.unwrap_or_default(), ..Options::default() })
    }

    fn added_to(&self, mut options: Options) -> Result<Options, Failure> {
        options.catalogue = common::catalogue(self.catalogue.as_deref())?;
        options.disabled = self.disable.clone();
        Ok(options)
    }
}

#[derive(Args, Debug)]
pub struct SearchFlags {
    #[command(flatten)]
    pub shared: SearchOptions,

    /// Exit with code 3 if an answer is not proved optimal
    #[arg(long, help_heading = "Limits", hide_short_help = true)]
    require_optimal: bool,

    #[command(flatten)]
    pub tables: TableFlags,
}

impl SearchFlags {
    pub fn options(&self) -> Result<Options, Failure> {
        self.tables.added_to(self.shared.read()?)
    }

    /// The options of an earlier run, but for those that flags give.
    pub fn options_over(&self, saved: Options) -> Result<Options, Failure> {
        let mut options = self.options()?;
        if self.shared.algorithm.is_none() {
            options.algorithm = saved.algorithm;
        }
        if self.tables.catalogue.is_none() {
            options.catalogue = saved.catalogue;
        }
        options.heuristic = options.heuristic.or(saved.heuristic);
        options.disabled.extend(saved.disabled);
        Ok(options)
    }

    /// The exit code that one board calls for.
    pub fn exit(&self, outcome: &Outcome, is_proved: bool) -> Exit {
        match outcome.answer {
            Answer::Unsolvable => Exit::Unsolvable,
            _ if outcome.moves().is_none() || (self.require_optimal && !is_proved) => Exit::Failed,
            _ => Exit::Success,
        }
    }
}
