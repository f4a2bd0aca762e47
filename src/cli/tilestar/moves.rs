//! A board and a person's moves, from arguments, a file or standard input.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use tilestar::api::Conventions;
use tilestar::{Move, Notation, Puzzle, read_text};

use crate::common::{Failure, shown};
use crate::flags::BoardFlags;
use crate::input::{self, InputBoard};

/// Several times the longest solution of a 100×100 board, in the longest notation.
const LONGEST_TEXT: usize = 64 << 20;

#[derive(Args, Debug)]
pub struct MovesFlags {
    /// The board in quotes, or - to read it from standard input
    #[arg(allow_negative_numbers = true)]
    board: Option<String>,

    /// The moves, a file of them, or - to read them from standard input
    moves: Option<String>,

    /// Read the board from a file; or the moves, if the file holds no board
    #[arg(short, long, value_name = "FILE", conflicts_with = "moves", help_heading = "Input")]
    file: Option<PathBuf>,

    /// blank (where the blank goes), tile (where the tiles go, as in slidysim) or numbers (the
    /// tiles moved) [default: blank, unless only another makes the moves a solution]
    #[arg(long, help_heading = "Input")]
    pub notation: Option<Notation>,

    #[command(flatten)]
    pub boards: BoardFlags,
}

impl MovesFlags {
    /// The only argument, if there is no other and no file.
    pub fn lone_argument(&self) -> Option<&str> {
        self.board.as_deref().filter(|_| self.moves.is_none() && self.file.is_none())
    }

    /// Whether the board or the moves come from this file.
    pub fn reads(&self, path: &Path) -> bool {
        let mut inputs = [&self.board, &self.moves]
            .into_iter()
            .flatten()
            .map(Path::new)
            .chain(self.file.as_deref());
        path.is_file()
            && inputs.any(|input| {
                input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
            })
    }

    /// The board, and the text of the moves if any were given.
    pub fn read(&self, conventions: &Conventions) -> Result<(InputBoard, Option<String>), Failure> {
        let typed = |board: &String| input::only_board(conventions, std::slice::from_ref(board));
        if self.board.as_deref() == Some("-") && self.moves.as_deref() == Some("-") {
            return Err(Failure::Usage(
                "the board and the moves cannot both come from standard input".into(),
            ));
        }
        let Some(path) = &self.file else {
            let board =
                self.board.as_ref().ok_or(Failure::Usage("give a board, or -f FILE".into()))?;
            return Ok((typed(board)?, self.moves.as_deref().map(moves_text).transpose()?));
        };
        let text = whole(input::open(path)?.bytes, path)?;
        match input::only_board_of(conventions, input::text_source(text.clone())) {
            Ok(entry) => Ok((entry, self.board.as_deref().map(moves_text).transpose()?)),
            Err(failure) => {
                let entry = self.board.as_ref().and_then(|board| typed(board).ok());
                Ok((entry.ok_or(failure)?, Some(text)))
            }
        }
    }

    /// The moves of `text`, and the notation that they were read in.
    pub fn parse(
        &self,
        puzzle: &Puzzle,
        text: &str,
    ) -> Result<(Vec<Move>, Notation), tilestar::MovesError> {
        let notation = self.notation.or_else(|| solving_notation(puzzle, text)).unwrap_or_default();
        Ok((notation.read(puzzle.start(), text)?, notation))
    }
}

pub fn solving_notation(puzzle: &Puzzle, text: &str) -> Option<Notation> {
    [Notation::Blank, Notation::Tile, Notation::Numbers].into_iter().find(|notation| {
        notation.read(puzzle.start(), text).is_ok_and(|moves| puzzle.is_solved_by(&moves))
    })
}

/// An argument is the moves themselves, unless it has something that no moves have and names a file.
pub fn moves_text(argument: &str) -> Result<String, Failure> {
    let path = Path::new(argument);
    let could_be_moves = argument.chars().all(|it| it.is_ascii_digit() || "UDLRudlr ".contains(it));
    let is_file = !could_be_moves && (path.exists() || argument.contains(['.', '/']));
    if argument == "-" || is_file {
        whole(input::open(path)?.bytes, path)
    } else {
        Ok(argument.to_owned())
    }
}

fn whole(bytes: impl Read, path: &Path) -> Result<String, Failure> {
    read_text(bytes, LONGEST_TEXT)
        .map_err(|error| Failure::Usage(format!("{}: {error}", shown(&path.to_string_lossy()))))
}
