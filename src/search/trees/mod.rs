//! The trees that IDA* can search. A new heuristic needs only an
//! [`Estimate`](crate::heuristic::Estimate), which `plain.rs` makes a tree of. The others are
//! faster ways for one kind of table each, and two of those share the frontier in `layers.rs`.

mod colours;
mod costs;
mod layers;
mod patterns;
mod plain;
mod transpositions;

pub(crate) use colours::ColourTree;
pub(crate) use costs::CostTree;
pub(crate) use plain::{Informed, PlainTree};
