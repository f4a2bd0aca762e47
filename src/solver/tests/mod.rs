//! The solver as a whole.

mod batches;
pub(crate) mod counts;
mod deep;
mod lengths;
mod resuming;
mod rules;
mod stopping;
