//! `tilestar hint`.

use std::io::{self, Write};

use clap::Args;
use tilestar::api::HintReply;
use tilestar::{Answer, Control, Event, Notation};

use crate::common::{self, Console, Exit, Failure, Global, RuleFlags};
use crate::flags::{BoardFlags, SearchFlags, TextOrJson};
use crate::input::{self, Origin};
use crate::render::{self, Format, Renderer, WithOrigin};

#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  tilestar hint \"1 2 3/0 4 6/7 5 8\"\n  tilestar hint fe169b4c0a73d852 --time-limit 100ms --format json"
)]
pub struct HintArgs {
    /// The board, or - to read it from standard input
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,

    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: TextOrJson,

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
            if self.format == TextOrJson::Json {
                let renderer =
                    Renderer { format: Format::Json, notation: self.notation, all: false };
                let message = failure.to_string();
                // The failure itself is reported next, on standard error.
                let _ = renderer.failure(&mut io::stdout(), &Origin::default(), None, &message);
            }
        })
    }

    fn advise(&self, global: &Global) -> Result<Exit, Failure> {
        let entry = input::only_board(&self.rules.apply(self.boards.conventions()?), &self.board)?;
        let (console, cancel) = (Console::new(global.quiet), common::cancel_on_signal());
        let listener = |event: Event<'_>| console.show(&event);
        let control = Control::new().cancelled_by(cancel.clone()).reporting_to(&listener);
        let hint = global.solver(&self.search.tables.limits)?.hint(
            &entry.problem.puzzle,
            &self.search.options()?,
            &control,
        )?;
        console.clear();

        let renderer = Renderer { format: Format::Text, notation: self.notation, all: false };
        let reply = HintReply::new(&entry.problem, &hint, self.notation);
        let (outcome, out) = (&hint.outcome, &mut io::stdout());
        match (self.format, outcome.length()) {
            (TextOrJson::Json, _) => {
                render::json_line(out, &WithOrigin { origin: &entry.origin, reply })?;
            }
            (TextOrJson::Text, None) => renderer.outcome(out, &entry, outcome)?,
            (TextOrJson::Text, Some(length)) => {
                let proof = render::shortfall(&entry, outcome);
                writeln!(
                    out,
                    "Distance: {length} ({})",
                    proof.as_deref().unwrap_or("proved optimal")
                )?;
                let caveat = match (outcome.is_optimal(), hint.complete) {
                    (false, _) => " (starts the best solution found)",
                    (true, false) => " (time ran out before the other moves were settled)",
                    (true, true) if reply.first_moves.is_empty() => "nothing: the board is solved",
                    (true, true) => "",
                };
                writeln!(out, "Play:     {}{caveat}", any_of(&reply.first_moves))?;
                renderer.conventions(out, &entry)?;
                render::effort(out, outcome)?;
            }
        }
        Ok(match outcome.answer {
            _ if cancel.is_cancelled() => Exit::Interrupted,
            Answer::Unsolvable => Exit::Unsolvable,
            _ if outcome.moves().is_none() || (self.search.require_optimal && !hint.complete) => {
                Exit::Failed
            }
            _ => Exit::Success,
        })
    }
}

/// `U, L or D`, which cannot be taken for a sequence.
fn any_of(moves: &[String]) -> String {
    match moves {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => moves.concat(),
    }
}
