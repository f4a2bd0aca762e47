//! Boards and moves as text.
//!
//! A board holds each tile once, so text seldom makes one by accident. The reader leans on that:
//! it knows no file formats, only separators, and takes the reading under which the numbers are a
//! board. Each stage feeds the next:
//!
//! 1. `text` decodes bytes into lines, which a `pipe` may hold back. `margin` trims them, and `token`
//!    cuts them into cells and words.
//! 2. `queue` joins and splits lines at brackets, and lets the later stages look ahead.
//! 3. `heading` tells titles, sizes and column names from boards.
//! 4. `inline` finds a board within one line, and `grid` one that has a line for each row.
//! 5. `cells` settles which cell is the blank, and `reader` strings the stages together.

mod cells;
mod columns;
mod error;
mod grid;
mod heading;
mod inline;
mod line;
mod margin;
mod moves;
mod options;
mod packed;
mod pipe;
mod queue;
mod reader;
mod record;
mod remedy;
mod text;
mod token;
mod window;

pub use columns::Columns;
pub use error::{ParseOptionError, ReadError};
pub use moves::{MovesError, Notation};
pub use options::ReadOptions;
pub use reader::BoardReader;
pub use record::Record;
pub use remedy::Remedy;
