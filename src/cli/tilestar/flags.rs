//! Flags that several commands share.

use clap::{Args, ValueEnum};
use tilestar::{
    Algorithm, Columns, Goal, Heuristic, Options, ReadOptions, Shape, Technique, TimeLimit,
};

use crate::common::{self, Failure, LimitFlags};

#[derive(Args, Debug)]
pub struct BoardFlags {
    /// The width and height, for a flat list that is not square
    #[arg(long, value_name = "WxH")]
    pub size: Option<Shape>,

    /// last (1 2 … 0), first (0 1 2 …), snail or a board [default: the file's own, else last]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    goal: Option<String>,

    /// What the columns of each line hold, from id, tiles, length, size, goal and skip
    #[arg(long, value_name = "id,tiles,length")]
    columns: Option<Columns>,

    /// How the blank is written, if it is unusual
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    blank: Option<String>,
}

/// How to read boards, and the goal that the user asked for.
#[derive(Clone)]
pub struct Reading {
    pub options: ReadOptions,
    pub goal: Option<Goal>,
    /// The goal is a flat list that fits several shapes, so it takes that of each board.
    pub goal_is_flat: bool,
}

impl BoardFlags {
    pub fn reading(&self) -> Result<Reading, Failure> {
        let mut options = ReadOptions::default();
        (options.size, options.columns, options.blank) =
            (self.size, self.columns.clone(), self.blank.clone());
        let goal = self.goal.as_deref().map(|goal| Goal::parse(goal, &options)).transpose();
        let goal = match (goal, self.goal.as_deref().and_then(|goal| flat_goal(goal, &options))) {
            (Err(_), goal @ Some(_)) => return Ok(Reading { options, goal, goal_is_flat: true }),
            (goal, _) => goal.map_err(|error| Failure::Usage(format!("--goal: {error}")))?,
        };
        // An oblong goal settles the shape of a flat list.
        if let Some(Goal::Board(board)) = &goal {
            options.size = options
                .size
                .or(Some(board.shape()).filter(|shape| shape.width() != shape.height()));
        }
        Ok(Reading { options, goal, goal_is_flat: false })
    }
}

/// The goal in any shape that its cells fill, if no size is given.
fn flat_goal(text: &str, options: &ReadOptions) -> Option<Goal> {
    let cells = text.split([' ', ',', ';', '\t']).filter(|cell| !cell.is_empty()).count();
    let mut shapes = (2..cells).filter_map(|width| Shape::new(width, cells / width).ok());
    let mut sized = options.clone();
    sized.size = options.size.or(shapes.find(|shape| shape.area() == cells));
    Goal::parse(text, &sized).ok()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum AlgorithmName {
    Auto,
    Ida,
    Astar,
    Bfs,
    Bidirectional,
}

impl From<AlgorithmName> for Algorithm {
    fn from(name: AlgorithmName) -> Algorithm {
        match name {
            AlgorithmName::Auto => Algorithm::Auto,
            AlgorithmName::Ida => Algorithm::Ida,
            AlgorithmName::Astar => Algorithm::AStar,
            AlgorithmName::Bfs => Algorithm::Bfs,
            AlgorithmName::Bidirectional => Algorithm::Bidirectional,
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum HeuristicName {
    Pdb,
    Manhattan,
    LinearConflict,
}

#[derive(Args, Debug)]
pub struct TableFlags {
    /// default, full, 7-8, 6-6-3, multi, 6-6-6-6, or a catalogue file
    #[arg(long, value_name = "NAME|FILE")]
    catalogue: Option<String>,

    #[arg(long, value_name = "NAME,…", value_delimiter = ',', help = disable_help())]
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
    #[arg(long)]
    pub algorithm: Option<AlgorithmName>,

    /// [default: pdb up to 25 cells, else linear-conflict]
    #[arg(long)]
    heuristic: Option<HeuristicName>,

    /// For each board, such as 250ms, 10s, 2h or none [default: none up to 20 cells and on 5x5,
    /// 6x4 and 4x6, else 10s]
    #[arg(long, value_name = "TIME")]
    time_limit: Option<TimeLimit>,

    /// Exit with code 3 if an answer is not proved optimal
    #[arg(long)]
    pub require_optimal: bool,

    #[command(flatten)]
    pub tables: TableFlags,
}

impl SearchFlags {
    pub fn options(&self) -> Result<Options, Failure> {
        let mut options = self.tables.options()?;
        options.algorithm = self.algorithm.map(Algorithm::from).unwrap_or_default();
        options.heuristic = self.heuristic.map(|name| match name {
            HeuristicName::Pdb => Heuristic::Pdb,
            HeuristicName::Manhattan => Heuristic::Manhattan,
            HeuristicName::LinearConflict => Heuristic::LinearConflict,
        });
        options.time_limit = self.time_limit.unwrap_or_default();
        Ok(options)
    }
}
