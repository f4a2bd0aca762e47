//! Goals in which tiles of one colour may stand in for each other.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell, ColoursError, Shape};

/// A colour for each goal cell. A board is solved when the blank is home, and every tile is on a
/// cell of its own home's colour. It parses from and prints as `--colours` takes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Colours {
    /// A colour for each row.
    Rows,
    /// A colour for each column.
    Columns,
    /// The smaller of a cell's row and column.
    Fringe,
    /// Two colours, which no neighbours share.
    Checkerboard,
    /// Letters such as `AAB/AAB/CC.`, with a dot or any letter on the blank's home.
    #[strum(transparent)]
    Grid(ColourGrid),
}

/// Rows of letters or digits, all equally long.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ColourGrid {
    pub(super) shape: Shape,
    pub(super) letters: Vec<char>,
}

const NAMED: [Colours; 4] =
    [Colours::Rows, Colours::Columns, Colours::Fringe, Colours::Checkerboard];
pub(super) const BLANK: char = '.';

impl Colours {
    /// As `--colours` takes them, or as a list of rows.
    pub(crate) fn parse_listed(text: &str) -> Result<Colours, ColoursError> {
        let row_end = if text.matches('[').count() > 1 { "]," } else { "," };
        let rows = text.replace(['\n', ' '], "").replace(row_end, "/");
        text.parse().or_else(|_| rows.replace(['[', ']', '"', '\'', ','], "").parse())
    }

    /// For each goal cell, the first cell of its colour. The blank's home has a colour to itself.
    pub(crate) fn leaders(&self, goal: &Board) -> Result<Vec<Cell>, ColoursError> {
        let (shape, blank) = (goal.shape(), goal.blank());
        if let Colours::Grid(grid) = self {
            if grid.shape != shape {
                return Err(ColoursError::Shape { board: shape, colours: grid.shape });
            }
            if shape.cells().any(|cell| grid.letters[cell.index()] == BLANK && cell != blank) {
                let (column, row) = shape.place(blank);
                return Err(ColoursError::Blank { row: row + 1, column: column + 1 });
            }
        }
        let mut first_cells = rustc_hash::FxHashMap::default();
        let leader = |cell: Cell| {
            let (column, row) = shape.place(cell);
            let colour = match self {
                Colours::Rows => row,
                Colours::Columns => column,
                Colours::Fringe => row.min(column),
                Colours::Checkerboard => (row + column) % 2,
                Colours::Grid(grid) => grid.letters[cell.index()] as usize,
            };
            if cell == blank { cell } else { *first_cells.entry(colour).or_insert(cell) }
        };
        Ok(shape.cells().map(leader).collect())
    }
}

impl FromStr for Colours {
    type Err = ColoursError;

    fn from_str(text: &str) -> Result<Colours, ColoursError> {
        let text = text.trim();
        let is_named = |named: &&Colours| text.eq_ignore_ascii_case(&named.to_string());
        if let Some(named) = NAMED.iter().find(is_named) {
            return Ok(named.clone());
        }
        let rows = text.split(['/', '\n']);
        let rows: Vec<Vec<char>> =
            rows.map(|row| row.chars().filter(|it| !it.is_whitespace()).collect()).collect();
        let shape = Shape::new(rows[0].len(), rows.len()).map_err(|_| ColoursError::Unreadable)?;
        let letters = rows.concat();
        let is_grid = rows.iter().all(|row| row.len() == shape.width())
            && letters.iter().all(|&letter| letter.is_alphanumeric() || letter == BLANK);
        is_grid
            .then_some(Colours::Grid(ColourGrid { shape, letters }))
            .ok_or(ColoursError::Unreadable)
    }
}

impl fmt::Display for ColourGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.letters.chunks(self.shape.width()).map(String::from_iter);
        f.write_str(&rows.collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Goal;

    fn leaders(colours: &str, goal: Goal) -> Result<Vec<u16>, ColoursError> {
        let goal = goal.board(Shape::new(3, 3).unwrap()).unwrap();
        Ok(colours.parse::<Colours>()?.leaders(&goal)?.iter().map(|cell| cell.0).collect())
    }

    #[test]
    fn each_colouring_groups_the_cells_that_it_names() {
        assert_eq!(leaders("rows", Goal::Last).unwrap(), [0, 0, 0, 3, 3, 3, 6, 6, 8]);
        assert_eq!(leaders("Columns", Goal::First).unwrap(), [0, 1, 2, 3, 1, 2, 3, 1, 2]);
        assert_eq!(leaders("fringe", Goal::Last).unwrap(), [0, 0, 0, 0, 4, 4, 0, 4, 8]);
        assert_eq!(leaders("checkerboard", Goal::Snail).unwrap(), [0, 1, 0, 1, 4, 1, 0, 1, 0]);
        for grid in ["AAB/AAB/CC.", "A A B\r\nA A B\r\nC C C\n", "aaA/aaA/11a"] {
            assert_eq!(leaders(grid, Goal::Last).unwrap(), [0, 0, 2, 0, 0, 2, 6, 6, 8]);
        }
    }

    #[test]
    fn a_grid_that_could_mean_something_else_is_refused() {
        for text in ["", "row", "AAB/AA/CC.", "A,A/B,.", "AABAABCC.", "AA/B_"] {
            assert_eq!(text.parse::<Colours>(), Err(ColoursError::Unreadable), "{text}");
        }
        assert!(matches!(leaders("AB/B.", Goal::Last), Err(ColoursError::Shape { .. })));
        for grid in ["AAB/AAB/CC.", ".AB/AAB/CC."] {
            assert_eq!(leaders(grid, Goal::First), Err(ColoursError::Blank { row: 1, column: 1 }));
        }
    }

    #[test]
    fn colours_print_as_they_parse() {
        for text in ["rows", "columns", "fringe", "checkerboard", "AAB/AAB/CC."] {
            assert_eq!(text.parse::<Colours>().unwrap().to_string(), text);
        }
    }
}
