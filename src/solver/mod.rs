//! A board's way from a [`Puzzle`](crate::Puzzle) to a checked [`Outcome`].
//!
//! Each row uses only those above it. To follow a board, read from the last row up.
//!
//! | Module | Job |
//! | --- | --- |
//! | `options`, `outcome`, `error` | What goes in, and what comes out |
//! | `engine/` | Which search and which tables serve a puzzle |
//! | `state/` | What is known about one board, and its clock |
//! | `checkpoint/` | That state in a file, whole or in parts |
//! | `control` | Watching and cancelling |
//! | `plan/` | A pure function from the state to the next step |
//! | `steps/` | Taking one step: loading tables, an iteration, a shorter solution, better tables |
//! | `driver` | The one loop that takes the plan's steps until the bound meets a solution |
//! | `solve`, `batch` | One board from start to finish, and many boards in order |
//! | `facade`, `tables` | The public [`Solver`] |

mod batch;
mod checkpoint;
mod control;
mod driver;
mod engine;
mod error;
mod facade;
mod options;
mod outcome;
mod plan;
mod solve;
mod state;
mod steps;
mod tables;
#[cfg(test)]
pub(crate) mod tests;

pub use checkpoint::{Checkpoint, IterationStatus, Part, PartStatus, ProofStatus};
pub use control::{Control, Event, Progress, Stage};
pub use error::{CheckpointError, SolveError};
pub use facade::Solver;
pub use options::{Algorithm, Heuristic, Options, ParseTimeError, Technique, TimeLimit};
pub use outcome::{Answer, CostBounds, Limit, Listing, Outcome};

// For the users of the solver in `analysis` and `cluster`.
#[cfg(feature = "cluster")]
pub(crate) use {
    batch::solve_in_order,
    engine::Setting,
    steps::{Assignment, Machines, Watch},
};
pub(crate) use {
    batch::{Group, in_order},
    checkpoint::{Origin, SAVE_EVERY, SavedRun},
    driver::{FIRST_TRY, MOST_SIDE_BY_SIDE, drive, try_without_tables},
    engine::{Engine, Formula, Improver, LoadedSetting, SearchTree},
    plan::{Quota, Resources, Step},
    solve::{solve_board, solve_from},
    state::SearchState,
    steps::{Context, Solving},
};
