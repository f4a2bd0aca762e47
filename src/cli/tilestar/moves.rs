//! A board and a person's moves, from arguments, a file or standard input.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::api::{Conventions, InputOptions, RuleOptions, solving_notation};
use crate::cli::common::{Failure, shown};
use crate::cli::tilestar::batch::BoardBatch;
use crate::cli::tilestar::input::{self, BoardOrFault, InputBoard, Verbosity};
use crate::cli::tilestar::output::OutputFlag;
use crate::{Notation, Puzzle, read_text};

/// Several times the longest solution of a 100×100 board, in the longest notation.
const LONGEST_TEXT: usize = 64 << 20;

#[derive(Args, Debug)]
pub struct MovesFlags {
    /// The board in quotes, or - to read it from standard input
    #[arg(index = 1, allow_negative_numbers = true)]
    board: Option<String>,

    /// The moves, a file of them, or - to read them from standard input
    #[arg(index = 2)]
    moves: Option<String>,

    /// Read boards from a file; or the moves, if the file holds no board
    #[arg(short, long, value_name = "FILE", conflicts_with = "moves", help_heading = "Input")]
    file: Option<PathBuf>,

    /// blank (where the blank goes), tile (where the tiles go, as in slidysim) or numbers (the
    /// tiles moved) [default: blank, unless only another makes the moves a solution]
    #[arg(long, help_heading = "Input")]
    pub notation: Option<Notation>,

    #[command(flatten)]
    pub input: InputOptions,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    pub output: OutputFlag,
}

impl MovesFlags {
    pub fn conventions(&self) -> Result<Conventions, Failure> {
        Ok(self.input.conventions(&self.rules)?)
    }

    /// The only argument, if there is no other and no file.
    pub fn lone_argument(&self) -> Option<&str> {
        self.board.as_deref().filter(|_| self.moves.is_none() && self.file.is_none())
    }

    /// Each argument, taken for a file's name.
    fn inputs(&self) -> Vec<&Path> {
        let arguments = [&self.board, &self.moves].into_iter().flatten();
        arguments.map(Path::new).chain(self.file.as_deref()).collect()
    }

    /// The boards, good or bad, and the text of the moves if any were given.
    pub fn read_all(&self) -> Result<(Vec<BoardOrFault>, Option<String>), Failure> {
        let conventions = &self.conventions()?;
        if self.inputs().into_iter().filter(|&input| input == Path::new("-")).count() > 1 {
            return Err(Failure::usage(
                "the board and the moves cannot both come from standard input",
            ));
        }
        let read =
            |source| Vec::from_iter(input::boards(conventions, source, Verbosity::default()));
        let typed = |board: &str| Ok(read(input::argument(board)?));
        let Some(path) = &self.file else {
            let board = self.board.as_ref().ok_or(Failure::usage("give a board, or -f FILE"))?;
            return Ok((typed(board)?, self.moves.as_deref().map(moves_text).transpose()?));
        };
        let text = whole(input::open(path)?, path)?;
        let filed = read(input::text_source(text.clone()));
        let has_board = |boards: &Vec<BoardOrFault>| boards.iter().any(Result::is_ok);
        if has_board(&filed) {
            return Ok((filed, self.board.as_deref().map(moves_text).transpose()?));
        }
        let typed: Option<Result<_, Failure>> = self.board.as_deref().map(typed);
        Ok((typed.and_then(Result::ok).filter(has_board).unwrap_or(filed), Some(text)))
    }

    /// The same, where the moves belong to one board.
    pub fn read(&self) -> Result<(InputBoard, Option<String>), Failure> {
        let (boards, text) = self.read_all()?;
        let mut boards = boards.into_iter();
        match (boards.next(), boards.next()) {
            (Some(Ok(entry)), None) => Ok((entry, text)),
            (Some(Err(fault)), _) | (_, Some(Err(fault))) => Err(Failure::Usage(fault.message)),
            _ => Err(Failure::usage("expected exactly one board")),
        }
    }

    /// Whether the moves are in the records of a file.
    pub fn has_records(&self) -> bool {
        self.file.is_some() && self.board.is_none()
    }

    /// Boards that bring their moves: the records of a file, or the one board with the moves given.
    pub fn batch(&self) -> Result<BoardBatch<'_>, Failure> {
        if let Some(path) = self.file.as_deref().filter(|_| self.has_records()) {
            let mut batch =
                BoardBatch::reading(self.conventions()?, input::open(path)?, &self.output);
            batch.path = Some(path);
            return Ok(batch);
        }
        let (entry, text) = self.read()?;
        let moves = Some(text.ok_or(Failure::usage(NO_MOVES))?);
        Ok(BoardBatch::of_one(InputBoard { moves, notation: None, ..entry }, &self.output))
    }

    /// The text of a board's moves, and their notation if the flag or else the file names one.
    pub fn moves_of<'e>(
        &self,
        entry: &'e InputBoard,
    ) -> Result<(&'e str, Option<Notation>), Failure> {
        let lacking = || {
            Failure::Usage(format!(
                "this board has no key or column `moves`; add one, or {NO_MOVES}"
            ))
        };
        let own = entry.notation.as_deref().filter(|_| self.notation.is_none()).map(str::parse);
        let own = own.transpose().map_err(|error| Failure::Usage(format!("notation: {error}")))?;
        Ok((entry.moves.as_deref().ok_or_else(lacking)?, self.notation.or(own)))
    }
}

pub const NO_MOVES: &str = "give the moves, a file of them, or - for standard input";
/// For the commands that never take another notation than the one named.
pub const NOTATION_HELP: &str = "blank (where the blank goes), tile (where the tiles go) or numbers (the tiles moved) [default: blank]";

/// Names the notation in which `text` is a solution, at the end of a message.
pub fn notation_advice(puzzle: &Puzzle, text: &str) -> String {
    solving_notation(puzzle, text).map(|it| format!("; try --notation {it}")).unwrap_or_default()
}

/// An argument is the moves themselves, unless it has something that no moves have and names a file.
pub fn moves_text(argument: &str) -> Result<String, Failure> {
    let path = Path::new(argument);
    let could_be_moves = argument.chars().all(|it| it.is_ascii_digit() || "UDLRudlr ".contains(it));
    let is_file = !could_be_moves && (path.exists() || argument.contains(['.', '/']));
    if argument == "-" || is_file {
        whole(input::open(path)?, path)
    } else {
        Ok(argument.to_owned())
    }
}

fn whole(bytes: impl Read, path: &Path) -> Result<String, Failure> {
    read_text(bytes, LONGEST_TEXT)
        .map_err(|error| Failure::Usage(format!("{}: {error}", shown(&path.to_string_lossy()))))
}
