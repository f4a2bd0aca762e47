//! The `status` field.

use serde::Serialize;

/// How a request ended, or that it has not. It serializes in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The search goes on.
    Working,
    /// There is a solution, which may not be proved optimal.
    Solved,
    /// No moves reach the goal.
    Unsolvable,
    /// A limit came before any solution.
    Stopped,
    /// The request was bad, or the search failed.
    Error,
}
