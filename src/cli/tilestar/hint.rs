//! `tilestar hint`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use tilestar::api::{HintReply, Problem, SolveReply};
use tilestar::{Answer, Control, Hint, Notation, Options, Puzzle, SolveError, Solver};

use crate::common::{Exit, Failure, Global, RuleFlags};
use crate::flags::{BoardFlags, DataFormat, SearchFlags};
use crate::input::{InputBoard, Origin};
use crate::render::{self, Format, Renderer};
use crate::sheet::Sheet;
use crate::stream::{Deliver, Question, StreamFlags};

const EXAMPLES: &str = "Examples:
  tilestar hint \"1 2 3/0 4 6/7 5 8\"
  tilestar hint fe169b4c0a73d852 --time-limit 100ms --format json
  tilestar random 4x4 --count 1000 | tilestar hint --format csv";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct HintArgs {
    #[command(flatten)]
    stream: StreamFlags,

    /// blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved)
    #[arg(long, default_value = "blank", help_heading = "Output")]
    notation: Notation,

    #[command(flatten)]
    boards: BoardFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    search: SearchFlags,
}

impl HintArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        self.advise(global).inspect_err(|failure| {
            if self.stream.format == DataFormat::Json {
                let renderer =
                    Renderer { format: Format::Json, notation: self.notation, all: false };
                let message = failure.to_string();
                // The failure itself is reported next, on standard error.
                let _ = renderer.failure(&mut io::stdout(), &Origin::default(), None, &message);
            }
        })
    }

    fn advise(&self, global: &Global) -> Result<Exit, Failure> {
        let conventions = self.rules.apply(self.boards.conventions()?);
        let hints = Hints {
            solver: global.solver(&self.search.tables.limits)?,
            options: self.search.options()?,
            notation: self.notation,
            require_optimal: self.search.require_optimal,
        };
        self.stream.answer(&hints, &conventions, global)
    }
}

struct Hints {
    solver: Solver,
    options: Options,
    notation: Notation,
    require_optimal: bool,
}

impl Question for Hints {
    type Answer = Hint;

    fn sheet(&self) -> Sheet {
        Sheet::HINT
    }

    fn ask(
        &self,
        puzzles: &[Puzzle],
        control: &Control<'_>,
        deliver: Deliver<'_, Hint>,
    ) -> Result<(), SolveError> {
        self.solver.hint_batch(puzzles, &self.options, control, |_, hint| deliver(hint))
    }

    fn reply(&self, problem: &Problem, hint: &Hint) -> impl Serialize {
        HintReply::new(problem, hint, self.notation)
    }

    fn failed(&self, problem: Option<&Problem>, message: String) -> impl Serialize {
        SolveReply::failed(message, problem, self.notation, false)
    }

    fn text(&self, out: &mut impl Write, entry: &InputBoard, hint: &Hint) -> io::Result<()> {
        let renderer = Renderer { format: Format::Text, notation: self.notation, all: false };
        let outcome = &hint.outcome;
        let Some(length) = outcome.length() else { return renderer.outcome(out, entry, outcome) };
        render::title(out, entry)?;
        let proof = render::shortfall(entry, outcome);
        writeln!(out, "Distance: {length} ({})", proof.as_deref().unwrap_or("proved optimal"))?;
        let reply = HintReply::new(&entry.problem, hint, self.notation);
        let caveat = match (outcome.is_optimal(), hint.complete) {
            (false, _) => " (starts the best solution found)",
            (true, false) => " (time ran out before the other moves were settled)",
            (true, true) if reply.first_moves.is_empty() => "nothing: the board is solved",
            (true, true) => "",
        };
        writeln!(out, "Play:     {}{caveat}", any_of(&reply.first_moves))?;
        renderer.conventions(out, entry)?;
        render::effort(out, outcome)
    }

    fn exit(&self, _: &Problem, Hint { outcome, complete, .. }: &Hint) -> Exit {
        match outcome.answer {
            Answer::Unsolvable => Exit::Unsolvable,
            _ if outcome.moves().is_none() || (self.require_optimal && !complete) => Exit::Failed,
            _ => Exit::Success,
        }
    }
}

/// `U, L or D`, which cannot be taken for a sequence.
fn any_of(moves: &[String]) -> String {
    match moves {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => moves.concat(),
    }
}
