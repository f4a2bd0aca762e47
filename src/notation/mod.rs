//! Boards and moves as text.
//!
//! The reader's rule: text that could change the answer is used or refused, and only the rest is
//! skipped. So every form of input comes down to boards and *facts* about them, such as a width, a
//! goal, or a doubt about the goal. No board becomes a record until all of its facts agree.
//!
//! | Step | Files |
//! | --- | --- |
//! | Bytes to lines of tokens | `text`, `pipe`, `queue`, `join`, `line`, `token`, `packed` |
//! | Lines to named values | `json`, `header` and `table`, `clause`; `scanner` picks one for each line |
//! | Values to boards and facts | `field`, with the vocabulary in `role`; `locate`, `grid`, `prose` |
//! | Facts to records | `names` and `ledger` say whose they are; `entry` and `cells` what they come to |

/// A pattern, compiled when it is first used.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a fixed pattern"));
        &*REGEX
    }};
}

mod cells;
mod clause;
mod entry;
mod error;
mod fact;
mod field;
mod grid;
mod header;
mod join;
mod json;
mod ledger;
mod line;
mod locate;
mod moves;
mod names;
mod packed;
mod pipe;
mod prose;
mod queue;
mod reader;
mod record;
mod remedy;
mod role;
mod scanner;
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
