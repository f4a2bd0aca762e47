//! An anytime solver for boards of any size, without tables on disk.
//!
//! The [`plan`] peels lines off the board until 2×2 cells round the blank's home are left. Placing
//! their tiles one by one ([`construct`]) gives the first solution. Each thread then runs passes of
//! a [`beam`] search, forwards and backwards, ever wider, the last sized to the time left
//! ([`schedule`], [`pace`]). A [`pass`] has up to three parts:
//!
//! 1. An opening. A large mixed board is *sorted*: the beam lowers the sum of the tiles' squared
//!    distances, so that most moves bring some tile nearer, while [`drift`] keeps the blank
//!    roaming. A lightly scrambled board is *retraced* down its Manhattan distance.
//! 2. The stages. The [`score`] adds to those squares the moves that the line's next tile needs
//!    ([`effort`]). A finished line is locked, and all boards that finished it go on.
//! 3. An endgame, which places the tiles of the last 16 cells at once.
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
use self::schedule::{BestSoFar, Schedule};
use crate::board::{Length, Move, Puzzle};
use crate::sys::{Instant, Stop, parallel};

/// The expansions that each thread makes when there is no deadline: a few seconds' worth.
const DEFAULT_WORK: u64 = 20_000_000;

/// The shortest solution found, which need not be optimal.
#[derive(Clone, Debug)]
pub(crate) struct Staged {
    /// `None` if the stop came before the first solution.
    pub moves: Option<Vec<Move>>,
    pub expanded: u64,
}

/// Some solution of a solvable puzzle, as fast as possible.
pub(crate) fn quick(puzzle: &Puzzle, stop: &Stop) -> Option<Vec<Move>> {
    let grid = PaddedBoard::new(puzzle);
    let stages = plan::stages(&grid, &mut fastrand::Rng::with_seed(0));
    Builder::new(puzzle.shape()).finish(grid, &stages, stop)
}

/// Looks for ever shorter solutions of a solvable puzzle on all workers, until `stop`
/// is due or one is as short as `lower_bound`. `improved` hears each of them, the first included.
pub(crate) fn solve(
    puzzle: &Puzzle,
    stop: &Stop,
    lower_bound: Length,
    improved: &(dyn Fn(&[Move]) + Sync),
) -> Staged {
    solve_with_work(puzzle, stop, lower_bound, improved, DEFAULT_WORK)
}

fn solve_with_work(
    puzzle: &Puzzle,
    stop: &Stop,
    lower_bound: Length,
    improved: &(dyn Fn(&[Move]) + Sync),
    work: u64,
) -> Staged {
    let began = Instant::now();
    let Some(first) = quick(puzzle, stop) else {
        return Staged { moves: None, expanded: 0 };
    };
    let construction = began.elapsed();
    let record = BestSoFar::new(first, lower_bound.max(puzzle.manhattan()), improved);
    let beam_stop = match stop.time_left() {
        Some(left) => stop.within(left.saturating_sub(construction * 3 / 2)),
        None => stop.clone(),
    };
    let threads = parallel::threads();
    let schedule = Schedule { puzzle, record: &record, stop, beam_stop, work, threads };
    let expanded = parallel::map(0..threads, |thread| schedule.run(thread)).into_iter().sum();
    Staged { moves: Some(record.into_moves()), expanded }
}
