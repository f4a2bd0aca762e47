//! A length that no solution is below.

use serde::{Deserialize, Serialize};

use crate::board::{Length, Puzzle};

/// It comes from a heuristic or from a search that has run out of nodes, and never from the length
/// of a solution. So a solution that meets it is optimal, and one below it shows a fault.
///
/// Every solution of its puzzle is a whole number of strides above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct LowerBound(Length);

impl LowerBound {
    /// The weakest heuristic, which needs no set-up.
    pub fn of(puzzle: &Puzzle) -> LowerBound {
        LowerBound(puzzle.least_length())
    }

    /// For the value of a heuristic, or the first length that a search has not exhausted.
    pub(super) fn proved(length: Length) -> LowerBound {
        LowerBound(length)
    }

    /// What follows for a board one move away, since a move changes the distance by at most its `price`.
    pub fn for_neighbour(self, neighbour: &Puzzle, price: u32) -> LowerBound {
        LowerBound::of(neighbour).max(LowerBound(Length(self.0.0.saturating_sub(price))))
    }

    pub fn length(self) -> Length {
        self.0
    }

    #[cfg(test)]
    pub fn assumed(length: u32) -> LowerBound {
        LowerBound(Length(length))
    }
}
