//! `tilestar apply`.

use std::io::{self, Write};

use clap::Args;
use tilestar::{Shape, api};

use crate::common::{Exit, Failure};
use crate::moves::{MovesFlags, moves_text};

const EXAMPLES: &str = "Examples:
  tilestar apply \"1 2 3/0 4 5/7 8 6\" RR
  tilestar apply ULLU --size 3x3
  tilestar apply L2U --notation tile --size 3x3 --inverse";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES, override_usage = "tilestar apply [OPTIONS] [BOARD] <MOVES>")]
#[command(mut_arg("board", |board| board.help("The board in quotes, or - for standard input [default: the goal, of --size or else 4x4]")))]
#[command(mut_arg("notation", |flag| flag.help("blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved) [default: blank]")))]
pub struct ApplyArgs {
    #[command(flatten)]
    given: MovesFlags,

    /// Undo the moves: give the board from which they lead to this one
    #[arg(long)]
    inverse: bool,
}

impl ApplyArgs {
    pub fn run(self) -> Result<Exit, Failure> {
        let conventions = self.given.boards.conventions()?;
        let (board, text) = match self.given.lone_argument() {
            Some(moves) => {
                let shape = conventions.reading.size.or(self.given.boards.goal_shape());
                (
                    conventions.goal_board(shape.map_or(Shape::new(4, 4), Ok)?)?,
                    Some(moves_text(moves)?),
                )
            }
            None => self
                .given
                .read(&conventions)
                .map(|(entry, text)| (entry.problem.puzzle.start().clone(), text))?,
        };
        let text = text.ok_or(Failure::Usage("give the moves".into()))?;
        let played =
            api::play(&board, &text, self.given.notation.unwrap_or_default(), self.inverse);
        writeln!(io::stdout(), "{}", played.map_err(|error| Failure::Usage(error.to_string()))?)?;
        Ok(Exit::Success)
    }
}
