//! How moves are counted.

use super::{Length, Move};

/// What counts as one move. All lengths and bounds of a solve are in its puzzle's metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SlideMetric {
    /// Each tile that slides is a move.
    #[default]
    SingleTile,
}

impl SlideMetric {
    pub fn length(self, path: &[Move]) -> Length {
        match self {
            SlideMetric::SingleTile => Length(path.len() as u32),
        }
    }

    /// The lengths of one board's solutions differ by multiples of this.
    pub fn stride(self) -> u32 {
        match self {
            // Each move takes the blank to a square of the other colour.
            SlideMetric::SingleTile => 2,
        }
    }

    /// The next length after `length` that a solution of the same board could have.
    pub fn above(self, length: Length) -> Length {
        length + self.stride()
    }

    /// The one before it.
    pub fn below(self, length: Length) -> Length {
        length - self.stride()
    }

    /// How many strides lead from `from` up to `to`.
    pub fn strides(self, from: Length, to: Length) -> u32 {
        to.0.saturating_sub(from.0) / self.stride()
    }

    /// The least length from `bound` up that is some strides above `least`.
    pub fn round_up(self, least: Length, bound: Length) -> Length {
        least + bound.0.saturating_sub(least.0).next_multiple_of(self.stride())
    }
}
