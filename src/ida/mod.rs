//! IDA* over pattern tables, in batches so that table reads overlap.
//!
//! One iteration is a [`Task`]: all paths that no partition rules out under a bound. A [`Unit`] is
//! a path into that tree, and stands for the subtree below it. Threads, checkpoints and cluster
//! ranks all exchange units. A task is a proof only when every one of its units has been searched.

mod automaton;
mod kernel;
mod sample;
mod simulate;
mod split;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use automaton::Automaton;
pub(crate) use kernel::{BATCH, Effort, Nodes, Root, Rules, Score};
pub(crate) use sample::Sample;
pub(crate) use simulate::simulate_splitting;
#[cfg(feature = "cluster")]
pub(crate) use split::Crew;
pub(crate) use split::with_crew;
pub(crate) use worker::{Aim, Swept, Task, Unit};
