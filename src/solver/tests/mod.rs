//! The solver as a whole.

mod batches;
mod costs;
pub(crate) mod counts;
mod deep;
mod lengths;
mod resuming;
mod rules;
mod stopping;
