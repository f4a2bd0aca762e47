//! Short solutions without a proof that they are shortest.
//!
//! | Module | For |
//! | --- | --- |
//! | [`beam`] | Boards of up to 25 cells, over the tables of the proof |
//! | [`whole`] | Boards of up to 128 cells, and stretches of any path |
//! | [`staged`] | Larger and very narrow boards, a line at a time; and every first solution |

mod assign;
pub(crate) mod beam;
mod record;
mod staged;
#[cfg(test)]
mod tests;
mod whole;

use std::time::Duration;

pub(crate) use record::BestSoFar;
pub(crate) use whole::{Means, scoring_frame, shorten_path};

use crate::board::{MAX_CELLS, Move, Puzzle};
use crate::sys::Stop;

/// A board that is more than this many times as long as wide is left to the stages.
const MOST_OBLONG: usize = 3;
/// After the stages, the ending gets a share of the time: this over the board's area, up to half.
const ENDING_CELLS: f64 = 80.0;

/// Some solution of a solvable puzzle, as fast as possible.
pub(crate) fn quick(puzzle: &Puzzle, stop: &Stop) -> Option<Vec<Move>> {
    staged::quick(&assign::without_colours(puzzle, &mut fastrand::Rng::with_seed(0)), stop)
}

/// Looks for shorter solutions on all workers, until the stop is due or one is as short as the lower
/// bound. Returns the expansions.
pub(crate) fn improve(puzzle: &Puzzle, means: Means<'_>, record: &BestSoFar<'_>) -> u64 {
    let (shape, area) = (puzzle.shape(), puzzle.shape().area());
    let (short, long) = (shape.width().min(shape.height()), shape.width().max(shape.height()));
    if area <= MAX_CELLS || (area <= whole::MOST_CELLS && long <= MOST_OBLONG * short) {
        return whole::improve(puzzle, means, record);
    }
    let share = 1.0 - (ENDING_CELLS / area as f64).min(0.5);
    let time = means.stop.time_left().map_or(Duration::MAX, |left| left.mul_f64(share));
    let plain = assign::without_colours(puzzle, &mut fastrand::Rng::with_seed(0));
    staged::improve(&plain, &means.stop.within(time), record)
        + whole::shorten_ending(puzzle, means, record)
}

/// A random-looking key for a tile on a cell. A table of them would not fit in any cache.
#[inline(always)]
fn zobrist(tile: u64, cell: u64) -> u64 {
    let spread = (tile << 16 | cell).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = u128::from(spread) * u128::from(spread ^ 0xd6e8_feb8_6659_fd93);
    (product >> 64) as u64 ^ product as u64
}
