//! What text says about a board's shape, and the one shape that agrees with all of it.

use itertools::Itertools;

use super::cells::{Cells, is_square};
use super::error::Fault;
use super::fact::{Fact, Rule};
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
    pub fn joined(sizes: impl IntoIterator<Item = Size>) -> impl Iterator<Item = Size> {
        sizes.into_iter().coalesce(|one, next| match (one, next) {
            (Size::Width(width), Size::Height(height))
            | (Size::Height(height), Size::Width(width)) => Ok(Size::Exact(width, height)),
            apart => Err(apart),
        })
    }

    pub fn area(self) -> Option<usize> {
        let (Size::Exact(one, other) | Size::EitherWay(one, other)) = self else { return None };
        one.checked_mul(other)
    }
}

/// The shapes that `cells` could have.
pub(super) fn shapes(cells: &Cells) -> Vec<Shape> {
    let area = cells.tiles.len();
    let widths = (2..=Shape::MAX_SIDE.min(area / 2)).filter(|&width| area.is_multiple_of(width));
    let all = widths.filter_map(|width| Shape::new(width, area / width).ok());
    cells.rows.map_or_else(|| all.collect(), |rows| vec![rows])
}

/// The shape, and in words where it comes from. `given` is the caller's.
pub(super) fn shape(
    cells: &Cells,
    facts: &[Fact],
    given: Option<Shape>,
) -> Result<(Shape, &'static str), Fault> {
    let (mut stated, mut hints, mut initials) = (Vec::new(), Vec::new(), Vec::new());
    let (mut numbers, mut unread) = (Vec::new(), None);
    for fact in facts {
        match fact {
            // The caller may know that a heading puts the rows first.
            &Fact::Size(Size::Exact(one, other)) if given.is_some() => {
                stated.push(Size::EitherWay(one, other))
            }
            Fact::Size(size) => stated.push(*size),
            Fact::Hint(Size::Side(_)) => {}
            Fact::Hint(size) => hints.push(*size),
            Fact::Rule(_, Ok(Rule::GoalCells(goal))) => hints.extend(goal.rows.map(Size::of)),
            Fact::Initial(size) => initials.push(*size),
            Fact::Number(number) => numbers.push(*number),
            Fact::UnreadSize(text) => unread = Some(text),
            _ => {}
        }
    }
    stated.extend(Size::joined(initials).filter(|size| size.area().is_some()));

    // What is stated must hold.
    let (area, mut shapes) = (cells.tiles.len(), shapes(cells));
    let count = shapes.len();
    if let Some(shape) = given.filter(|shape| cells.rows.is_none() && shape.area() != area) {
        return Err(BoardError::WrongCount { shape, found: area }.into());
    }
    let fits = |size: &Size, shapes: &[Shape]| shapes.iter().any(|&shape| size.allows(shape));
    for size in given.map(Size::of).into_iter().chain(Size::joined(stated)) {
        match shapes[..] {
            _ if fits(&size, &shapes) => shapes.retain(|&shape| size.allows(shape)),
            [shape] => return Err(Fault::WrongSize(format!("is {shape}"), size)),
            _ => return Err(Fault::WrongSize(format!("has {area} cells"), size)),
        }
    }
    // A hint holds only where it fits.
    let hints = Size::joined(hints).filter(|hint| fits(hint, &shapes)).collect_vec();
    shapes.retain(|&shape| hints.is_empty() || hints.iter().any(|hint| hint.allows(shape)));

    let is_even = |shape: &&Shape| shape.width() == shape.height();
    let is_named = |it: &&Shape| numbers.contains(&it.width()) && numbers.contains(&it.height());
    match (&shapes[..], shapes.iter().find(is_even)) {
        (&[shape], _) if cells.rows.is_some() => Ok((shape, "its rows")),
        (&[shape], _) if given.is_some() => Ok((shape, "the size given")),
        (&[shape], _) if shapes.len() < count => Ok((shape, "the size in the text")),
        (&[one, other, ..], _) if shapes.len() < count => Err(Fault::EitherShape(one, other)),
        (_, Some(&square)) => match (shapes.iter().find(|it| !is_even(it) && is_named(it)), unread)
        {
            (Some(&oblong), _) => Err(Fault::EitherShape(square, oblong)),
            (_, Some(text)) if count > 1 => Err(Fault::NotASize(text.clone())),
            _ => Ok((square, "its number of cells")),
        },
        ([], _) if is_square(area) => {
            Err(BoardError::SideOutOfRange { width: area.isqrt(), height: area.isqrt() }.into())
        }
        _ => Err(Fault::NotSquare(area)),
    }
}
