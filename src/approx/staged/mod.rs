//! An anytime solver for boards of any size, without tables on disk.
//!
//! The [`plan`] peels lines off the board until 2×2 cells round the blank's home are left. Placing
//! their tiles one by one ([`construct`]) gives the first solution. Each thread then runs passes of
//! a [`beam`] search, forwards and backwards, ever wider, the last sized to the time left
//! ([`schedule`], [`pace`]). A [`pass`] has up to two parts:
//!
//! 1. An opening. A large mixed board is *sorted*: the beam lowers the sum of the tiles' squared
//!    distances, so that most moves bring some tile nearer, while [`drift`] keeps the blank
//!    roaming. A lightly scrambled board is *retraced* down its Manhattan distance.
//! 2. The stages. The [`score`] adds to those squares the moves that the line's next tile needs
//!    ([`effort`]). A finished line is locked, and all boards that finished it go on.
//!
//! A stage that stalls, or that the clock cuts short, is constructed from the beam's best board,
//! so a pass ends in a solution. The beam is a tree of moves over a single board ([`tour`]): the
//! cost of a node and the memory that it takes do not depend on the board's size.

mod beam;
mod construct;
mod drift;
mod effort;
mod grid;
mod pace;
mod pass;
mod plan;
mod schedule;
mod score;
#[cfg(test)]
mod tests;
mod tour;

use self::construct::Builder;
use self::grid::PaddedBoard;
use self::schedule::Schedule;
use super::BestSoFar;
use super::work::DEFAULT_WORK;
use crate::board::{Move, Puzzle};
use crate::sys::{Instant, Stop, parallel};

/// Some solution of a solvable puzzle, as fast as possible.
pub(crate) fn quick(puzzle: &Puzzle, stop: &Stop) -> Option<Vec<Move>> {
    let grid = PaddedBoard::new(puzzle);
    let stages = plan::stages(&grid, &mut fastrand::Rng::with_seed(0));
    Builder::new(puzzle.shape()).finish(grid, &stages, stop)
}

/// Looks for ever shorter solutions of a solvable puzzle on all workers, until `stop` is due or one
/// is as short as the lower bound. Returns the expansions.
pub(crate) fn improve(puzzle: &Puzzle, stop: &Stop, record: &BestSoFar<'_>) -> u64 {
    improve_with_work(puzzle, stop, record, DEFAULT_WORK)
}

fn improve_with_work(puzzle: &Puzzle, stop: &Stop, record: &BestSoFar<'_>, work: u64) -> u64 {
    let began = Instant::now();
    // A pass that is cut short constructs the rest, and this tells how long that may take.
    if quick(puzzle, stop).is_none() {
        return 0;
    }
    let beam_stop = match stop.time_left() {
        Some(left) => stop.within(left.saturating_sub(began.elapsed() * 3 / 2)),
        None => stop.clone(),
    };
    let threads = parallel::threads();
    let schedule = Schedule { puzzle, record, stop, beam_stop, work, threads };
    parallel::map(0..threads, |thread| schedule.run(thread)).into_iter().sum()
}
