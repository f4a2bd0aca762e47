//! A board with a line for each row.
//!
//! The height is seldom given, and boards may follow each other with no gap. But rows of one board
//! share no tile, while the first row of the next board repeats tiles already seen. So a grid ends
//! where the tiles begin to repeat, which also holds for a grid with a few mistakes in it.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::cells::{self, is_complete};
use super::error::{ReadError, TextFault};
use super::heading::{Size, is_title};
use super::line::{InputLine, MAX_ROW};
use super::queue::{Queue, Wait};
use super::token::{Gap, TextToken, TokenKind};
use super::window::count_cells;
use crate::board::{Board, Shape};

/// A line with fewer cells is far more often a row than a whole board.
const FEWEST_IN_FLAT_BOARD: usize = 6;

pub(super) struct GridRows {
    rows: Vec<InputLine>,
    cells: Vec<TextToken>,
    seen: FxHashSet<u32>,
    width: usize,
    /// There is an empty line after every row.
    double_spaced: bool,
}

/// What is known of a grid's shape before it is read.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// From the options or the heading.
    pub size: Option<Size>,
    /// The shape of the grid above.
    pub previous: Option<Shape>,
}

impl Expected {
    /// The shape that was given, turned to fit rows of this width if that is allowed.
    fn given(self, width: usize) -> Option<Shape> {
        match self.size? {
            Size::EitherWay(shape) if shape.height() == width => Some(shape.transposed()),
            size => size.shape(),
        }
    }

    fn likely_height(self, width: usize) -> Option<usize> {
        match self.size {
            Some(Size::SideOrCount(side)) if side == width => Some(side),
            _ => self.previous.filter(|shape| shape.width() == width).map(Shape::height),
        }
    }
}

fn row_of(line: &InputLine) -> &[TextToken] {
    line.row().unwrap_or_default()
}

/// Whether `line`, which is a board by itself, is rather the top of a larger one.
pub(super) fn is_top_row<R: Read>(
    line: &InputLine,
    expected: Expected,
    queue: &mut Queue<R>,
) -> bool {
    let row = row_of(line);
    if row.is_empty() || row.len() > Shape::MAX_SIDE {
        return false;
    }
    let wait = wait_after_first_row(row, expected);
    let below = queue.past_gap(0, Wait::No);
    queue.peek(below, if below == 0 { wait } else { Wait::No }).is_some_and(|next| {
        let below = row_of(next);
        let is_new = |cell: &&TextToken| {
            cell.value().is_none_or(|tile| !row.iter().any(|above| above.value() == Some(tile)))
        };
        below.len().abs_diff(row.len()) <= 1
            && below.iter().filter(is_new).count() * 2 > below.len()
            && !is_title(next)
    })
}

/// A line that looks like a flat board is answered at once, right or wrong.
fn wait_after_first_row(row: &[TextToken], expected: Expected) -> Wait {
    let has_blank = row.iter().any(TextToken::is_blank);
    let is_sorted = row.is_sorted_by(|one, next| one.value() < next.value());
    let is_flat = is_nearly_flat_board(row) && (has_blank || row.len() >= 9 && !is_sorted);
    let is_expected = expected.given(row.len()).is_some_and(|shape| shape.width() == row.len())
        || expected.likely_height(row.len()).is_some();
    let fills_size = expected.given(row.len()).is_some_and(|shape| shape.area() == row.len());
    Wait::only_if(!fills_size && (is_expected || !is_flat))
}

fn is_nearly_flat_board(row: &[TextToken]) -> bool {
    let is_low = |cell: &&TextToken| cell.value().is_some_and(|tile| tile as usize <= row.len());
    row.len() >= FEWEST_IN_FLAT_BOARD && row.iter().filter(is_low).count() * 4 >= row.len() * 3
}

