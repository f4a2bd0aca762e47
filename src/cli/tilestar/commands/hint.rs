//! `tilestar hint`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use crate::api::{HintReply, Problem, SolveReply};
use crate::cli::common::{Exit, Failure, Global};
use crate::cli::tilestar::batch::BatchFlags;
use crate::cli::tilestar::flags::SearchFlags;
use crate::cli::tilestar::input::{InputBoard, Origin};
use crate::cli::tilestar::output::{Format, Output};
use crate::cli::tilestar::printer::Printer;
use crate::cli::tilestar::report::Report;
use crate::cli::tilestar::results;
use crate::{Hint, Notation, Puzzle};

const EXAMPLES: &str = "Examples:
  tilestar hint \"1 2 3/0 4 6/7 5 8\"
  tilestar hint fe169b4c0a73d852 --time-limit 100ms --format json
  tilestar random 4x4 --count 1000 | tilestar hint --format csv";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct HintArgs {
    #[command(flatten)]
    batch: BatchFlags,

    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,

    /// blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved)
    #[arg(long, default_value = "blank", help_heading = "Output")]
    notation: Notation,

    #[command(flatten)]
    search: SearchFlags,
}

impl HintArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        self.advise(global).inspect_err(|failure| {
            if self.format == Format::Json {
                let reply = SolveReply::failed(failure.to_string(), None, self.notation, false);
                // The failure itself is reported next, on standard error.
                let _ = Output::new(Format::Json, "").reply(&Origin::default(), reply);
            }
        })
    }

    fn advise(&self, global: &Global) -> Result<Exit, Failure> {
        let (solver, options) =
            (global.solver(&self.search.tables.limits)?, self.search.options()?);
        self.batch.open(global)?.run(
            global,
            self.format,
            &mut &*self,
            |puzzles, control, deliver| {
                Ok(solver.hint_batch(puzzles, &options, control, |_, hint| deliver(hint))?)
            },
        )
    }
}

impl Report for &HintArgs {
    type Task = Puzzle;
    type Finding = Hint;

    fn task(entry: &InputBoard) -> Puzzle {
        entry.puzzle()
    }

    fn columns(&self) -> String {
        format!("{} first_moves complete error {}", results::COLUMNS, results::COST_COLUMNS)
    }

    fn found(
        &mut self,
        printer: &mut Printer<'_>,
        entry: &InputBoard,
        hint: &Hint,
    ) -> io::Result<()> {
        printer.raise(self.search.exit(&hint.outcome, hint.complete));
        let (out, outcome) = (&mut printer.out, &hint.outcome);
        let reply = HintReply::new(&entry.problem, hint, self.notation);
        if out.format.is_record() {
            return out.reply(&entry.origin, reply);
        }
        let (_, Some(distance)) = outcome.range() else {
            return results::outcome(out, entry, outcome, self.notation, false);
        };
        let label = outcome.costs.map_or("Distance:", |_| "Cost:    ");
        results::title(out, entry)?;
        writeln!(out, "{label} {distance} ({})", results::proof(entry, outcome))?;
        let caveat = match (outcome.is_optimal(), hint.complete) {
            (false, _) => " (starts the best solution found)",
            (true, false) => " (time ran out before the other moves were settled)",
            (true, true) if reply.first_moves.is_empty() => "nothing: the board is solved",
            (true, true) => "",
        };
        writeln!(out, "Play:     {}{caveat}", any_of(&reply.first_moves))?;
        results::conventions(out, entry, self.notation)?;
        results::effort(out, outcome)
    }

    fn failed(&mut self, _: &Origin, problem: Option<&Problem>, error: String) -> impl Serialize {
        SolveReply::failed(error, problem, self.notation, false)
    }
}

/// `U, L or D`, which cannot be taken for a sequence.
fn any_of(moves: &[String]) -> String {
    match moves {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => moves.concat(),
    }
}
