//! Memory for the searches that keep every state.
//!
//! Everything grows by small blocks, and each block is charged to an [`Allowance`]
//! before it is allocated. So there is no growth peak beyond the limit, and no pause for copying
//! or rehashing that would make a search late for its stop.

mod allowance;
mod ids;
mod index;
mod rows;
mod stacks;
mod visited;

pub(super) use allowance::Allowance;
use ids::BLOCK_BYTES;
pub(super) use ids::StateId;
pub(super) use rows::Rows;
pub(super) use stacks::Stacks;
pub(super) use visited::{Visit, Visited};
