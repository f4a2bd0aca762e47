//! The shortest solution so far, shared by all who look for a shorter one.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::board::{Length, Move, Puzzle};
use crate::sys::Cancel;

pub(crate) struct BestSoFar<'a> {
    moves: Mutex<Vec<Move>>,
    puzzle: &'a Puzzle,
    lower_bound: Length,
    improved: &'a (dyn Fn(&[Move]) + Sync),
    /// Thrown once a solution is as short as the lower bound.
    pub(super) settled: Cancel,
}

impl<'a> BestSoFar<'a> {
    /// `improved` hears each solution that is shorter than all before it.
    pub fn new(
        first: Vec<Move>,
        puzzle: &'a Puzzle,
        lower_bound: Length,
        improved: &'a (dyn Fn(&[Move]) + Sync),
    ) -> BestSoFar<'a> {
        let record = BestSoFar {
            moves: Mutex::new(first),
            puzzle,
            lower_bound,
            improved,
            settled: Cancel::new(),
        };
        record.settle_if_shortest(&record.held());
        record
    }

    fn held(&self) -> MutexGuard<'_, Vec<Move>> {
        self.moves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn moves(&self) -> Vec<Move> {
        self.held().clone()
    }

    /// Keeps `moves` if they are shorter, and tells whether they were.
    pub(super) fn offer(&self, moves: &[Move]) -> bool {
        let mut best = self.held();
        let is_shorter = self.puzzle.measure(moves) < self.puzzle.measure(&best);
        if is_shorter {
            // Under the lock, so that the lengths arrive in order.
            self.settle_if_shortest(moves);
            (self.improved)(moves);
            *best = moves.to_vec();
        }
        is_shorter
    }

    fn settle_if_shortest(&self, moves: &[Move]) {
        if self.puzzle.measure(moves) <= self.lower_bound.0.into() {
            self.settled.cancel();
        }
    }
}
