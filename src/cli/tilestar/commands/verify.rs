//! `tilestar verify`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use crate::api::{Problem, Verdict, VerifyReply, solving_notation};
use crate::cli::common::{Exit, Failure, Global, counted};
use crate::cli::tilestar::input::{InputBoard, Origin};
use crate::cli::tilestar::moves::{MovesFlags, NOTATION_HELP, notation_advice};
use crate::cli::tilestar::output::Format;
use crate::cli::tilestar::printer::Printer;
use crate::cli::tilestar::report::Report;
use crate::cli::tilestar::results::{drawn, goal_and_rules};
use crate::{Length, Notation};

const EXAMPLES: &str = "Examples:
  tilestar verify \"1 2 3/4 5 6/0 7 8\" RR
  tilestar verify \"1 2 3/4 5 6/0 7 8\" L2 --notation tile
  tilestar solve -f boards.txt --format json | tilestar verify -f -";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("notation", |flag| flag.help(NOTATION_HELP)))]
#[command(
    override_usage = "tilestar verify [OPTIONS] <BOARD> <MOVES>\n       tilestar verify [OPTIONS] -f <FILE>"
)]
pub struct VerifyArgs {
    #[command(flatten)]
    given: MovesFlags,

    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,
}

impl VerifyArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        self.given.batch()?.run(global, self.format, &mut &self, |entries, _, deliver| {
            let _ended_early = entries.iter().map(|it| self.replay(it)).try_for_each(deliver);
            Ok(())
        })
    }

    fn replay(&self, entry: &InputBoard) -> Result<(Verdict, Notation), Failure> {
        let (puzzle, (text, notation)) = (&entry.problem.puzzle, self.given.moves_of(entry)?);
        let notation = notation.unwrap_or_default();
        match Verdict::on(puzzle, text, notation) {
            Ok(verdict) => Ok((verdict, notation)),
            Err(error) => Err(Failure::Usage(format!("{error}{}", notation_advice(puzzle, text)))),
        }
    }
}

impl Report for &VerifyArgs {
    type Task = InputBoard;
    type Finding = (Verdict, Notation);

    fn task(entry: &InputBoard) -> InputBoard {
        entry.clone()
    }

    fn columns(&self) -> String {
        "id line size board goal colours metric notation solved length error .. costs cost".into()
    }

    fn found(
        &mut self,
        printer: &mut Printer<'_>,
        entry: &InputBoard,
        (verdict, notation): &(Verdict, Notation),
    ) -> io::Result<()> {
        if !matches!(verdict, Verdict::Solved { .. }) {
            printer.raise(Exit::Unsolvable);
        }
        let out = &mut printer.out;
        if out.format.is_record() {
            return out.reply(&entry.origin, VerifyReply::new(&entry.problem, verdict, *notation));
        }
        if self.given.has_records() {
            write!(out, "{}: ", entry.origin)?;
        }
        in_words(out, entry, verdict)
    }

    fn failed(&mut self, _: &Origin, problem: Option<&Problem>, error: String) -> impl Serialize {
        VerifyReply::failed(error, problem)
    }
}

fn in_words(out: &mut impl Write, entry: &InputBoard, verdict: &Verdict) -> io::Result<()> {
    let (puzzle, goal) = (&entry.problem.puzzle, goal_and_rules(&entry.problem));
    let played = |length: &Length| counted(length.0 as usize, "move");
    match verdict {
        Verdict::Solved { length, cost } => {
            let cost = cost.map(|cost| format!(" at a cost of {cost}")).unwrap_or_default();
            return writeln!(out, "Solved in {}{cost}, for goal {goal}", played(length));
        }
        Verdict::Short { length, end, misplaced } => {
            let (played, end) = (played(length), drawn(end));
            write!(
                out,
                "Not solved: after {played}, {misplaced} cells differ from goal {goal}:\n{end}"
            )?
        }
        Verdict::Illegal(error) => writeln!(out, "Not solved: {error}")?,
    }
    match entry.moves.as_ref().and_then(|text| solving_notation(puzzle, text)) {
        Some(notation) => writeln!(out, "The moves do solve it with --notation {notation}"),
        None if puzzle.is_solvable() => Ok(()),
        None => writeln!(out, "The board is unsolvable for this goal; see --goal"),
    }
}
