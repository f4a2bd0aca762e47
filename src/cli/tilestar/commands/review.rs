//! `tilestar grade` and `tilestar shorten`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use crate::api::{GradeReply, MistakeReply, Problem, ProblemReply, SolveReply, solving_notation};
use crate::cli::common::{Console, Exit, Failure, Global, counted};
use crate::cli::tilestar::flags::TableFlags;
use crate::cli::tilestar::input::{InputBoard, Origin};
use crate::cli::tilestar::moves::{MovesFlags, notation_advice};
use crate::cli::tilestar::output::{Format, Output};
use crate::cli::tilestar::printer::Printer;
use crate::cli::tilestar::report::Report;
use crate::cli::tilestar::results;
use crate::{
    Control, Grade, Move, Notation, Options, Outcome, Puzzle, SolveError, Solver, TimeLimit,
};

const GRADE_EXAMPLES: &str = "Examples:
  tilestar grade \"1 2 3/0 4 5/7 8 6\" RUDRD
  tilestar grade -f scramble.txt solution.txt --notation tile --metric mtm --format json
  tilestar grade -f class.csv --format csv -o marks.csv";
const SHORTEN_EXAMPLES: &str = "Examples:
  tilestar shorten \"1 2/0 3\" URDLURDLURD
  tilestar shorten -f scramble.txt solution.txt --time-limit 1m --format moves";

/// What both commands take.
#[derive(Args, Debug)]
struct SolutionFlags {
    #[command(flatten)]
    given: MovesFlags,

    /// For each board, such as 250ms, 2h or none [default: 10s]
    #[arg(long, value_name = "TIME", help_heading = "Limits")]
    time_limit: Option<TimeLimit>,

    #[command(flatten)]
    tables: TableFlags,
}

#[derive(Args, Debug)]
#[command(after_help = GRADE_EXAMPLES)]
pub struct GradeArgs {
    #[command(flatten)]
    solution: SolutionFlags,

    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Format,
}

#[derive(Args, Debug)]
#[command(after_help = SHORTEN_EXAMPLES)]
pub struct ShortenArgs {
    #[command(flatten)]
    solution: SolutionFlags,

    /// What to print for each board
    #[arg(long, default_value = "text", help_heading = "Output")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv, Format::Moves]))]
    format: Format,
}

/// Moves that solve their board, the notation that they were read in, and what was found about them.
pub struct Review<T> {
    moves: Vec<Move>,
    notation: Notation,
    finding: T,
}

impl SolutionFlags {
    fn read(
        &self,
        entry: &InputBoard,
        console: &Console,
    ) -> Result<(Vec<Move>, Notation), Failure> {
        let (puzzle, (text, named)) = (&entry.problem.puzzle, self.given.moves_of(entry)?);
        let notation = named.or_else(|| solving_notation(puzzle, text)).unwrap_or_default();
        let advised = |cause: String| cause + &notation_advice(puzzle, text);
        let moves = notation.read(puzzle.start(), text).map_err(|error| {
            let kind = if error.is_syntax() { Failure::Usage } else { Failure::NotASolution };
            kind(advised(error.to_string()))
        })?;
        if !puzzle.is_solved_by(&moves) {
            let goal = results::goal_and_rules(&entry.problem);
            let cause = format!("the moves do not solve the board for goal {goal}");
            return Err(Failure::NotASolution(advised(cause)));
        }
        // In a batch, each result names its notation.
        if notation != named.unwrap_or_default() && !self.given.has_records() {
            console.note(format_args!(
                "The moves solve the board with --notation {notation}, so that is used."
            ));
        }
        Ok((moves, notation))
    }

