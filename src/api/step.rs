//! One move on each board of an array.

use crate::board::Cell;
use crate::{Board, BoardError, Move, Shape};

/// The blank's move for each action.
pub const ACTIONS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// Why a row of [`step`] is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum StepError {
    #[error("{0} is no action: expected 0 to 3, for the blank's U, D, L and R")]
    Action(i64),
    #[error("a number is out of range: the tiles are from 1 to {0}, with 0 for the blank")]
    OutOfRange(usize),
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// Writes each of the `boards` after its [action](ACTIONS) to `after`, and whether that was `legal`.
/// An illegal action leaves its board as it is. An error comes with the index of its row.
///
/// # Panics
///
/// Unless all four have a row for each action.
pub fn step<T: Copy + Into<u64>>(
    shape: Shape,
    boards: &[T],
    actions: &[i64],
    after: &mut [T],
    legal: &mut [bool],
) -> Result<(), (usize, StepError)> {
    let (area, rows) = (shape.area(), actions.len());
    assert!([boards.len(), after.len(), legal.len() * area] == [rows * area; 3]);
    let targets_of = |cell: Cell| ACTIONS.map(|it| shape.neighbour(cell, it).unwrap_or(cell));
    let targets = Vec::from_iter(shape.cells().map(targets_of));
    let pairs = boards.chunks_exact(area).zip(after.chunks_exact_mut(area));
    for (row, (board, after)) in pairs.enumerate() {
        let blank = quick_blank(board).map_or_else(|| checked_blank(shape, board), Ok);
        let (blank, action) = (blank.map_err(|error| (row, error))?, actions[row]);
        let target = usize::try_from(action).ok().and_then(|it| targets[blank].get(it));
        let target = target.ok_or((row, StepError::Action(action)))?.index();
        after.copy_from_slice(board);
        (after[blank], after[target], legal[row]) = (board[target], board[blank], target != blank);
    }
    Ok(())
}

/// The blank's cell on a sound board of up to 64 cells, with no branch that depends on the tiles.
#[inline(always)]
fn quick_blank<T: Copy + Into<u64>>(board: &[T]) -> Option<usize> {
    let (mut seen, mut all_bits, mut blank) = (0_u64, 0, 0);
    for (cell, tile) in board.iter().map(|&tile| tile.into()).enumerate() {
        (seen, all_bits) = (seen | 1 << (tile % 64), all_bits | tile);
        blank = std::hint::select_unpredictable(tile == 0, cell, blank);
    }
    (all_bits < 64 && seen.trailing_ones() as usize == board.len()).then_some(blank)
}

#[cold]
fn checked_blank<T: Copy + Into<u64>>(shape: Shape, board: &[T]) -> Result<usize, StepError> {
    let numbers = board.iter().map(|&tile| tile.into());
    if numbers.clone().any(|number| number >= shape.area() as u64) {
        return Err(StepError::OutOfRange(shape.area() - 1));
    }
    Ok(Board::new(shape, numbers.map(|number| number as u16))?.blank().index())
}
