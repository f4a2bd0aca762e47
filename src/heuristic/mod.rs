//! Lower bounds on the moves that a board needs. None ever overestimates.

mod additive;
mod choose;
mod estimate;
mod linear_conflict;
mod manhattan;

pub(crate) use additive::{Additive, Reading};
pub(crate) use choose::{Choice, Sampled, expansion_cost};
pub(crate) use estimate::Estimate;
pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;

#[cfg(test)]
mod tests;
