//! The plan of a search: a pure function from where it stands to its next step.
//!
//! Easy boards are plain IDA*. On a hard board the last iteration would cost more than all the
//! others, so the solution comes from cheaper searches, and IDA* only runs *the proof*: the
//! iteration just below the best solution's length. Each other step is taken when it costs a small
//! share of the proof that it might save.

mod inputs;
mod planner;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use inputs::{Findings, Resources, THREAD_RATE};
pub(crate) use planner::{EASY_ITERATION, SIZING_POPULATION, next_step};
pub(crate) use step::{Quota, Step};
