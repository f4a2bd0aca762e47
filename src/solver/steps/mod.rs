//! The steps of a solve, as methods of the [`Solving`] that they change.
//!
//! | File | Step |
//! | --- | --- |
//! | `load.rs` | Getting the strongest setting ready that the limits allow |
//! | `stronger.rs` | Stronger tables for a long batch |
//! | `iterate.rs` | An iteration of IDA*, on the `machines.rs` |
//! | `improve.rs`, `shorter.rs` | A shorter solution, over the pattern tables and without them |
//! | `tune.rs`, `choose.rs` | Partitions and a direction for a hard board |
//! | `walking.rs` | Walking distance for a deep one |
//! | `classic.rs` | A* or a breadth-first search, in place of all these |
//! | `listing.rs` | Every optimal solution, once the length is proved |

mod choose;
mod classic;
mod context;
mod improve;
mod iterate;
mod listing;
mod load;
mod machines;
mod saver;
mod shorter;
mod stronger;
mod tune;
mod walking;

pub(crate) use context::{Context, Solving};
#[cfg(feature = "cluster")]
pub(crate) use machines::{Assignment, Machines, Watch};
