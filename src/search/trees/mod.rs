//! The trees that IDA* can search. A new heuristic needs only an
//! [`Estimate`](crate::heuristic::Estimate), which `plain.rs` makes a tree of. The other two are
//! faster ways for one kind of table each.

mod colours;
mod patterns;
mod plain;

pub(crate) use colours::ColourTree;
pub(crate) use plain::{Informed, PlainTree};
