//! The bounds to search under tile costs, where almost every node has a cost of its own.
//!
//! Each bound is chosen to multiply the work, going by the last two iterations (IDA*_CR: Sarkar and
//! others, 1991). One that proves far too large is given up for a lower one, as in budgeted tree
//! search (Helmert and others, 2019).

use crate::board::Length;
use crate::search::ida::IterationCount;

/// The growth to aim for. Less repeats more work, and more overshoots the optimum by more.
pub(super) const GROWTH: f64 = 5.0;
/// A leap is at most this many times as long as the last, or as short.
const MOST_CHANGE: f64 = 3.0;
/// An iteration is given up at this many times the size of the last, and no sooner than this.
const OVERGROWTH: u64 = 40;
const LEAST_BUDGET: u64 = 100_000;

/// What the next bound is chosen from.
pub(crate) struct Ladder<'a> {
    pub iterations: &'a [IterationCount],
    /// Those of the last two iterations under the present setting, or 0.
    pub sizes: [u64; 2],
    pub lower_bound: Length,
    /// The cheapest detour. No leap is shorter, and one so short is never given up.
    pub shortest: u32,
}

impl Ladder<'_> {
    /// How far the bound must rise to multiply the work by [`GROWTH`].
    pub fn leap(&self) -> u32 {
        let mut bounds = self.iterations.iter().rev().filter(|it| it.complete).map(|it| it.bound.0);
        let (Some(last), Some(before), true) = (bounds.next(), bounds.next(), self.sizes[0] > 0)
        else {
            return self.shortest;
        };
        let growth = (self.sizes[1] as f64 / self.sizes[0] as f64).max(1.0);
        let change = (GROWTH.ln() / growth.ln()).clamp(1.0 / MOST_CHANGE, MOST_CHANGE);
        ((f64::from(last.saturating_sub(before)) * change) as u32)
            .clamp(self.shortest, Length::MOST.0)
    }

    fn budget(&self) -> u64 {
        self.sizes[1].saturating_mul(OVERGROWTH).max(LEAST_BUDGET)
    }

    /// The expansions after which an iteration at `bound` is given up.
    pub fn budget_at(&self, bound: Length) -> u64 {
        if bound > self.lower_bound + self.shortest { self.budget() } else { u64::MAX }
    }

    /// A whole number of strides above the lower bound.
    pub fn next_bound(&self) -> Length {
        if self.sizes[1] == 0 {
            return self.lower_bound;
        }
        let too_large =
            self.iterations.iter().filter(|it| !it.complete && it.expanded >= self.budget());
        let halfway =
            too_large.filter_map(|it| Some(it.bound.0.checked_sub(self.lower_bound.0)? / 2));
        self.lower_bound + (halfway.fold(self.leap(), u32::min).max(self.shortest) - 2) / 2 * 2
    }
}
