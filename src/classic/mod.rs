//! The textbook searches: A*, the breadth-first searches and plain IDA*, and IDA* over colour tables.
//!
//! Each returns a shortest solution, or a lower bound that it has proved.

pub(crate) mod astar;
pub(crate) mod batched;
pub(crate) mod bfs;
pub(crate) mod bidirectional;
mod budget;
pub(crate) mod deepening;
mod sliding;
mod space;
mod store;
mod walker;
mod wave;

pub(crate) use budget::{Budget, End, Searched};
pub(crate) use space::{Space, Word};

#[cfg(test)]
mod classic_tests;