impl GridRows {
    /// Takes the rows that belong with `first` from the queue.
    pub fn gather<R: Read>(first: InputLine, expected: Expected, queue: &mut Queue<R>) -> GridRows {
        let (rows, cells, seen) = Default::default();
        let mut grid = GridRows { rows, cells, seen, width: 0, double_spaced: false };
        grid.push(first);
        while let Some(wait) = grid.wait_for_more(expected) {
            let after_gap = queue.past_gap(0, wait) == 1;
            if after_gap && grid.rows.len() > 1 && !grid.double_spaced {
                break;
            }
            let Some(next) = queue.peek(usize::from(after_gap), wait) else { break };
            if !grid.continues_with(next, after_gap, expected) {
                break;
            }
            if after_gap {
                grid.double_spaced = true;
                queue.pop();
            }
            let Some(Ok(next)) = queue.pop() else { break };
            grid.push(next);
        }
        grid
    }

    /// The first line, if no other belongs with it.
    pub fn only_line(&self) -> Option<&InputLine> {
        self.rows.first().filter(|_| self.rows.len() == 1)
    }

    fn push(&mut self, line: InputLine) {
        let row = row_of(&line);
        // One row may be short of an unwritten blank, and any row may be mistyped.
        let widths = || self.rows.iter().map(|above| row_of(above).len());
        if self.rows.len() < 2 && row.len() > self.width
            || self.rows.len() == 2 && widths().any(|width| width == row.len())
        {
            self.width = row.len();
        }
        self.cells.extend(row);
        let tile =
            |cell: &TextToken| cell.value().filter(|_| cell.kind != TokenKind::NumberedBlank);
        self.seen.extend(row.iter().filter_map(tile));
        self.rows.push(line);
    }

    fn given_height(&self, expected: Expected) -> Option<usize> {
        expected.given(self.width).filter(|shape| shape.width() == self.width).map(Shape::height)
    }

    /// `None` if the grid has surely ended.
    fn wait_for_more(&self, expected: Expected) -> Option<Wait> {
        let height = self.rows.len();
        let closes_list = height > 1 && self.rows[height - 1].brackets.trailing > 1;
        if closes_list || height == MAX_ROW || self.given_height(expected) == Some(height) {
            return None;
        }
        if height == 1 {
            return Some(wait_after_first_row(&self.cells, expected));
        }
        let usual = self.given_height(expected).or(expected.likely_height(self.width));
        let is_sound = self.seen.len() + 1 >= self.cells.len() && self.repeats() == 0;
        let lacks_blank = !self.cells.iter().any(TextToken::is_blank)
            && self.cells.len() == self.width * height
            && self.cells.is_sorted_by_key(TextToken::value);
        let is_unfinished = is_sound && (lacks_blank || !self.is_complete());
        Some(Wait::only_if(height < usual.unwrap_or(self.width) || is_unfinished))
    }

    fn repeats(&self) -> usize {
        let is_counted =
            |cell: &&TextToken| cell.is_cell() && cell.kind != TokenKind::NumberedBlank;
        self.cells.iter().filter(is_counted).count() - self.seen.len()
    }

    fn is_complete(&self) -> bool {
        is_complete(&self.cells)
    }