    fn review<T>(
        &self,
        global: &Global,
        format: Format,
        mut report: impl Report<Task = InputBoard, Finding = Review<T>>,
        search: impl Fn(&Solver, &Puzzle, &[Move], &Options, &Control<'_>) -> Result<T, SolveError>,
    ) -> Result<Exit, Failure> {
        let (batch, options) = (self.given.batch()?, self.tables.options_within(self.time_limit)?);
        let (solver, console) = (global.solver(&self.tables.limits)?, Console::new(global.quiet));
        batch.run(global, format, &mut report, |entries, control, deliver| {
            let review = |entry: &InputBoard| {
                let (moves, notation) = self.read(entry, &console)?;
                let finding = search(&solver, &entry.problem.puzzle, &moves, &options, control)?;
                Ok::<_, Failure>(Review { moves, notation, finding })
            };
            let _ended_early = entries.iter().map(review).try_for_each(deliver);
            Ok(())
        })
    }
}

/// Stands in for a board or a solution that cannot be graded.
#[derive(Serialize)]
struct NoGrade {
    #[serde(flatten)]
    problem: ProblemReply,
    error: String,
}

impl GradeArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        self.solution.review(global, self.format, &self, Solver::grade)
    }
}

impl Report for &GradeArgs {
    type Task = InputBoard;
    type Finding = Review<Grade>;

    fn task(entry: &InputBoard) -> InputBoard {
        entry.clone()
    }

    fn columns(&self) -> String {
        "id line size board goal colours metric notation length optimal_length optimal lower_bound \
         best_moves mistakes ungraded error"
            .into()
    }

    fn found(
        &mut self,
        Printer { out, .. }: &mut Printer<'_>,
        entry: &InputBoard,
        Review { moves, notation, finding: grade }: &Review<Grade>,
    ) -> io::Result<()> {
        let reply = GradeReply::new(&entry.problem, moves, grade, *notation);
        if out.format == Format::Csv {
            let mut fields = serde_json::to_value(&reply)?;
            fields["mistakes"] = reply.mistakes.len().into();
            return out.reply(&entry.origin, fields);
        } else if out.format == Format::Json {
            return out.reply(&entry.origin, reply);
        }
        results::title(out, entry)?;
        let proof = results::proof(entry, &grade.outcome);
        writeln!(out, "Length:   {}\nBest:     {} ({proof})", reply.length, reply.optimal_length)?;
        write_mistakes(out, &reply)?;
        results::conventions(out, entry, *notation)
    }

    fn failed(&mut self, _: &Origin, problem: Option<&Problem>, error: String) -> impl Serialize {
        NoGrade { problem: problem.map(ProblemReply::new).unwrap_or_default(), error }
    }
}

fn write_mistakes(out: &mut Output, grade: &GradeReply) -> io::Result<()> {
    let caveat = match grade.ungraded.0 as usize {
        0 => String::new(),
        moves => format!(" (there was no time to grade the first {})", counted(moves, "move")),
    };
    writeln!(out, "Mistakes: {}{caveat}", grade.mistakes.len())?;
    for MistakeReply { number, played, better, lost, .. } in &grade.mistakes {
        let advice = match better.as_str() {
            "" => "the board was already solved".to_owned(),
            better => format!("{better} is better"),
        };
        writeln!(out, "          move {number}: {played} lost {lost}; {advice}")?;
    }
    Ok(())
}

impl ShortenArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        self.solution.review(global, self.format, &self, Solver::shorten)
    }
}

impl Report for &ShortenArgs {
    type Task = InputBoard;
    type Finding = Review<Outcome>;

    fn task(entry: &InputBoard) -> InputBoard {
        entry.clone()
    }

    fn columns(&self) -> String {
        format!("{} error {}", results::COLUMNS, results::COST_COLUMNS)
    }

    fn found(
        &mut self,
        printer: &mut Printer<'_>,
        entry: &InputBoard,
        Review { moves, notation, finding: outcome }: &Review<Outcome>,
    ) -> io::Result<()> {
        results::outcome(&mut printer.out, entry, outcome, *notation, false)?;
        if self.format == Format::Text {
            writeln!(printer.out, "Given:    {}", entry.problem.puzzle.metric().length(moves))?;
        } else if self.format.is_bare() && !outcome.is_optimal() {
            printer.say(
                Exit::Success,
                format_args!("{}: {}", entry.origin, results::proof(entry, outcome)),
            )?;
        }
        Ok(())
    }

    fn failed(&mut self, _: &Origin, problem: Option<&Problem>, error: String) -> impl Serialize {
        SolveReply::failed(error, problem, self.solution.given.notation.unwrap_or_default(), false)
    }
}
