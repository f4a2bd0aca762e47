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
//! The server and the bindings go from JSON to JSON by a [`Route`]. A front end that streams many
//! boards reads its options once, as [`Conventions`], gives the solver a batch, and turns each
//! outcome into a [`SolveReply`].
//!
//! Nothing here reads a clock, starts a thread or opens a file.

mod boards;
pub mod cube;
mod error;
mod estimate;
mod options;
mod picture;
mod playing;
mod problem;
mod progress;
mod request;
mod routes;
mod solutions;
mod solving;
mod status;
mod step;
mod verdict;

pub use boards::{BoardReply, parse, random, random_boards};
pub use error::{ApiError, ErrorReply};
pub use estimate::{EffortReply, EstimateReply, Evaluation, estimate};
pub use options::{InputOptions, RuleOptions, SearchOptions};
pub use picture::{PictureError, picture};
pub use playing::{play, solving_notation};
pub use problem::{Conventions, Problem, ProblemReply};
pub use progress::ProgressReply;
pub use request::SolveRequest;
pub use routes::Route;
pub use solutions::{GradeReply, MistakeReply, apply, grade, render, shorten};
pub use solving::{CostReply, HintReply, IterationReply, SolveReply, Status, hint, solve};
pub use status::{PartReply, StatusReply};
pub use step::{ACTIONS, StepError, step};
pub use verdict::{Verdict, VerifyReply, verify};
