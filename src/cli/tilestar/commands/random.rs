//! `tilestar random`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use crate::api::{self, BoardReply, RuleOptions, SolveRequest};
use crate::cli::common::{Console, Exit, Failure, Global, LimitFlags, Session};
use crate::cli::tilestar::output::{Format, Output, OutputFlag};
use crate::{Control, DistanceError, Event, Shape, Solver, TableStore};

const COLUMNS: &str = "size width height board goal colours metric solvable";

const EXAMPLES: &str = "Examples:
  tilestar random 4x4 --count 100 --seed 1 | tilestar solve --format length
  tilestar random 4x4 --distance 20 --count 10 --format csv";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("metric", |flag| flag.help("What --distance and --walk count: stm each tile that slides, mtm each slide of tiles in a line [default: stm]")))]
pub struct RandomArgs {
    /// The width and height, each from 2 to 100
    #[arg(value_name = "WxH")]
    size: Shape,

    /// The goal that the boards reach: last, first, snail or a board
    #[arg(long, value_name = "G", default_value = "last", allow_hyphen_values = true)]
    goal: String,

    #[command(flatten)]
    draws: DrawFlags,

    /// Boards whose optimal length is proved to be exactly N
    #[arg(long, value_name = "N", conflicts_with = "walk")]
    distance: Option<u32>,

    /// Boards after N random moves, none undoing the last
    #[arg(long, value_name = "N")]
    walk: Option<u32>,

    /// How long --distance may search for the next board [default: 10s]
    #[arg(long, value_name = "TIME", requires = "distance")]
    time_limit: Option<String>,

    /// What to print for each board
    #[arg(long, default_value = "text")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,

    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(Args, Debug)]
pub struct DrawFlags {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,

    /// The same seed gives the same output
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub output: OutputFlag,
}

/// A board, and its optimal length if that was asked for.
#[derive(Serialize)]
struct DrawnBoard {
    #[serde(flatten)]
    board: BoardReply,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
}

impl RandomArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        if self.distance.is_none() {
            let idle = Solver::without_threads(TableStore::in_memory());
            return self.print(&idle, &Control::new(), None).map(|()| Exit::Success);
        }
        let (solver, session) = (global.solver(&LimitFlags::default())?, Session::start(global));
        let console = &*session.console;
        // The searches are too many and too brief to show, but tables are news.
        let listener = |event: Event<'_>| {
            if !matches!(event, Event::Progress(_)) {
                console.show(&event);
            }
        };
        match self.print(&solver, &session.control().reporting_to(&listener), Some(console)) {
            Err(_) if session.cancel.is_cancelled() => Ok(Exit::Interrupted),
            printed => printed.map(|()| Exit::Success),
        }
    }

    /// Boards that a search on `console` finds may come slowly, so each is shown at once.
    fn print(
        &self,
        solver: &Solver,
        control: &Control<'_>,
        console: Option<&Console>,
    ) -> Result<(), Failure> {
        let mut request = SolveRequest::for_shape(self.size, self.goal.clone(), self.rules.clone());
        (request.seed, request.walk, request.distance) =
            (self.draws.seed, self.walk, self.distance);
        request.search.time_limit = self.time_limit.clone();
        let (solved, mut out) =
            (request.solved_problem()?, self.draws.output.open(self.format, COLUMNS)?);
        for (index, board) in
            api::random_boards(&request, solver, control)?.take(self.draws.count).enumerate()
        {
            let board = board.map_err(failure_of)?;
            if self.format.is_record() {
                let board = BoardReply::new(&solved.starting_at(board));
                out.record(&DrawnBoard { board, length: self.distance })?;
            } else {
                if index == 0 {
                    write_rules(&mut out, &BoardReply::new(&solved))?;
                }
                writeln!(out, "{board}")?;
            }
            if let Some(console) = console {
                console.clear();
                out.flush()?;
            }
        }
        Ok(out.flush()?)
    }
}

/// What differs from the usual puzzle, as the named values that the other commands read.
fn write_rules(out: &mut Output, board: &BoardReply) -> io::Result<()> {
    let goal = Some(&board.goal).filter(|&goal| goal != "last");
    let rules = [
        ("goal", goal),
        ("metric", board.metric.as_ref()),
        ("colours", board.colours.as_ref()),
        ("costs", board.costs.as_ref()),
    ];
    let stated = rules.into_iter().filter_map(|(name, value)| Some((name, value?)));
    stated.into_iter().try_for_each(|(name, value)| writeln!(out, "{name}: {value}"))
}

fn failure_of(error: DistanceError) -> Failure {
    match error {
        DistanceError::Solve(error) => error.into(),
        DistanceError::NoSuchBoard { .. } => Failure::Usage(format!("--distance: {error}")),
        _ => Failure::Other(format!(
            "{error}; try a smaller --distance, a longer --time-limit, or --walk"
        )),
    }
}
