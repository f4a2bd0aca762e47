//! Boards and moves as text.
//!
//! The reader fails closed: structure decides what text means, and a list of words may only admit.
//! An input has one format. Each format turns its text into the same entries of named values, and
//! one function turns an entry into a puzzle. Nothing depends on when the bytes arrive.
//!
//! `reader` hands the text to `json`, `table` or `lines`, and each `entry` to `puzzle`. That reads
//! the board with `token` and `cells`, and asks `size` for its shape and `doubts` for objections.

mod cells;
mod doubts;
mod entry;
mod error;
mod json;
mod letters;
mod lines;
mod moves;
mod names;
mod options;
mod prose;
mod puzzle;
mod reader;
mod size;
mod table;
mod token;

pub use error::ReadError;
pub use moves::Notation;
pub use options::{Columns, ParseColumnsError, ReadOptions};
pub use reader::{BoardReader, ReadNote};
