//! Saving the state of every board of a batch, so that a killed run can go on.

mod file;
mod saver;
mod stored;

pub use file::Checkpoint;
pub(crate) use saver::Saver;
