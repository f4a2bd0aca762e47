//! Boards as Python hands them over: text, or the bytes of an array.
//!
//! Numbers do not go through the reader of text, which would take 16 or -1 for the blank. In an
//! array of many boards, such a row is far more likely a mistake.

use itertools::Either;
use pyo3::FromPyObject;
use pyo3::pybacked::PyBackedBytes;
use tilestar::api::{Conventions, Problem, SolveRequest};
use tilestar::{Board, Shape};

use crate::failure::Failure;

#[derive(Debug, FromPyObject)]
pub enum Boards {
    Text(String),
    Packed(Packed),
    /// Why Python could make neither of a row.
    Bad {
        reason: String,
    },
}

/// Boards of one shape, row by row, as little-endian integers.
#[derive(Debug, FromPyObject)]
pub struct Packed {
    data: PyBackedBytes,
    item_size: usize,
    is_signed: bool,
    boards: usize,
    cells: usize,
    /// Flat boards have none.
    width: Option<usize>,
}

impl Boards {
    pub fn problems(
        &self,
        request: &SolveRequest,
    ) -> impl Iterator<Item = Result<Problem, Failure>> {
        let only = |problem| Either::Left(std::iter::once(problem));
        let Boards::Packed(packed) = self else {
            return only(self.put_in(request.clone()).and_then(|request| Ok(request.problem()?)));
        };
        match layout(packed.cells, packed.width, &mut request.clone()) {
            Ok((shape, conventions)) => Either::Right((0..packed.boards).map(move |row| {
                Ok(conventions.problem(packed.board(row, shape, &conventions)?)?)
            })),
            Err(failure) => only(Err(failure)),
        }
    }

    /// Fails if there are many boards, and the same fault in all of them.
    pub fn check_layout(&self, request: &SolveRequest) -> Result<(), Failure> {
        match self {
            Boards::Packed(packed) if packed.boards > 1 => {
                layout(packed.cells, packed.width, &mut request.clone()).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Makes the only board that of the request.
    pub fn put_in(&self, mut request: SolveRequest) -> Result<SolveRequest, Failure> {
        match self {
            Boards::Text(text) => request.board = Some(text.clone()),
            Boards::Bad { reason } => Err(Failure::board(reason))?,
            Boards::Packed(packed) if packed.boards == 0 => {
                Err(Failure::board("expected a board"))?
            }
            Boards::Packed(packed) => {
                let (shape, conventions) = layout(packed.cells, packed.width, &mut request)?;
                request.start = Some(packed.board(0, shape, &conventions)?);
            }
        }
        Ok(request)
    }
}

impl Packed {
    fn board(&self, row: usize, shape: Shape, conventions: &Conventions) -> Result<Board, Failure> {
        let row_size = self.cells * self.item_size;
        let items = self.data[row * row_size..][..row_size].chunks_exact(self.item_size);
        let numbers = items.map(|item| self.number(item));
        if let Some(number) = numbers.clone().find(|&number| u16::try_from(number).is_err()) {
            return Err(Failure::board(format_args!(
                "tile {number} is out of range: a {shape} board has tiles 1 to {}, and 0 for the blank",
                shape.area() - 1
            )));
        }
        let order = conventions.reading.order.filter(|_| self.width.is_none()).unwrap_or_default();
        Ok(order.board(shape, numbers.map(|number| number as u16))?)
    }

    fn number(&self, item: &[u8]) -> i128 {
        let is_negative = self.is_signed && item.last().is_some_and(|&byte| byte >= 0x80);
        item.iter().rfold(-i128::from(is_negative), |number, &byte| number << 8 | i128::from(byte))
    }
}

/// Boards in rows give the request their shape. A flat board takes its own from `size`, else
/// from the goal, and else is square.
pub fn layout(
    cells: usize,
    width: Option<usize>,
    request: &mut SolveRequest,
) -> Result<(Shape, Conventions), Failure> {
    let shape_of = |width| Shape::new(width, cells.checked_div(width).unwrap_or(0));
    let own = width.map(shape_of).transpose()?;
    request.input.size = request.input.size.take().or(own.map(|shape| shape.to_string()));
    let conventions = request.input.conventions(&request.rules)?;
    let shape = match (own, conventions.reading.size) {
        (Some(own), Some(asked)) if own != asked => {
            return Err(Failure::board(format_args!("the board is {own} but size is {asked}")));
        }
        (_, Some(shape)) => shape,
        _ if cells.isqrt().pow(2) == cells => shape_of(cells.isqrt())?,
        _ => {
            return Err(Failure::board(format_args!(
                "{} cells do not make a square board; give the shape as size=\"WxH\"",
                cells
            )));
        }
    };
    Ok((shape, conventions))
}
