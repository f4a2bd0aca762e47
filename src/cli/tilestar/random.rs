//! `tilestar random`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use serde::Serialize;
use tilestar::api::{BoardReply, Conventions};
use tilestar::{
    Board, Control, DistanceError, Event, Length, Options, Puzzle, RandomBoards, RandomWalks,
    Shape, TimeLimit,
};

use crate::common::{self, Console, Exit, Failure, Global, LimitFlags, RuleFlags};
use crate::flags::DataFormat;
use crate::render::json_line;
use crate::sheet::Sheet;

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
    time_limit: Option<TimeLimit>,

    /// What to print for each board
    #[arg(long, default_value = "text")]
    format: DataFormat,

    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Args, Debug)]
pub struct DrawFlags {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,

    /// The same seed gives the same output
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl DrawFlags {
    pub fn print(
        &self,
        items: impl Iterator<Item = impl std::fmt::Display>,
    ) -> Result<Exit, Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        items.take(self.count).try_for_each(|item| writeln!(out, "{item}"))?;
        out.flush()?;
        Ok(Exit::Success)
    }
}

/// A board, and its optimal length if that was asked for.
#[derive(Serialize)]
struct Drawn {
    #[serde(flatten)]
    board: BoardReply,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
}

impl RandomArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let conventions = &self.rules.apply(Conventions::for_shape(self.size, Some(&self.goal))?);
        let (goal, seed) = (conventions.goal_board(self.size)?, self.draws.seed);
        let solved = conventions.problem(goal.clone(), None)?.puzzle;
        let out = BufWriter::new(io::stdout());
        match (self.distance, self.walk) {
            (Some(moves), _) => {
                return self.at_distance(Length(moves), solved, conventions, global);
            }
            (_, Some(moves)) => {
                let walks = RandomWalks::new(goal, Length(moves), seed);
                self.print(out, conventions, walks.with_metric(solved.metric()))
            }
            _ => self.print(out, conventions, RandomBoards::new(goal, seed)),
        }?;
        Ok(Exit::Success)
    }

    fn at_distance(
        &self,
        distance: Length,
        goal: Puzzle,
        conventions: &Conventions,
        global: &Global,
    ) -> Result<Exit, Failure> {
        let solver = global.solver(&LimitFlags::default())?;
        let (console, cancel) = (Console::new(global.quiet), common::cancel_on_signal());
        // The searches are too many and too brief to show, but tables are news.
        let listener = |event: Event<'_>| {
            if !matches!(event, Event::Progress(_)) {
                console.show(&event);
            }
        };
        let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listener);
        let (mut options, mut failure) = (Options::default(), None);
        options.time_limit = self.time_limit.unwrap_or_default();
        let boards = solver.boards_at_distance(goal, distance, self.draws.seed, &options, &control);
        let boards = boards.map_while(|board| board.map_err(|error| failure = Some(error)).ok());
        // Boards may come slowly, so each is shown at once.
        self.print(io::stdout(), conventions, boards.inspect(|_| console.clear()))?;
        match failure {
            None => Ok(Exit::Success),
            Some(_) if cancel.is_cancelled() => Ok(Exit::Interrupted),
            Some(DistanceError::Solve(error)) => Err(error.into()),
            Some(error @ DistanceError::NoSuchBoard { .. }) => {
                Err(Failure::Usage(format!("--distance: {error}")))
            }
            Some(error) => {
                console.say(format_args!(
                    "error: {error}; try a smaller --distance, a longer --time-limit, or --walk"
                ));
                Ok(Exit::Failed)
            }
        }
    }

    fn print(
        &self,
        mut out: impl Write,
        conventions: &Conventions,
        boards: impl Iterator<Item = Board>,
    ) -> Result<(), Failure> {
        let sheet = if self.distance.is_some() { Sheet::AT_DISTANCE } else { Sheet::RANDOM };
        let drawn = |board: Board| {
            let problem = conventions.problem(board, None);
            problem.map(|problem| Drawn { board: BoardReply::new(&problem), length: self.distance })
        };
        for (index, board) in boards.take(self.draws.count).enumerate() {
            match self.format {
                DataFormat::Text => writeln!(out, "{board}")?,
                DataFormat::Json => json_line(&mut out, &drawn(board)?)?,
                DataFormat::Csv => {
                    if index == 0 {
                        sheet.header(&mut out)?;
                    }
                    sheet.row(&mut out, &drawn(board)?)?
                }
            }
        }
        Ok(out.flush()?)
    }
}
