//! `tilestar grade` and `tilestar shorten`.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use tilestar::api::GradeReply;
use tilestar::{Control, Event, Move, Notation, Options, Puzzle, SolveError, Solver, TimeLimit};

use crate::common::{self, Console, Exit, Failure, Global, counted};
use crate::flags::{TableFlags, TextOrJson};
use crate::input::InputBoard;
use crate::moves::{MovesFlags, NO_MOVES, solving_notation};
use crate::render::{self, Format, Renderer, WithOrigin};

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

/// A solution that has been read, and what a search made of it.
struct Reviewed<T> {
    entry: InputBoard,
    moves: Vec<Move>,
    notation: Notation,
    found: T,
}

type Search<T> = fn(&Solver, &Puzzle, &[Move], &Options, &Control<'_>) -> Result<T, SolveError>;

impl SolutionFlags {
    fn review<T>(
        &self,
        global: &Global,
        search: Search<T>,
        print: impl FnOnce(Reviewed<T>, &Console) -> io::Result<()>,
    ) -> Result<Exit, Failure> {
        let (entry, text) = self.given.read()?;
        let text = text.ok_or(Failure::Usage(NO_MOVES.into()))?;
        let (puzzle, console) = (&entry.problem.puzzle, Console::new(global.quiet));
        let (moves, notation) = match self.given.parse(puzzle, &text) {
            Ok((moves, notation)) if puzzle.is_solved_by(&moves) => (moves, notation),
            parsed => {
                let advice =
                    solving_notation(puzzle, &text).map(|it| format!("; try --notation {it}"));
                let error = parsed.err();
                let cause = error.as_ref().map_or_else(
                    || {
                        format!(
                            "the moves do not solve the board for goal {}",
                            render::goal_and_rules(&entry.problem)
                        )
                    },
                    ToString::to_string,
                );
                console.say(format_args!("error: {cause}{}", advice.unwrap_or_default()));
                return Ok(if error.is_some_and(|it| it.is_syntax()) {
                    Exit::BadInput
                } else {
                    Exit::Unsolvable
                });
            }
        };
        if notation != self.given.notation.unwrap_or_default() {
            console.note(format_args!(
                "The moves solve the board with --notation {notation}, so that is used."
            ));
        }
        let (mut options, cancel) = (self.tables.options()?, common::cancel_on_signal());
        options.time_limit = self.time_limit.unwrap_or_default();
        let listener = |event: Event<'_>| console.show(&event);
        let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listener);
        let found =
            search(&global.solver(&self.tables.limits)?, puzzle, &moves, &options, &control)?;
        console.clear();
        print(Reviewed { entry, moves, notation, found }, &console)?;
        Ok(if cancel.is_cancelled() { Exit::Interrupted } else { Exit::Success })
    }
}

#[derive(Args, Debug)]
#[command(after_help = GRADE_EXAMPLES)]
pub struct GradeArgs {
    #[command(flatten)]
    solution: SolutionFlags,

    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: TextOrJson,
}

impl GradeArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        self.solution.review(
            global,
            Solver::grade,
            |Reviewed { entry, moves, notation, found }, _| {
                let (reply, out) =
                    (GradeReply::new(&entry.problem, &moves, &found, notation), &mut io::stdout());
                if self.format == TextOrJson::Json {
                    return render::json_line(out, &WithOrigin { origin: &entry.origin, reply });
                }
                let proof = render::shortfall(&entry, &found.outcome);
                writeln!(out, "Length:   {}", reply.length)?;
                writeln!(
                    out,
                    "Best:     {} ({})",
                    reply.optimal_length,
                    proof.as_deref().unwrap_or("proved optimal")
                )?;
                write_mistakes(out, &reply)?;
                Renderer { format: Format::Text, notation, all: false }.conventions(out, &entry)
            },
        )
    }
}

fn write_mistakes(
    out: &mut impl Write,
    GradeReply { mistakes, ungraded, .. }: &GradeReply,
) -> io::Result<()> {
    let caveat = match ungraded.0 as usize {
        0 => String::new(),
        moves => format!(" (there was no time to grade the first {})", counted(moves, "move")),
    };
    writeln!(out, "Mistakes: {}{caveat}", mistakes.len())?;
    mistakes.iter().try_for_each(|mistake| {
        let advice = match mistake.better.as_str() {
            "" => "the board was already solved".to_owned(),
            better => format!("{better} is better"),
        };
        writeln!(
            out,
            "          move {}: {} lost {}; {advice}",
            mistake.number, mistake.played, mistake.lost
        )
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum ShortenFormat {
    Text,
    Json,
    Moves,
}

#[derive(Args, Debug)]
#[command(after_help = SHORTEN_EXAMPLES)]
pub struct ShortenArgs {
    #[command(flatten)]
    solution: SolutionFlags,

    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: ShortenFormat,
}

impl ShortenArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        self.solution.review(
            global,
            Solver::shorten,
            |Reviewed { entry, moves, notation, found }, console| {
                let out = &mut io::stdout();
                let format = match self.format {
                    ShortenFormat::Text => {
                        writeln!(out, "Given:    {}", entry.problem.length_of(&moves))?;
                        Format::Text
                    }
                    ShortenFormat::Json => Format::Json,
                    ShortenFormat::Moves => {
                        render::shortfall(&entry, &found)
                            .into_iter()
                            .for_each(|it| console.say(it));
                        Format::Moves
                    }
                };
                Renderer { format, notation, all: false }.outcome(out, &entry, &found)
            },
        )
    }
}
