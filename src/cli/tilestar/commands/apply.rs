//! `tilestar apply`.

use std::io::Write;

use clap::Args;

use crate::cli::common::{Console, Exit, Failure, Global};
use crate::cli::tilestar::moves::{MovesFlags, NO_MOVES, NOTATION_HELP, moves_text};
use crate::cli::tilestar::output::Format;
use crate::cli::tilestar::printer::Printer;
use crate::{Board, MovesError, Shape, api};

const EXAMPLES: &str = "Examples:
  tilestar apply \"1 2 3/0 4 5/7 8 6\" RR
  tilestar apply ULLU --size 3x3
  tilestar apply L2U --notation tile --size 3x3 --inverse";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES, override_usage = "tilestar apply [OPTIONS] [BOARD] <MOVES>")]
#[command(mut_arg("board", |board| board.help("The board in quotes, or - for standard input [default: the goal, of --size or else 4x4]")))]
#[command(mut_arg("notation", |flag| flag.help(NOTATION_HELP)))]
// Moves are spelled alike under all rules, so these flags change nothing here.
#[command(mut_arg("metric", |flag| flag.hide(true)), mut_arg("colours", |flag| flag.hide(true)))]
pub struct ApplyArgs {
    #[command(flatten)]
    given: MovesFlags,

    /// Undo the moves: give the board from which they lead to this one
    #[arg(long, help_heading = None)]
    inverse: bool,
}

impl ApplyArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        if let Some(moves) = self.given.lone_argument() {
            let conventions = self.given.conventions()?;
            let shape = conventions
                .reading
                .size
                .or_else(|| Some(self.given.input.goal.as_deref()?.parse::<Board>().ok()?.shape()));
            let goal = conventions.goal_board(shape.map_or(Shape::new(4, 4), Ok)?)?;
            let end = self.play(&goal, &moves_text(moves)?).map_err(Failure::usage)?;
            let mut out = self.given.output.open(Format::Text, "")?;
            writeln!(out, "{end}")?;
            out.flush()?;
            return Ok(Exit::Success);
        }
        let (boards, text) = self.given.read_all()?;
        let text = text.ok_or(Failure::usage(NO_MOVES))?;
        let (is_alone, console) = (boards.len() == 1, Console::new(global.quiet));
        let mut printer = Printer::new(self.given.output.open(Format::Text, "")?, &console);
        for board in boards {
            let played = board.map_err(|fault| fault.message).and_then(|entry| {
                let place = if is_alone { String::new() } else { format!("{}: ", entry.origin) };
                self.play(entry.problem.puzzle.start(), &text)
                    .map_err(|error| format!("{place}{error}"))
            });
            match played {
                Ok(board) => writeln!(printer.out, "{board}")?,
                Err(message) if is_alone => return Err(Failure::Usage(message)),
                Err(message) => {
                    writeln!(printer.out, "?")?;
                    printer.error(Exit::BadInput, message)?;
                }
            }
        }
        printer.out.flush()?;
        Ok(printer.exit)
    }

    fn play(&self, board: &Board, text: &str) -> Result<Board, MovesError> {
        let notation = self.given.notation.unwrap_or_default();
        api::play(board, text, notation, self.inverse)
    }
}
