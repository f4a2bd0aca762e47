//! Saving the state of every board of a batch, so that a killed run can go on, and cutting a proof
//! into parts that run anywhere.
//!
//! | File | Job |
//! | --- | --- |
//! | `disk.rs`, `key.rs`, `stored.rs` | The files, the names of their boards, and a checkpoint's body |
//! | `file.rs` | The checkpoint of a run |
//! | `status.rs`, `saved.rs` | Where a saved proof stands |
//! | `part.rs`, `merge.rs` | The parts of a split, and adding them up |

mod disk;
mod file;
mod key;
mod merge;
mod part;
mod saved;
mod status;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use disk::SAVE_EVERY;
pub use file::Checkpoint;
pub(crate) use part::Origin;
pub use part::Part;
pub(crate) use saved::SavedRun;
pub use status::{IterationStatus, PartStatus, ProofStatus};
