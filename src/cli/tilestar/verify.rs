//! `tilestar verify`.

use std::io::{self, Write};

use clap::Args;
use tilestar::Puzzle;

use crate::common::{Exit, Failure, counted};
use crate::moves::{MovesFlags, NO_MOVES, NOTATION_HELP, solving_notation};
use crate::render::{drawn, goal_and_rules};

#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  tilestar verify \"1 2 3/4 5 6/0 7 8\" RR\n  tilestar verify \"1 2 3/4 5 6/0 7 8\" L2 --notation tile"
)]
#[command(mut_arg("notation", |flag| flag.help(NOTATION_HELP)))]
#[command(override_usage = "tilestar verify [OPTIONS] <BOARD> <MOVES>")]
pub struct VerifyArgs {
    #[command(flatten)]
    given: MovesFlags,
}

impl VerifyArgs {
    pub fn run(self) -> Result<Exit, Failure> {
        let (entry, text) = self.given.read()?;
        let text = text.ok_or(Failure::Usage(NO_MOVES.into()))?;
        let (puzzle, mut out) = (&entry.problem.puzzle, io::stdout());
        let moves = match self.given.notation.unwrap_or_default().read(puzzle.start(), &text) {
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
