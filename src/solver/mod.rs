//! The one facade over all searches. `docs/architecture.md` follows a board through these files.

mod batch;
mod cache;
mod checkpoint;
mod choose;
mod clock;
mod context;
mod control;
mod facade;
mod hint;
mod improve;
mod iterate;
mod large;
mod listing;
mod machines;
mod measure;
mod options;
mod outcome;
mod painted;
mod plan;
mod prepare;
mod prove;
mod quads;
mod resume;
#[cfg(test)]
mod rules_tests;
mod setting;
mod shorter;
mod solve;
mod state;
#[cfg(test)]
mod stop_tests;
mod tables;
#[cfg(test)]
mod tests;
mod textbook;
mod tune;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use control::{Control, Event, Progress, Stage};
pub use facade::Solver;
pub use hint::Hint;
pub use measure::{Measurement, Simulation};
pub use options::{
    Algorithm, Heuristic, Options, ParseTimeError, Technique, TimeLimit, UnknownTechnique,
};
pub use outcome::{Answer, Limit, Listing, Outcome, SolveError};
#[cfg(feature = "cluster")]
pub(crate) use {
    batch::solve_in_order,
    context::Context,
    machines::{Assignment, Machines, Watch},
    setting::{LoadedSetting, Setting},
};
