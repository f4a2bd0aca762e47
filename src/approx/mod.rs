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
mod work;
mod zobrist;

use std::time::Duration;

pub(crate) use record::BestSoFar;
#[cfg(feature = "fit")]
pub(crate) use whole::fit::fit_weights;
pub(crate) use whole::{BeamResources, scoring_frame, shorten_path};

use self::whole::Rounds;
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
pub(crate) fn improve(
    puzzle: &Puzzle,
    resources: BeamResources<'_>,
    record: &BestSoFar<'_>,
) -> u64 {
    let (area, (short, long)) = (puzzle.shape().area(), puzzle.shape().sides());
    if area <= MAX_CELLS || (area <= whole::MOST_CELLS && long <= MOST_OBLONG * short) {
        return Rounds::new(puzzle, resources, record).improve();
    }
    let share = 1.0 - (ENDING_CELLS / area as f64).min(0.5);
    let time = resources.stop.time_left().map_or(Duration::MAX, |left| left.mul_f64(share));
    let plain = assign::without_colours(puzzle, &mut fastrand::Rng::with_seed(0));
    staged::improve(&plain, &resources.stop.within(time), record)
        + Rounds::new(puzzle, resources, record).shorten_ending()
}
