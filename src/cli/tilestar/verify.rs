//! `tilestar verify`.

use std::io::{self, Write};

use clap::Args;
use tilestar::{Notation, Puzzle};

use crate::common::{Exit, Failure, RuleFlags, counted};
use crate::flags::BoardFlags;
use crate::input;
use crate::moves::{moves_text, solving_notation};
use crate::render::{drawn, goal_and_rules};

#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  tilestar verify \"1 2 3/4 5 6/0 7 8\" RR\n  tilestar verify \"1 2 3/4 5 6/0 7 8\" L2 --notation tile"
)]
pub struct VerifyArgs {
    /// The board, in quotes
    #[arg(allow_hyphen_values = true)]
    board: String,

    /// The moves, a file of them, or - to read them from standard input
    moves: String,

    /// blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved)
    #[arg(long, default_value = "blank")]
    notation: Notation,

    #[command(flatten)]
    boards: BoardFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

impl VerifyArgs {
    pub fn run(self) -> Result<Exit, Failure> {
        let entry = input::only_board(
            &self.rules.apply(self.boards.conventions()?),
            std::slice::from_ref(&self.board),
        )?;
        let text = moves_text(&self.moves)?;
        let (puzzle, mut out) = (&entry.problem.puzzle, io::stdout());
        let moves = match self.notation.read(puzzle.start(), &text) {
            Ok(moves) => moves,
            Err(error) if error.is_syntax() => {
                let advice = solving_notation(puzzle, &text)
                    .map(|notation| format!("; try --notation {notation}"));
                return Err(Failure::Usage(format!("{error}{}", advice.unwrap_or_default())));
            }
            Err(error) => {
                writeln!(out, "Not solved: {error}")?;
                return not_solved(puzzle, &text);
            }
        };
        let played = counted(entry.problem.length_of(&moves).0 as usize, "move");
        let goal = goal_and_rules(&entry.problem);
        match puzzle.start().after(&moves) {
            Ok(_) if puzzle.is_solved_by(&moves) => {
                writeln!(out, "Solved in {played}, for goal {goal}")?;
                Ok(Exit::Success)
            }
            Ok(end) => {
                let misplaced = puzzle.cells_astray(&end);
                write!(
                    out,
                    "Not solved: after {played}, {misplaced} cells differ from goal {goal}:\n{}",
                    drawn(&end)
                )?;
                not_solved(puzzle, &text)
            }
            Err(error) => Err(Failure::Usage(error.to_string())),
        }
    }
}

fn not_solved(puzzle: &Puzzle, text: &str) -> Result<Exit, Failure> {
    if let Some(notation) = solving_notation(puzzle, text) {
        writeln!(io::stdout(), "The moves do solve it with --notation {notation}")?;
    } else if !puzzle.is_solvable() {
        writeln!(io::stdout(), "The board is unsolvable for this goal; see --goal")?;
    }
    Ok(Exit::Unsolvable)
}