    fn continues_with(&self, next: &InputLine, after_gap: bool, expected: Expected) -> bool {
        let row = row_of(next);
        let height = self.rows.len();
        let has_empty_cell = next.padded.len() >= self.width;
        if row.is_empty() || row.len() == 1 && !has_empty_cell && self.width > 2 {
            return false;
        }
        let usual = self.given_height(expected).or(expected.likely_height(self.width));
        let lacks_rows = height < usual.unwrap_or(self.width);
        if is_title(next) {
            // The words count as a damaged row if the grid is still short of rows, and they fit.
            let is_begun = height > 1 || self.width > 2 && !is_nearly_flat_board(&self.cells);
            let is_missed = is_begun && lacks_rows && (height == 1 || !self.is_complete());
            return is_missed
                && !after_gap
                && row.len() == self.width
                && next.tokens.len() == row.len();
        }
        let is_new = |cell: &&TextToken| {
            cell.kind == TokenKind::NumberedBlank
                || cell.value().is_none_or(|tile| !self.seen.contains(&tile))
        };
        let new = row.iter().filter(is_new).count();
        let misfit = row.len().abs_diff(self.width);
        if new == row.len() && misfit <= 1 && row.len() > 1 {
            return true;
        }
        let is_board = row.len() >= 4 && is_complete(row);
        let is_flat = is_nearly_flat_board(row) && (is_board || row.len() > self.width + 1);
        if after_gap || is_flat || misfit > 2.max(self.width / 2) {
            return false;
        }
        match height {
            1 if is_nearly_flat_board(&self.cells) => new * 2 > row.len(),
            1 => !is_board && count_cells(row) > 0,
            _ if self.given_height(expected).is_some() => true,
            // The next board of this shape would have no tile that this one lacks.
            _ if self.is_complete() && lacks_rows && row.len() > 1 => new > 0,
            _ if lacks_rows && !self.is_complete() && !self.is_nearly_complete() => true,
            _ => new * 2 > row.len(),
        }
    }

    fn is_nearly_complete(&self) -> bool {
        cells::bad_cells(&self.cells).count() <= 1 && self.cells.iter().any(TextToken::is_blank)
    }

    /// `is_last` tells that nothing follows, so a number above the grid was no count of boards.
    pub fn board(&self, expected: Expected, is_last: bool) -> Result<Board, ReadError> {
        let first_line = self.rows[0].number;
        let width = self.width;
        let mut cells = Vec::with_capacity(width * self.rows.len());
        let mut has_blank = self.cells.iter().any(TextToken::is_blank);
        for line in &self.rows {
            let row = row_of(line);
            cells.extend(row);
            if row.len() == width {
                continue;
            }
            let column =
                self.unwritten_blank(line).filter(|_| row.len() + 1 == width && !has_blank);
            let Some(column) = column else {
                return Err(
                    TextFault::RowWidth { found: row.len(), expected: width }.at(line.number)
                );
            };
            let blank = TextToken { kind: TokenKind::Empty, gap: Gap::Space, start: 0, end: 0 };
            cells.insert(cells.len() - row.len() + column, blank);
            has_blank = true;
        }
        let shape = Shape::new(width, self.rows.len());
        let shape = shape.map_err(|error| TextFault::from(error).at(first_line))?;
        let given = match expected.size {
            Some(Size::SideOrCount(side)) if side == width && is_last && shape.height() < side => {
                Shape::new(side, side).ok()
            }
            _ => expected.given(width),
        };
        if let Some(expected) = given.filter(|&given| given != shape) {
            return Err(TextFault::WrongShape { found: shape, expected }.at(first_line));
        }
        let line_of = |index: usize| &self.rows[index / width];
        cells::board(&cells, shape, |index| line_of(index).text_of(&cells[index]))
            .map_err(|(index, cause)| cause.at(line_of(index).number))
    }

    /// The column that a short row leaves empty, going by a full row.
    fn unwritten_blank(&self, short: &InputLine) -> Option<usize> {
        let full = self.rows.iter().find(|line| row_of(line).len() == self.width)?;
        let first = row_of(full)[0];
        let margin = full.all_tokens().iter().take_while(|token| token.start < first.start).count();
        let mut delimited = short.padded.iter().skip(margin).take(self.width);
        if let Some(column) = delimited.position(|cell| cell.kind == TokenKind::Empty) {
            return Some(column);
        }
        // In a grid laid out with spaces, the other cells line up with those of the full row.
        let lines_up = |(cell, model): (&TextToken, &TextToken)| {
            cell.start == model.start || cell.end == model.end
        };
        let (row, model) = (row_of(short), row_of(full));
        let column = row.iter().zip(model).take_while(|&pair| lines_up(pair)).count();
        let has_room = short.text.len() >= model.get(column)?.span().end;
        (has_room && row[column..].iter().zip(&model[column + 1..]).all(lines_up)).then_some(column)
    }
}
