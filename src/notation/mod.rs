//! Boards and moves as text.
//!
//! The reader's rule: text that could change the answer is used or refused, and only the rest is
//! skipped. So every form of input comes down to boards and *facts* about them, such as a width, a
//! goal, or a doubt about the goal. No board becomes a record until all of its facts agree.
//!
//! | Step | Files |
//! | --- | --- |
//! | Bytes to lines of tokens | `text`, `pipe`, `queue`, `join`, `line`, `token`, `packed` |
//! | Named values to facts | `json`, `header`, `table`, `field`, and the vocabulary in `role` |
//! | Free text to facts | `phrase`, `measure`, `remark`, and for the board itself `locate` and `grid` |
//! | Choosing among those for each line | `scanner` |
//! | Facts to records | `reader` says whose they are; `entry`, `size` and `cells` what they come to |

mod cells;
mod entry;
mod error;
mod fact;
mod field;
mod grid;
mod header;
mod join;
mod json;
mod line;
mod locate;
mod measure;
mod moves;
mod packed;
mod phrase;
mod pipe;
mod queue;
mod reader;
mod record;
mod remark;
mod remedy;
mod role;
mod scanner;
mod size;
mod table;
mod text;
mod token;

pub use error::{ParseOptionError, ReadError};
pub use moves::{MovesError, Notation};
pub(crate) use pipe::Pipe;
pub use reader::BoardReader;
pub use record::{ReadNote, ReadOptions, Record};
pub use remedy::Remedy;
pub use table::Columns;
pub(crate) use table::Splitter;
pub(crate) use text::TextLines;
pub use text::read_text;
