//! A start and a goal.
//!
//! Each move swaps two cells and takes the blank one step. So the permutation between two boards
//! that reach each other has the parity of the distance between their blanks, and on a rectangle
//! that condition is also enough (Johnson and Story, 1879).

use super::{Board, BoardError, Cell, Goal, Length, Move, Shape, SlideMetric};

/// A board to solve, and the board to reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    goal: Board,
}

impl Puzzle {
    /// Fails if the goal is a board of another shape.
    pub fn new(start: Board, goal: &Goal) -> Result<Puzzle, BoardError> {
        Ok(Puzzle { goal: goal.board(start.shape())?, start })
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The shape of both boards.
    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// Whether any moves lead from the start to the goal.
    pub fn is_solvable(&self) -> bool {
        let mut homes = self.homes();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell].index() != cell {
                let home = homes[cell].index();
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.shape().distance(self.start.blank(), self.goal.blank()) % 2
    }

    /// Whether `moves` are legal and end on the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.start.after(moves).is_ok_and(|end| end == self.goal)
    }

    /// The sum of the tiles' distances from their goal cells. Every solution is at least this
    /// long, and longer by an even number.
    pub fn manhattan(&self) -> Length {
        let shape = self.shape();
        let tiles = shape.cells().zip(self.homes()).filter(|&(cell, _)| cell != self.start.blank());
        Length(tiles.map(|(cell, home)| shape.distance(cell, home)).sum())
    }

    pub(crate) fn metric(&self) -> SlideMetric {
        SlideMetric::SingleTile
    }

    /// For each cell, the goal cell of what starts on it. Searches name tiles this way, so that
    /// all goals look alike to them.
    pub(crate) fn homes(&self) -> Vec<Cell> {
        let goal_cells = self.goal.cells_of_tiles();
        self.start.tiles().iter().map(|tile| goal_cells[tile.index()]).collect()
    }

    /// From the goal to the start. [`Move::undoing`] turns its solutions into this puzzle's.
    pub(crate) fn reversed(&self) -> Puzzle {
        Puzzle { start: self.goal.clone(), goal: self.start.clone() }
    }

    /// The puzzle that is left after one move.
    pub(crate) fn after(&self, step: Move) -> Option<Puzzle> {
        Some(Puzzle { start: self.start.after(&[step]).ok()?, goal: self.goal.clone() })
    }
}
