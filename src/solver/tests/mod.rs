//! The solver as a whole.

pub(crate) mod counts;
mod deep;
mod lengths;
mod resuming;
mod rules;
mod stopping;
