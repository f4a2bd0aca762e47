//! What text says about a board's shape, and the one shape that agrees with all of it.

use super::cells::{Cells, is_square};
use super::error::Fault;
use crate::board::{BoardError, Shape};

/// It prints as an error message names it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(super) enum Size {
    #[error("{0}x{1}")]
    Exact(usize, usize),
    /// `4 3`: files differ on whether rows or columns come first.
    #[error("{0} by {1}")]
    EitherWay(usize, usize),
    #[error("{0} wide")]
    Width(usize),
    #[error("{0} high")]
    Height(usize),
    /// The side of a square, or the number of cells or tiles.
    #[error("{0}x{0}")]
    Side(usize),
}

impl Size {
    pub fn of(shape: Shape) -> Size {
        Size::Exact(shape.width(), shape.height())
    }

    /// A word such as `4x3`.
    pub fn of_word(word: &str) -> Option<Size> {
        let (width, height) = word.trim_end_matches(['.', '!']).split_once(['x', 'X', '*'])?;
        Some(Size::Exact(width.parse().ok().filter(|&width| width > 0)?, height.parse().ok()?))
    }

    pub fn allows(self, shape: Shape) -> bool {
        let sides = (shape.width(), shape.height());
        match self {
            Size::Exact(width, height) => sides == (width, height),
            Size::EitherWay(one, other) => sides == (one, other) || sides == (other, one),
            Size::Width(width) => sides.0 == width,
            Size::Height(height) => sides.1 == height,
            Size::Side(size) => sides == (size, size) || shape.area().wrapping_sub(size) <= 1,
        }
    }

    /// The numbers that it was written with.
    pub fn numbers(self) -> Vec<usize> {
        match self {
            Size::Exact(one, other) | Size::EitherWay(one, other) => vec![one, other],
            Size::Width(side) | Size::Height(side) | Size::Side(side) => vec![side],
        }
    }

    /// Makes one size of a width and a height, so that they hold or fail together.
    pub fn joined(mut sizes: Vec<Size>) -> Vec<Size> {
        for index in 1..sizes.len() {
            if let Some(
                &[Size::Width(width), Size::Height(height)]
                | &[Size::Height(height), Size::Width(width)],
            ) = sizes.get(index - 1..=index)
            {
                sizes.splice(index - 1..=index, [Size::Exact(width, height)]);
            }
        }
        sizes
    }
}

/// The shapes that `cells` could have.
pub(super) fn shapes(cells: &Cells) -> Vec<Shape> {
    let area = cells.tiles.len();
    let widths = (2..=Shape::MAX_SIDE.min(area / 2)).filter(|&width| area.is_multiple_of(width));
    let all = widths.filter_map(|width| Shape::new(width, area / width).ok());
    cells.rows.map_or_else(|| all.collect(), |rows| vec![rows])
}

/// All that is known of one board's shape.
#[derive(Default)]
pub(super) struct Sizes {
    /// These must hold.
    pub stated: Vec<Size>,
    /// Said in passing, or of an earlier board: these hold for a flat list that they fit.
    pub hints: Vec<Size>,
    /// Numbers of unknown meaning, of which two may be the sides.
    pub numbers: Vec<usize>,
}

impl Sizes {
    /// The shape, and in words where it comes from. `given` is the caller's.
    pub fn shape(
        self,
        cells: &Cells,
        given: Option<Shape>,
    ) -> Result<(Shape, &'static str), Fault> {
        let (area, mut shapes) = (cells.tiles.len(), shapes(cells));
        let count = shapes.len();
        if let Some(shape) = given.filter(|shape| cells.rows.is_none() && shape.area() != area) {
            return Err(BoardError::WrongCount { shape, found: area }.into());
        }
        // The caller may know that a heading puts the rows first.
        let loosened = |size| match size {
            Size::Exact(one, other) if given.is_some() => Size::EitherWay(one, other),
            size => size,
        };
        let stated = Size::joined(self.stated.into_iter().map(loosened).collect());
        for size in given.map(Size::of).into_iter().chain(stated) {
            if !shapes.iter().any(|&shape| size.allows(shape)) {
                let found = match shapes[..] {
                    [shape] => format!("is {shape}"),
                    _ => format!("has {area} cells"),
                };
                return Err(Fault::WrongSize(found, size.to_string()));
            }
            shapes.retain(|&shape| size.allows(shape));
        }
        let fits = |hint: &Size| {
            !matches!(hint, Size::Side(_)) && shapes.iter().any(|&shape| hint.allows(shape))
        };
        let hints: Vec<Size> = Size::joined(self.hints).into_iter().filter(fits).collect();
        shapes.retain(|&shape| hints.is_empty() || hints.iter().any(|hint| hint.allows(shape)));
        let square = shapes.iter().copied().find(|shape| shape.width() == shape.height());
        let is_named = |shape: &&Shape| {
            Some(**shape) != square
                && [shape.width(), shape.height()].iter().all(|side| self.numbers.contains(side))
        };
        match (&shapes[..], square) {
            (&[shape], _) if cells.rows.is_some() => Ok((shape, "its rows")),
            (&[shape], _) if given.is_some() => Ok((shape, "the size given")),
            (&[shape], _) if shapes.len() < count => Ok((shape, "the size in the text")),
            (&[one, other, ..], _) if shapes.len() < count => Err(Fault::EitherShape(one, other)),
            (_, Some(square)) => match shapes.iter().find(is_named) {
                Some(&oblong) => Err(Fault::EitherShape(square, oblong)),
                None => Ok((square, "its number of cells")),
            },
            ([], _) if is_square(area) => {
                Err(BoardError::SideOutOfRange { width: area.isqrt(), height: area.isqrt() }.into())
            }
            _ => Err(Fault::NotSquare(area)),
        }
    }
}
