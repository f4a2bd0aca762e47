//! What is known about one board's search, and how much time it has.

mod clock;
mod counters;
mod ladder;
mod search;

pub(crate) use clock::SolveClock;
pub(crate) use counters::Counters;
pub(crate) use search::{OpenIteration, SearchState};
