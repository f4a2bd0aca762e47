//! Parallel IDA* over any tree.
//!
//! IDA* searches all paths that a heuristic allows under a bound, and raises the bound until one
//! reaches the goal (Korf, 1985). A [`Unit`] is a path into one bound's tree, and stands for the
//! subtree below it. An [`Iteration`] starts as one unit, the empty path, and rules its bound out
//! only when no unit is left. Threads, checkpoints and cluster ranks all exchange units, so none
//! of them knows what expands the nodes.
//!
//! | File | Job |
//! | --- | --- |
//! | `unit.rs` | Units, and what a search of them looks for and counts |
//! | `tree.rs` | What the driver needs from a heuristic: [`Tree`] and [`Frontier`] |
//! | `iteration.rs` | One bound's search, and what it proves |
//! | `worker.rs` | One thread's share of it |
//! | `split.rs` | Sharing it between threads |
//! | `simulate.rs` | The same sharing on more threads than the machine has |
//! | `divide.rs` | Sharing it ahead of time, between runs that never talk to each other |

mod divide;
mod iteration;
mod simulate;
mod split;
mod tree;
mod unit;
mod worker;

pub(crate) use divide::{Share, divide};
pub(crate) use iteration::Iteration;
pub use iteration::IterationCount;
pub(crate) use simulate::simulate_splitting;
#[cfg(feature = "cluster")]
pub(crate) use split::Crew;
pub(crate) use split::search_on;
#[cfg(any(feature = "cluster", test))]
pub(crate) use split::with_crew;
pub(crate) use tree::{Frontier, Task, Tree};
pub(crate) use unit::{Aim, Effort, Score, TaskResult, Unit};
pub(crate) use worker::{pause_if, search_alone};
