//! `tilestar estimate`.

mod summary;

use std::io::{self, Write};

use clap::Args;
use indicatif::HumanCount;
use itertools::Itertools;
use serde::Serialize;

use self::summary::EstimateSummary;
use crate::api::{EstimateReply, Evaluation, Problem};
use crate::cli::common::{Console, Exit, Failure, Global};
use crate::cli::tilestar::batch::BatchFlags;
use crate::cli::tilestar::flags::TableFlags;
use crate::cli::tilestar::input::{InputBoard, Origin};
use crate::cli::tilestar::output::Format;
use crate::cli::tilestar::printer::Printer;
use crate::cli::tilestar::report::Report;
use crate::cli::tilestar::results;
use crate::{CostBounds, CostEstimates, Estimates, Forecast, Heuristic, Length, Puzzle, TimeLimit};

const COLUMNS: &str = "id line size board goal solvable hamming manhattan linear_conflict pdb partitions colours metric";
const EFFORT_COLUMNS: &str = "lower_bound length optimal predicted_expansions predicted_seconds";

const EXAMPLES: &str = "Examples:
  tilestar estimate \"8 6 7/2 5 4/3 0 1\"
  tilestar estimate -f boards.txt --catalogue 6-6-3 --format csv
  tilestar random 5x5 | tilestar estimate --effort";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct EstimateArgs {
    #[command(flatten)]
    batch: BatchFlags,

    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,

    /// End with each value's mean, least and greatest, on standard error
    #[arg(long, help_heading = "Output")]
    summary: bool,

    /// A heuristic whose value is wanted even if its table is large: walking
    #[arg(long, value_name = "NAME", help_heading = "Search")]
    heuristic: Option<Heuristic>,

    /// Search for a few seconds, and predict what the proof would cost on this machine
    #[arg(long, help_heading = "Search")]
    effort: bool,

    /// The most time that --effort takes for each board [default: 5s, once the usual tables are built]
    #[arg(long, value_name = "TIME", requires = "effort", help_heading = "Limits")]
    time_limit: Option<TimeLimit>,

    /// Predict the cost of ruling out N moves or fewer, in place of the whole proof
    #[arg(long, value_name = "N", requires = "effort", help_heading = "Limits")]
    max_bound: Option<u32>,

    #[command(flatten)]
    tables: TableFlags,
}

impl EstimateArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let mut options = self.tables.options_within(self.time_limit)?;
        (options.heuristic, options.max_bound) = (self.heuristic, self.max_bound.map(Length));
        let solver = global.solver(&self.tables.limits)?;
        let report = &mut EstimateReport { has_effort: self.effort, ..EstimateReport::default() };
        let exit = self.batch.open(global)?.run(
            global,
            self.format,
            report,
            |puzzles, control, deliver| {
                let evaluate = |it| Evaluation::of(it, self.effort, &options, &solver, control);
                let _ended_early = puzzles.iter().map(evaluate).try_for_each(deliver);
                Ok(())
            },
        )?;
        if self.summary {
            Console::new(global.quiet).say(&report.summary);
        }
        Ok(exit)
    }
}

#[derive(Default)]
struct EstimateReport {
    has_effort: bool,
    summary: EstimateSummary,
}

impl Report for EstimateReport {
    type Task = Puzzle;
    type Finding = Evaluation;

    fn task(entry: &InputBoard) -> Puzzle {
        entry.puzzle()
    }

    fn columns(&self) -> String {
        let effort = if self.has_effort { EFFORT_COLUMNS } else { "" };
        format!("{COLUMNS} {effort} error {}", results::COST_COLUMNS)
    }

    fn found(
        &mut self,
        printer: &mut Printer<'_>,
        entry: &InputBoard,
        evaluation: &Evaluation,
    ) -> io::Result<()> {
        let is_solvable = entry.problem.puzzle.is_solvable();
        printer.raise(if is_solvable { Exit::Success } else { Exit::Unsolvable });
        self.summary.add(is_solvable, evaluation);
        let out = &mut printer.out;
        if out.format.is_record() {
            return out.reply(&entry.origin, EstimateReply::new(&entry.problem, evaluation));
        }
        results::title(out, entry)?;
        evaluation.estimates.iter().try_for_each(|estimates| write_values(out, estimates))?;
        if let Some(CostEstimates { manhattan, pdb }) = evaluation.cost_estimates {
            writeln!(out, "Manhattan:       {manhattan}")?;
            pdb.iter().try_for_each(|pdb| writeln!(out, "Tables (pdb):    {pdb}"))?;
        }
        let goal = results::goal_and_rules(&entry.problem);
        if !is_solvable {
            return writeln!(out, "Goal:            {goal}, for which the board is unsolvable");
        }
        writeln!(out, "Goal:            {goal}")?;
        evaluation
            .forecast
            .iter()
            .try_for_each(|forecast| write_forecast(out, forecast, printer.is_cut_short))
    }

    fn failed(
        &mut self,
        origin: &Origin,
        problem: Option<&Problem>,
        error: String,
    ) -> impl Serialize {
        self.summary.failed += usize::from(origin.line.is_some());
        EstimateReply::failed(error, problem, self.has_effort)
    }
}

fn write_values(out: &mut impl Write, estimates: &Estimates) -> io::Result<()> {
    let Estimates { hamming, manhattan, linear_conflict, walking, pdb, partitions, .. } = estimates;
    writeln!(out, "Hamming:         {hamming}\nManhattan:       {manhattan}")?;
    writeln!(out, "Linear conflict: {linear_conflict}")?;
    if let Some(walking) = walking {
        writeln!(out, "Walking:         {walking}")?;
    }
    if let Some(pdb) = pdb {
        writeln!(out, "Tables (pdb):    {pdb}")?;
    }
    if !partitions.is_empty() {
        writeln!(out, "Partitions:      {}", partitions.iter().format(" "))?;
    }
    Ok(())
}

fn write_forecast(out: &mut impl Write, forecast: &Forecast, is_cut_short: bool) -> io::Result<()> {
    let Forecast { lower_bound, length, costs, expansions, seconds, .. } = *forecast;
    let (lower_bound, best) = CostBounds::or_moves(costs, lower_bound, length);
    writeln!(out, "Lower bound:     {lower_bound}")?;
    let is_proved = forecast.is_optimal();
    if let Some(best) = best {
        let proof = if is_proved { "proved optimal" } else { "the best so far" };
        writeln!(out, "{:<17}{best} ({proof})", costs.map_or("Length:", |_| "Cost:"))?;
    }
    let Some((expansions, seconds)) = expansions.zip(seconds) else {
        let cause = if is_cut_short {
            "the look was interrupted"
        } else {
            "too far beyond reach to predict"
        };
        return writeln!(out, "Effort:          {cause}");
    };
    let [fewest, _, most] = forecast.range(expansions).map(|count| match count {
        ..1e15 => HumanCount(count as u64).to_string(),
        _ => format!("{count:.1e}"),
    });
    let [shortest, _, longest] = forecast.range(seconds).map(results::long_time);
    writeln!(
        out,
        "Effort:          {fewest} to {most} expansions, and {shortest} to {longest} on this machine"
    )?;
    if forecast.gain_of_full > 1.2 {
        let gain = forecast.range(forecast.gain_of_full)[1];
        writeln!(
            out,
            "That allows for the tables that the solve would build. With those of `pdbgen build --catalogue full` it would be about {gain} times cheaper."
        )?;
    }
    if !is_proved {
        writeln!(
            out,
            "The range rests on the best length so far. If a shorter solution exists, the proof costs several times less."
        )?;
    }
    Ok(())
}
