//! The arrangement to reach.

use super::{Board, BoardError, Cell, Move, Shape};

/// A goal, by name or in full. It prints as `--goal` takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 … 0`: the blank comes last.
    #[default]
    Last,
    /// `0 1 2 …`: the blank comes first.
    First,
    /// A clockwise spiral from the top left, which ends on the blank.
    Snail,
    /// Any board.
    #[strum(transparent)]
    Board(Board),
}

impl Goal {
    /// The goals that have a name.
    pub const NAMED: &[Goal] = &[Goal::Last, Goal::First, Goal::Snail];

    /// The goal as a board of this shape.
    pub fn board(&self, shape: Shape) -> Result<Board, BoardError> {
        let area = shape.area() as u16;
        match self {
            Goal::Last => Board::new(shape, (1..area).chain([0])),
            Goal::First => Board::new(shape, 0..area),
            Goal::Snail => Board::new(shape, spiral(shape)),
            Goal::Board(board) if board.shape() == shape => Ok(board.clone()),
            Goal::Board(board) => Err(BoardError::GoalShape { board: shape, goal: board.shape() }),
        }
    }
}

fn spiral(shape: Shape) -> Vec<u16> {
    let mut tiles = vec![0; shape.area()];
    let mut headings = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut cell = Cell(0);
    for tile in 1..shape.area() as u16 {
        tiles[cell.index()] = tile;
        cell = loop {
            match shape.neighbour(cell, headings[0]) {
                Some(next) if tiles[next.index()] == 0 => break next,
                _ => headings.rotate_left(1),
            }
        };
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snail_spirals_inwards() {
        let snail = |shape: &str| Goal::Snail.board(shape.parse().unwrap()).unwrap().to_string();
        assert_eq!(snail("2x2"), "1 2/0 3");
        assert_eq!(snail("3x3"), "1 2 3/8 0 4/7 6 5");
        assert_eq!(snail("4x3"), "1 2 3 4/10 11 0 5/9 8 7 6");
    }
}
