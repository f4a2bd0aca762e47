//! What the caller tells the reader about the text.

use super::columns::Columns;
use crate::board::Shape;

/// What the reader need not work out for itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of every board. Without it, a flat list is square unless the file says otherwise.
    pub size: Option<Shape>,
    /// The columns of each line.
    pub columns: Option<Columns>,
    /// A symbol for the blank, besides the usual ones.
    pub blank: Option<String>,
}
