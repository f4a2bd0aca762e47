//! Boards as Python hands them over: text, or the bytes of an array.
//!
//! Numbers do not go through the reader of text, which would take 16 or -1 for the blank. In an
//! array of many boards, such a row is far more likely a mistake.

use itertools::Either;
use pyo3::FromPyObject;
use pyo3::pybacked::PyBackedBytes;
use tilestar::api::{Conventions, Problem};
use tilestar::{Board, Shape};

use crate::failure::Failure;
use crate::settings::Settings;

#[derive(Debug, FromPyObject)]
pub enum Boards {
    Text(String),
    Packed(Packed),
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
    pub fn problems(&self, settings: &Settings) -> impl Iterator<Item = Result<Problem, Failure>> {
        let packed = match self {
            Boards::Text(text) => return Either::Left(std::iter::once(settings.read(text))),
            Boards::Packed(packed) => packed,
        };
        match packed.layout(settings) {
            Ok((shape, conventions)) => Either::Right(
                (0..packed.boards)
                    .map(move |row| Ok(conventions.problem(packed.board(row, shape)?, None)?)),
            ),
            Err(failure) => Either::Left(std::iter::once(Err(failure))),
        }
    }

    pub fn only_problem(&self, settings: &Settings) -> Result<Problem, Failure> {
        self.problems(settings).next().unwrap_or_else(|| Err(Failure::board("expected a board")))
    }
}

impl Packed {
    /// A flat board takes its shape from `size`, else from the goal, and else is square.
    fn layout(&self, settings: &Settings) -> Result<(Shape, Conventions), Failure> {
        let shape_of = |width| Shape::new(width, self.cells.checked_div(width).unwrap_or(0));
        let (own, asked) = (self.width.map(shape_of).transpose()?, settings.size()?);
        if let Some((own, asked)) = own.zip(asked).filter(|(own, asked)| own != asked) {
            return Err(Failure::board(format_args!("the board is {own} but size is {asked}")));
        }
        let conventions = settings.conventions(own.or(asked))?;
        let shape = match conventions.reading.size {
            Some(shape) => shape,
            None if self.cells.isqrt().pow(2) == self.cells => shape_of(self.cells.isqrt())?,
            None => {
                return Err(Failure::board(format_args!(
                    "{} cells do not make a square board; give the shape as size=\"WxH\"",
                    self.cells
                )));
            }
        };
        Ok((shape, conventions))
    }

    fn board(&self, row: usize, shape: Shape) -> Result<Board, Failure> {
        let row_size = self.cells * self.item_size;
        let items = self.data[row * row_size..][..row_size].chunks_exact(self.item_size);
        let numbers = items.map(|item| self.number(item));
        if let Some(number) = numbers.clone().find(|&number| u16::try_from(number).is_err()) {
            return Err(Failure::board(format_args!(
                "tile {number} is out of range: a {shape} board has tiles 1 to {}, and 0 for the blank",
                shape.area() - 1
            )));
        }
        Ok(Board::new(shape, numbers.map(|number| number as u16))?)
    }

    fn number(&self, item: &[u8]) -> i128 {
        let is_negative = self.is_signed && item.last().is_some_and(|&byte| byte >= 0x80);
        item.iter().rfold(-i128::from(is_negative), |number, &byte| number << 8 | i128::from(byte))
    }
}
