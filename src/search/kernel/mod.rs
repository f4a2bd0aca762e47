//! The search kernel: nodes, and the means to expand many at once. All unsafe search code is here.
//!
//! | File | Holds |
//! | --- | --- |
//! | `nodes.rs` | The safe list of one tree's nodes |
//! | `forest.rs` | The stacks of many trees, which share each batch |
//! | `expander.rs` | What both need: memory for nodes, and all stages as one call |
//! | `node.rs` | A node's bytes: each pattern's entry, each partition's slack, the board and the path |
//! | `expand.rs` | The four stages of expanding a batch |
//! | `walking.rs` | The stage before them, for deep boards |
//! | `lookups.rs` | The table look-ups of two of those stages |
//! | `lanes/` | The vector operations, for AVX-512, AVX2 and any processor |
//! | `rules.rs`, `root.rs` | What is laid out before a search |

#![allow(unsafe_code)]

mod expand;
mod expander;
mod forest;
mod lanes;
mod lookups;
mod node;
mod nodes;
mod root;
mod rules;
#[cfg(test)]
mod tests;
mod walking;

pub(crate) use expand::BATCH;
pub(crate) use forest::{Query, search_forest};
pub(crate) use nodes::Nodes;
pub(crate) use root::Root;
pub(crate) use rules::{Pruning, Rules};
