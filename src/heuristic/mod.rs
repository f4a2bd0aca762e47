//! Lower bounds on the moves that a board needs. None ever overestimates.

mod estimate;
mod linear_conflict;
mod manhattan;

pub(crate) use estimate::Estimate;
pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;

#[cfg(test)]
mod tests;
