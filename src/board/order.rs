//! The orders in which a flat list may give a board.

use super::{Board, BoardError, Shape, UnknownName};

/// How a flat list gives a board. It parses from `rows`, `columns` or `positions`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[non_exhaustive]
pub enum Order {
    /// The tiles, row by row.
    #[default]
    #[strum(to_string = "rows", serialize = "row-major")]
    Rows,
    /// The tiles, column by column.
    #[strum(to_string = "columns", serialize = "column-major")]
    Columns,
    /// The cell of each tile, counted from 0, with the blank's first.
    Positions,
}

impl Order {
    /// The board that `list` gives in this order.
    pub fn board(
        self,
        shape: Shape,
        list: impl IntoIterator<Item = u16>,
    ) -> Result<Board, BoardError> {
        let listed = Board::new(shape, list)?;
        let (width, height) = (shape.width(), shape.height());
        let by_columns = |cell: usize| listed.tiles()[cell % width * height + cell / width].0;
        match self {
            Order::Rows => Ok(listed),
            Order::Columns => Board::new(shape, (0..shape.area()).map(by_columns)),
            Order::Positions => {
                Board::new(shape, listed.cells_of_tiles().iter().map(|cell| cell.0))
            }
        }
    }
}
