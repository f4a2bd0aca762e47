//! What the breadth-first searches need to know about a puzzle.
//!
//! A state is a few words, equally many for all states of a space, and two states are the same
//! exactly when their words are. Every step costs 1 and has an inverse, so a search can run from
//! either end and can retrace its way from the last step of each state.

use crate::board::Length;

/// A piece of a packed state.
pub(crate) type Word = u64;

/// The states of a puzzle, among them a start that reaches a goal.
pub(crate) trait Space {
    type Step: Copy + PartialEq + Send + 'static;

    fn start(&self) -> &[Word];

    fn goal(&self) -> &[Word];

    /// Every step, and with each its inverse.
    fn steps(&self) -> &[Self::Step];

    fn inverse(step: Self::Step) -> Self::Step;

    /// Takes `step`, or returns false where it is illegal. The state is then of no use.
    fn apply(&self, state: &mut [Word], step: Self::Step) -> bool;

    /// The least length from `bound` up that a solution could have.
    fn tighten(&self, bound: Length) -> Length {
        bound
    }
}
