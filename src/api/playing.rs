//! Playing written moves: forwards, backwards, or to see whether they are a solution.

use crate::{Board, Move, MovesError, Notation, Puzzle};

/// The board after the moves of `text`. With `inverse`, the board from which they lead to `board`.
pub fn play(
    board: &Board,
    text: &str,
    notation: Notation,
    inverse: bool,
) -> Result<Board, MovesError> {
    let moves = match (inverse, notation) {
        (false, _) => notation.read(board, text)?,
        (true, Notation::Numbers) => undo_numbers(board, text)?,
        (true, _) => undo_letters(board, text, notation)?,
    };
    Ok(board.after(&moves).expect("the moves have been checked"))
}

/// The notation in which `text` is a solution, if there is one.
pub fn solving_notation(puzzle: &Puzzle, text: &str) -> Option<Notation> {
    [Notation::Blank, Notation::Tile, Notation::Numbers].into_iter().find(|notation| {
        notation.read(puzzle.start(), text).is_ok_and(|moves| puzzle.is_solved_by(&moves))
    })
}

/// Moving the same tiles in the opposite order undoes them.
fn undo_numbers(end: &Board, text: &str) -> Result<Vec<Move>, MovesError> {
    if let Some(error) = Notation::Numbers.read(end, text).err().filter(MovesError::is_syntax) {
        return Err(error);
    }
    let words = text.rsplit(|mark: char| !mark.is_ascii_digit());
    let tiles: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    Notation::Numbers.read(end, &tiles.join(" ")).map_err(|error| match error {
        MovesError::NotNextToBlank { index, tile } => {
            MovesError::NotNextToBlank { index: tiles.len() - 1 - index, tile }
        }
        error => error,
    })
}

fn undo_letters(end: &Board, text: &str, notation: Notation) -> Result<Vec<Move>, MovesError> {
    let moves = read_from_anywhere(end, text, notation)?;
    let undoing = Move::undoing(&moves);
    let Err(illegal) = end.after(&undoing) else { return Ok(undoing) };
    let index = moves.len() - 1 - illegal.index;
    Err(match notation {
        Notation::Tile => {
            MovesError::NoTileToSlide { index, letter: moves[index].inverse().letter() }
        }
        _ => MovesError::OffTheBoard { index, letter: moves[index].letter() },
    })
}

/// Where the blank started is not known. So it starts at the top left, and gives way for as long as
/// the moves leave the board on those sides.
fn read_from_anywhere(
    board: &Board,
    text: &str,
    notation: Notation,
) -> Result<Vec<Move>, MovesError> {
    let mut start = board.clone();
    while start.slide(Move::Up).or_else(|| start.slide(Move::Left)).is_some() {}
    loop {
        let read = notation.read(&start, text);
        let away = match read {
            Err(MovesError::OffTheBoard { letter, .. }) => {
                Move::from_letter(letter).map(Move::inverse)
            }
            Err(MovesError::NoTileToSlide { letter, .. }) => Move::from_letter(letter),
            _ => None,
        };
        let away = away.filter(|step| matches!(step, Move::Down | Move::Right));
        if away.and_then(|step| start.slide(step)).is_none() {
            return read;
        }
    }
}
