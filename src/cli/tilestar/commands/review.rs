//! `tilestar grade` and `tilestar shorten`.

use std::io::{self, Write};

use clap::Args;
use tilestar::api::{GradeReply, MistakeReply};
use tilestar::{Control, Move, Notation, Options, Puzzle, SolveError, Solver, TimeLimit};

use crate::common::{Console, Exit, Failure, Global, Session, counted};
use crate::flags::TableFlags;
use crate::input::InputBoard;
use crate::moves::{MovesFlags, NO_MOVES, notation_advice};
use crate::output::{Format, Output};
use crate::results;

const GRADE_EXAMPLES: &str = "Examples:
  tilestar grade \"1 2 3/0 4 5/7 8 6\" RUDRD
  tilestar grade -f scramble.txt solution.txt --notation tile --metric mtm --format json";
const SHORTEN_EXAMPLES: &str = "Examples:
  tilestar shorten \"1 2/0 3\" URDLURDLURD
  tilestar shorten -f scramble.txt solution.txt --time-limit 1m --format moves";

/// What both commands take.
#[derive(Args, Debug)]
struct SolutionFlags {
    #[command(flatten)]
    given: MovesFlags,

    /// For all of the work, such as 250ms, 2h or none [default: 10s]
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

    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json]))]
    format: Format,
}

#[derive(Args, Debug)]
#[command(after_help = SHORTEN_EXAMPLES)]
pub struct ShortenArgs {
    #[command(flatten)]
    solution: SolutionFlags,

    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    #[arg(value_parser = Format::among(&[Format::Text, Format::Json, Format::Moves]))]
    format: Format,
}

/// Moves that solve their board, and the notation that they were read in.
struct GivenSolution {
    entry: InputBoard,
    moves: Vec<Move>,
    notation: Notation,
}

impl SolutionFlags {
    fn read(&self, console: &Console) -> Result<GivenSolution, Failure> {
        let (entry, text) = self.given.read()?;
        let (puzzle, text) = (&entry.problem.puzzle, text.ok_or(Failure::usage(NO_MOVES))?);
        let advised = |cause: String| cause + &notation_advice(puzzle, &text);
        let (moves, notation) = self.given.parse(puzzle, &text).map_err(|error| {
            let kind = if error.is_syntax() { Failure::Usage } else { Failure::NotASolution };
            kind(advised(error.to_string()))
        })?;
        if !puzzle.is_solved_by(&moves) {
            let goal = results::goal_and_rules(&entry.problem);
            let cause = format!("the moves do not solve the board for goal {goal}");
            return Err(Failure::NotASolution(advised(cause)));
        }
        if notation != self.given.notation.unwrap_or_default() {
            console.note(format_args!(
                "The moves solve the board with --notation {notation}, so that is used."
            ));
        }
        Ok(GivenSolution { entry, moves, notation })
    }

    fn search<T>(
        &self,
        global: &Global,
        search: impl Fn(&Solver, &Puzzle, &[Move], &Options, &Control<'_>) -> Result<T, SolveError>,
    ) -> Result<(GivenSolution, T, Session), Failure> {
        let given = self.read(&Console::new(global.quiet))?;
        let options = self.tables.options_within(self.time_limit)?;
        let (solver, session) = (global.solver(&self.tables.limits)?, Session::start(global));
        let puzzle = &given.entry.problem.puzzle;
        let found = search(&solver, puzzle, &given.moves, &options, &session.control())?;
        session.console.clear();
        Ok((given, found, session))
    }
}

impl GradeArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        let (given, grade, session) = self.solution.search(global, Solver::grade)?;
        let (GivenSolution { entry, moves, notation }, out) =
            (given, &mut Output::new(self.format, ""));
        let reply = GradeReply::new(&entry.problem, &moves, &grade, notation);
        if self.format.is_record() {
            out.reply(&entry.origin, reply)?;
        } else {
            let proof = results::proof(&entry, &grade.outcome);
            writeln!(
                out,
                "Length:   {}\nBest:     {} ({proof})",
                reply.length, reply.optimal_length
            )?;
            write_mistakes(out, &reply)?;
            results::conventions(out, &entry, notation)?;
        }
        out.flush()?;
        Ok(session.exit(Exit::Success))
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
        let (given, outcome, session) = self.solution.search(global, Solver::shorten)?;
        let (GivenSolution { entry, moves, notation }, out) =
            (given, &mut Output::new(self.format, ""));
        if self.format == Format::Text {
            writeln!(out, "Given:    {}", entry.problem.puzzle.metric().length(&moves))?;
        } else if self.format.is_bare() && !outcome.is_optimal() {
            session.console.say(results::proof(&entry, &outcome));
        }
        results::outcome(out, &entry, &outcome, notation, false)?;
        out.flush()?;
        Ok(session.exit(Exit::Success))
    }
}
