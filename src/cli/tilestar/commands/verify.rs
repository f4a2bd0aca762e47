//! `tilestar verify`.

use std::io::{self, Write};

use clap::Args;
use tilestar::Puzzle;

use crate::common::{Exit, Failure, counted};
use crate::moves::{MovesFlags, NO_MOVES, NOTATION_HELP, notation_advice, solving_notation};
use crate::results::{drawn, goal_and_rules};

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
        let text = text.ok_or(Failure::usage(NO_MOVES))?;
        let (puzzle, mut out) = (&entry.problem.puzzle, io::stdout());
        let moves = match self.given.notation.unwrap_or_default().read(puzzle.start(), &text) {
            Ok(moves) => moves,
            Err(error) if error.is_syntax() => {
                return Err(Failure::Usage(format!("{error}{}", notation_advice(puzzle, &text))));
            }
            Err(error) => {
                writeln!(out, "Not solved: {error}")?;
                return not_solved(puzzle, &text);
            }
        };
        let played = counted(puzzle.metric().length(&moves).0 as usize, "move");
        let goal = goal_and_rules(&entry.problem);
        if puzzle.is_solved_by(&moves) {
            writeln!(out, "Solved in {played}, for goal {goal}")?;
            return Ok(Exit::Success);
        }
        let end = puzzle.start().after(&moves).map_err(Failure::usage)?;
        let misplaced = puzzle.misplaced_cells(&end);
        writeln!(out, "Not solved: after {played}, {misplaced} cells differ from goal {goal}:")?;
        write!(out, "{}", drawn(&end))?;
        not_solved(puzzle, &text)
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
