//! The textbook searches that store their states: A*, and breadth-first search from one end or both.
//!
//! Each runs on one thread, and returns the bound that it has proved, with a solution if it found one.

pub(crate) mod astar;
pub(crate) mod breadth_first;
mod budget;
mod sliding;
mod space;
mod store;
#[cfg(test)]
mod tests;
mod wave;

pub(crate) use breadth_first::Ends;
pub(crate) use budget::{Budget, End, Searched};
pub(crate) use space::{Space, Word};
