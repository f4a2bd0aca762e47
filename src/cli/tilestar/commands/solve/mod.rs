//! `tilestar solve`.

mod check;
mod flags;
mod report;
mod resume;
mod run;
mod summary;

use std::path::PathBuf;

use clap::Args;

use self::flags::RunFlags;
pub use self::resume::ResumeArgs;
use self::run::{Run, say_what_resumes};
use crate::cli::common::{Exit, Failure, Global, inputs};
use crate::cli::tilestar::batch::BatchFlags;
use crate::cli::tilestar::moves::{moves_text, notation_advice};
use crate::cli::tilestar::{input, prompt};
use crate::{Checkpoint, Move, Options, Puzzle};

const EXAMPLES: &str = "Examples:
  tilestar solve \"8 6 7/2 5 4/3 0 1\"
  tilestar solve fe169b4c0a73d852 --all
  tilestar solve -f in.txt -o out.txt --format moves
  tilestar solve -f hard.tsv --goal first --check --checkpoint run.checkpoint
  tilestar solve \"[[4,1,2],[5,0,3]]\" --algorithm bfs --format steps";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("board", |board| board.help("The board; without it or -f, standard input, with a prompt on a terminal")))]
pub struct SolveArgs {
    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    run: RunFlags,

    /// Start from this solution, or the one in this file, after replaying it
    #[arg(long, value_name = "MOVES", help_heading = "Search", hide_short_help = true)]
    known: Option<String>,

    /// Save the search here every 10 s and on a signal; the same command or `resume` goes on with it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,
}

impl SolveArgs {
    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        Run::on_threads_or_ranks(&self.run, global, |run| self.lead(run))
    }

    fn lead(&self, run: Run<'_>) -> Result<Exit, Failure> {
        let mut options = self.run.options(Options::default())?;
        let known = self.known.as_deref().map(moves_text).transpose()?;
        let mut batch = if self.batch.needs_prompt() {
            let mut conventions = self.batch.conventions()?;
            let board = prompt::board(&mut conventions.reading)?;
            if self.run.search.shared.algorithm.is_none() {
                options.algorithm = prompt::algorithm()?;
            }
            self.batch.open_on(conventions, input::text_source(board))
        } else {
            self.batch.open(run.global)?
        };
        self.checkpoint.as_deref().inspect(|path| inputs::protect(path));
        // A checkpoint belongs to the whole input, and a known solution to its only board.
        batch.is_read_whole = self.checkpoint.is_some() || known.is_some();
        run.report(batch, self.checkpoint.is_some(), |puzzles, solve| {
            let mut options = options.clone();
            let Some(first) = puzzles.first() else { return Ok(()) };
            if let Some(text) = &known {
                options.known = Some(self.known_solution(first, puzzles.len(), text)?);
            }
            let Some(path) = &self.checkpoint else { return solve(puzzles, &options, None) };
            let checkpoint = Checkpoint::open(path, puzzles)?;
            say_what_resumes(run.console, path, &checkpoint.statuses());
            solve(puzzles, &options, Some(&checkpoint))
        })
    }

    fn known_solution(
        &self,
        puzzle: &Puzzle,
        boards: usize,
        text: &str,
    ) -> Result<Vec<Move>, Failure> {
        let refused = |cause: String| {
            Failure::Usage(format!("--known: {cause}{}", notation_advice(puzzle, text)))
        };
        if boards > 1 {
            return Err(Failure::Usage(format!(
                "--known is for one board, and there are {boards}"
            )));
        }
        let moves = self.run.notation.read(puzzle.start(), text);
        let moves = moves.map_err(|error| refused(error.to_string()))?;
        let end = puzzle.start().after(&moves).map_err(Failure::usage)?;
        match (puzzle.misplaced_cells(&end), moves.len()) {
            (0, _) => Ok(moves),
            (cells, last) => Err(refused(format!(
                "the moves do not solve the board: after the last, move {last}, {cells} cells differ from the goal"
            ))),
        }
    }
}
