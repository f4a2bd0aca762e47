//! How moves are counted.

use super::{Length, Move, Shape, UnknownName};

/// What counts as one move. It parses from and prints as `stm` or `mtm`.
///
/// All lengths and bounds of a solve are in its puzzle's metric. A solution is spelled a tile at a
/// time in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[non_exhaustive]
pub enum SlideMetric {
    /// Each tile that slides is a move.
    #[default]
    #[strum(serialize = "stm")]
    SingleTile,
    /// Sliding several tiles in a line is one move.
    #[strum(serialize = "mtm")]
    MultiTile,
}

/// One move in either metric: the blank passes so many tiles in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MetricMove {
    pub step: Move,
    pub tiles: u8,
}

impl MetricMove {
    pub fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.step, self.tiles.into())
    }
}

impl SlideMetric {
    /// How many moves a path takes.
    pub fn length(self, path: &[Move]) -> Length {
        let is_each_a_move = self == SlideMetric::SingleTile;
        Length(if is_each_a_move { path.len() } else { self.moves(path).count() } as u32)
    }

    /// The steps of each move of a path.
    pub fn moves(self, path: &[Move]) -> impl Iterator<Item = &[Move]> {
        path.chunk_by(move |one, next| self == SlideMetric::MultiTile && one == next)
    }

    /// The most tiles that one move slides in this direction.
    pub(crate) fn reach(self, shape: Shape, step: Move) -> usize {
        match (self, step) {
            (SlideMetric::SingleTile, _) => 1,
            (SlideMetric::MultiTile, Move::Up | Move::Down) => shape.height() - 1,
            (SlideMetric::MultiTile, Move::Left | Move::Right) => shape.width() - 1,
        }
    }

    /// Every move that is legal somewhere on a board.
    pub(crate) fn slides(self, shape: Shape) -> impl Iterator<Item = MetricMove> {
        Move::ALL.into_iter().flat_map(move |step| {
            (1..=self.reach(shape, step) as u8).map(move |tiles| MetricMove { step, tiles })
        })
    }

    /// The lengths of one board's solutions differ by multiples of this.
    pub(crate) fn stride(self) -> u32 {
        match self {
            // Each move takes the blank to a square of the other colour.
            SlideMetric::SingleTile => 2,
            SlideMetric::MultiTile => 1,
        }
    }

    /// The next length after `length` that a solution of the same board could have.
    pub(crate) fn above(self, length: Length) -> Length {
        length + self.stride()
    }

    /// The one before it.
    pub(crate) fn below(self, length: Length) -> Length {
        length - self.stride()
    }

    /// How many strides lead from `from` up to `to`.
    pub(crate) fn strides(self, from: Length, to: Length) -> u32 {
        to.0.saturating_sub(from.0) / self.stride()
    }

    /// The least length from `bound` up that is some strides above `least`.
    pub(crate) fn round_up(self, least: Length, bound: Length) -> Length {
        least + bound.0.saturating_sub(least.0).next_multiple_of(self.stride())
    }
}
