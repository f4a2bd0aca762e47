//! Requests and replies as plain data: the objects of the JSON API, without HTTP.
//!
//! Every front end goes through this module, so that goals, names, statuses and fields mean the same
//! in each. Requests deserialize, and replies serialize. `docs/page.md` lists their fields.
//!
//! ```
//! use tilestar::api::{self, SolveRequest, Status};
//! use tilestar::{Control, Solver, TableStore};
//!
//! # let folder = tempfile::tempdir()?;
//! let solver = Solver::new(TableStore::new(folder.path()), None)?;
//! let request: SolveRequest = serde_json::from_str(r#"{"board": "1 2 3/4 5 6/0 7 8"}"#)?;
//! let reply = api::solve(&request, &solver, &Control::new())?;
//! assert_eq!(reply.status, Status::Solved);
//! assert_eq!(serde_json::to_value(&reply)?["moves"], "RR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A front end that streams many boards reads its settings once, as [`Conventions`], runs the
//! solver itself, and turns each outcome into a [`SolveReply`].
//!
//! Nothing here reads a clock, starts a thread or opens a file.

mod boards;
pub mod cube;
mod error;
mod estimate;
mod names;
mod picture;
mod playing;
mod problem;
mod progress;
mod reply;
mod solutions;
mod solving;
mod status;
mod written;

pub use boards::{BoardReply, BoardRequest, RandomRequest, parse, random, random_with};
pub use error::{ApiError, ErrorReply};
pub use estimate::{EffortReply, EstimateReply, estimate};
pub use names::Named;
pub use picture::{PictureError, picture};
pub use playing::play;
pub use problem::{Conventions, Problem};
pub use progress::ProgressReply;
pub use reply::{HintReply, IterationReply, SolveReply};
pub use solutions::{GradeReply, MistakeReply, MovesRequest, apply, grade, render, shorten};
#[cfg(feature = "serve")]
pub(crate) use solving::CheckedRequest;
pub use solving::{SolveRequest, hint, solve};
pub use status::Status;
