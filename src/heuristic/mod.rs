//! Lower bounds on the moves that a board needs. None overestimates, unless it is weighted.

mod additive;
mod choose;
mod colours;
mod costs;
mod crossings;
mod estimate;
mod hamming;
mod linear_conflict;
mod manhattan;
mod packings;
mod sampled;
mod walking;
mod weight;

#[cfg(test)]
mod tests;

pub(crate) use additive::{Additive, Reading};
pub(crate) use choose::{Choice, expansion_cost};
pub(crate) use colours::{AbstractBoard, ColourBound, LANES, Transition};
pub(crate) use costs::{CostEntry, CostPartition, PricedManhattan};
pub(crate) use crossings::Crossings;
pub(crate) use estimate::Estimate;
pub(crate) use hamming::Hamming;
pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
pub(crate) use packings::Packings;
pub(crate) use sampled::Sampled;
pub(crate) use walking::{AxisState, Walking, WalkingState};
pub use weight::{ParseWeightError, Weight};
