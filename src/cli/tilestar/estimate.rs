//! `tilestar estimate`.

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use indicatif::{HumanCount, HumanDuration};
use serde::Serialize;
use tilestar::api::{EstimateReply, Problem};
use tilestar::{
    Control, Estimates, Forecast, Length, Options, Puzzle, SolveError, Solver, TimeLimit,
};

use crate::common::{Exit, Failure, Global, RuleFlags};
use crate::flags::{BoardFlags, TableFlags};
use crate::input::InputBoard;
use crate::render;
use crate::sheet::Sheet;
use crate::stream::{Deliver, Question, StreamFlags};

const EXAMPLES: &str = "Examples:
  tilestar estimate \"8 6 7/2 5 4/3 0 1\"
  tilestar estimate -f boards.txt --catalogue 6-6-3 --format csv
  tilestar random 5x5 | tilestar estimate --effort";

const YEAR: f64 = 365.25 * 86_400.0;

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
// The values are no bounds under other rules, so these flags only lead to a refusal that says so.
#[command(mut_arg("metric", |flag| flag.hide(true)), mut_arg("colours", |flag| flag.hide(true)))]
pub struct EstimateArgs {
    #[command(flatten)]
    stream: StreamFlags,

    /// Search for a few seconds, and predict what the proof would cost on this machine
    #[arg(long, help_heading = "Search")]
    effort: bool,

    /// About how long --effort looks at each board [default: 4s]
    #[arg(long, value_name = "TIME", requires = "effort", help_heading = "Limits")]
    time_limit: Option<TimeLimit>,

    #[command(flatten)]
    boards: BoardFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    tables: TableFlags,
}

impl EstimateArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let (conventions, mut options) =
            (self.rules.apply(self.boards.conventions()?), self.tables.options()?);
        options.time_limit = self.time_limit.unwrap_or_default();
        let solver = global.solver(&self.tables.limits)?;
        self.stream.answer(
            &Values { solver, options, has_effort: self.effort },
            &conventions,
            global,
        )
    }
}

struct Values {
    solver: Solver,
    options: Options,
    has_effort: bool,
}

impl Question for Values {
    type Answer = (Estimates, Option<Forecast>);

    fn sheet(&self) -> Sheet {
        if self.has_effort { Sheet::EFFORT } else { Sheet::ESTIMATE }
    }

    fn ask(
        &self,
        puzzles: &[Puzzle],
        control: &Control<'_>,
        deliver: Deliver<'_, Self::Answer>,
    ) -> Result<(), SolveError> {
        let Values { solver, options, has_effort } = self;
        let answer = |puzzle: &Puzzle| {
            let estimates = solver.estimate(puzzle, options, control)?;
            let forecast = has_effort.then(|| solver.forecast(puzzle, options, control));
            Ok((estimates, forecast.transpose()?))
        };
        let _ended_early = puzzles.iter().map(answer).try_for_each(deliver);
        Ok(())
    }

    fn reply(&self, problem: &Problem, (estimates, forecast): &Self::Answer) -> impl Serialize {
        EstimateReply::new(problem, estimates, forecast.as_ref())
    }

    fn failed(&self, problem: Option<&Problem>, message: String) -> impl Serialize {
        EstimateReply::failed(message, problem, self.has_effort)
    }

    fn text(
        &self,
        out: &mut impl Write,
        entry: &InputBoard,
        (estimates, forecast): &Self::Answer,
    ) -> io::Result<()> {
        let Estimates { hamming, manhattan, linear_conflict, pdb, partitions, .. } = estimates;
        render::title(out, entry)?;
        writeln!(out, "Hamming:         {hamming}\nManhattan:       {manhattan}")?;
        writeln!(out, "Linear conflict: {linear_conflict}")?;
        if let Some(pdb) = pdb {
            writeln!(out, "Tables (pdb):    {pdb}")?;
        }
        if !partitions.is_empty() {
            let values: Vec<String> = partitions.iter().map(Length::to_string).collect();
            writeln!(out, "Partitions:      {}", values.join(" "))?;
        }
        if !entry.problem.puzzle.is_solvable() {
            return writeln!(
                out,
                "Goal:            {}, for which the board is unsolvable",
                entry.problem.goal
            );
        }
        writeln!(out, "Goal:            {}", entry.problem.goal)?;
        forecast.iter().try_for_each(|forecast| write_forecast(out, forecast))
    }

    fn exit(&self, problem: &Problem, _: &Self::Answer) -> Exit {
        if problem.puzzle.is_solvable() { Exit::Success } else { Exit::Unsolvable }
    }
}

fn write_forecast(out: &mut impl Write, forecast: &Forecast) -> io::Result<()> {
    let Forecast { lower_bound, length, expansions, seconds, .. } = *forecast;
    writeln!(out, "Lower bound:     {lower_bound}")?;
    let is_proved = length == Some(lower_bound);
    if let Some(length) = length {
        writeln!(
            out,
            "Length:          {length} ({})",
            if is_proved { "proved optimal" } else { "the best so far" }
        )?;
    }
    let Some((expansions, seconds)) = expansions.zip(seconds) else {
        return writeln!(out, "Effort:          too far beyond reach to predict");
    };
    let count = if expansions < 1e15 {
        HumanCount(expansions as u64).to_string()
    } else {
        format!("{expansions:.0e}")
    };
    let time = match seconds {
        ..10.0 => format!("{seconds:.2} s"),
        _ if seconds < 1e4 * YEAR => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        _ => format!("{:.0e} years", seconds / YEAR),
    };
    writeln!(out, "Effort:          about {count} expansions, and {time} on this machine")?;
    if !is_proved {
        writeln!(
            out,
            "The figure rests on the best length so far. If a shorter solution exists, the proof costs several times less."
        )?;
    }
    Ok(())
}
