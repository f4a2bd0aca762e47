//! Flags that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tilestar::api::{Conventions, Named};
use tilestar::{Algorithm, Columns, Heuristic, Options, ReadOptions, Shape, Technique, TimeLimit};

use crate::common::{self, Failure, LimitFlags};

#[derive(Args, Debug)]
pub struct BoardFlags {
    /// The width and height, for a flat list that is not square
    #[arg(long, value_name = "WxH", help_heading = "Input")]
    pub size: Option<Shape>,

    /// last (1 2 … 0), first (0 1 2 …), snail or a board [default: the file's own, else last]
    #[arg(long, value_name = "G", allow_hyphen_values = true, help_heading = "Input")]
    goal: Option<String>,

    /// What the columns of each line hold, from id, tiles, length, size, goal and skip
    #[arg(long, value_name = "id,tiles,length", help_heading = "Input", hide_short_help = true)]
    columns: Option<Columns>,

    /// How the blank is written, if it is unusual
    #[arg(
        long,
        value_name = "SYMBOL",
        allow_hyphen_values = true,
        help_heading = "Input",
        hide_short_help = true
    )]
    blank: Option<String>,
}

impl BoardFlags {
    /// The shape of a goal that is written out.
    pub fn goal_shape(&self) -> Option<Shape> {
        self.goal.as_deref()?.parse::<tilestar::Board>().ok().map(|goal| goal.shape())
    }

    pub fn conventions(&self) -> Result<Conventions, Failure> {
        let mut reading = ReadOptions::default();
        (reading.size, reading.columns, reading.blank) =
            (self.size, self.columns.clone(), self.blank.clone());
        Ok(Conventions::new(reading, self.goal.as_deref())?)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum DataFormat {
    Text,
    Json,
    Csv,
}

/// Takes one of the names, and lists them in the help and the completions.
fn by_name<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES.iter().map(|&(name, _)| name))
        .try_map(|name| T::named(&name).ok_or("unknown name"))
}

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
    let names: Vec<String> = Technique::ALL.iter().map(Technique::to_string).collect();
    format!("Switch techniques off, for experiments. The names are unstable: {}", names.join(", "))
}

impl TableFlags {
    pub fn options(&self) -> Result<Options, Failure> {
        let mut options = Options::default();
        options.catalogue = common::catalogue(self.catalogue.as_deref())?;
        options.disabled = self.disable.clone();
        Ok(options)
    }
}

#[derive(Args, Debug)]
pub struct SearchFlags {
    /// The search to run; each is optimal [default: auto]
    #[arg(long, value_parser = by_name::<Algorithm>(), help_heading = "Search")]
    pub algorithm: Option<Algorithm>,

    /// The lower bound to search with [default: pdb up to 25 cells, else linear-conflict]
    #[arg(long, value_parser = by_name::<Heuristic>(), help_heading = "Search", hide_short_help = true)]
    heuristic: Option<Heuristic>,

    /// For each board, such as 250ms, 10s, 2h or none [default: none up to 20 cells and on 5x5,
    /// 6x4 and 4x6, else 10s]
    #[arg(long, value_name = "TIME", help_heading = "Limits")]
    time_limit: Option<TimeLimit>,

    /// Exit with code 3 if an answer is not proved optimal
    #[arg(long, help_heading = "Limits", hide_short_help = true)]
    pub require_optimal: bool,

    #[command(flatten)]
    pub tables: TableFlags,
}

impl SearchFlags {
    pub fn options(&self) -> Result<Options, Failure> {
        let mut options = self.tables.options()?;
        options.algorithm = self.algorithm.unwrap_or_default();
        options.heuristic = self.heuristic;
        options.time_limit = self.time_limit.unwrap_or_default();
        Ok(options)
    }
}
