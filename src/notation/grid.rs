//! A board with a line for each row.
//!
//! The height is seldom given, and boards may follow each other with no gap. But rows of one board
//! share no tile, while the first row of the next board repeats tiles already seen. So a grid ends
//! where the tiles begin to repeat, which also holds for a grid with a few mistakes in it.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::cells::{Cells, bad_cells, is_complete};
use super::clause::is_data;
use super::error::{Fault, Mistake};
use super::fact::Size;
use super::line::Line;
use super::prose::mentions_goal;
use super::queue::Queue;
use super::role::Role;
use super::token::{Gap, Kind, Token, count_cells, has_blank};
use crate::board::Shape;

/// Above the longest side, so that a grid that is too large is still one error.
const MAX_ROWS: usize = 256;

fn height_for(width: usize, size: Option<Size>) -> Option<usize> {
    match size? {
        Size::Exact(one, other) | Size::EitherWay(one, other) if one == width => Some(other),
        Size::EitherWay(one, other) => (other == width).then_some(one),
        Size::Side(side) => (side == width).then_some(side),
        _ => None,
    }
}

/// `tokens` as a row, without a note in brackets after it. Empty if they cannot be one.
fn as_row<'a>(line: &Line, tokens: &'a [Token]) -> &'a [Token] {
    let is_note = |token: &Token| !token.is_cell() && token.gap == Gap::Bracket;
    let (row, note) =
        tokens.split_at(tokens.iter().skip(1).position(is_note).map_or(tokens.len(), |at| at + 1));
    let gaps = || row.iter().skip(1).map(|token| token.gap);
    let is_one_row = gaps().all(|gap| gap < Gap::Quote) || gaps().all(|gap| gap == Gap::Bracket);
    if is_one_row && row.len() <= MAX_ROWS && !mentions_goal(line.words(note)) { row } else { &[] }
}

/// The cells of a line below the first. A label such as `Row 2:` may come before them.
fn row_below(line: &Line) -> &[Token] {
    let (label, row) =
        line.tokens.split_at(line.tokens.iter().rposition(|it| it.is_labelled).unwrap_or(0));
    let name = if label.is_empty() && !row[0].is_cell() { &row[..1] } else { label };
    let begins_anew =
        line.depth > 0 || !name.is_empty() && Role::of_name(line.words(name)) < Role::W;
    if begins_anew { &[] } else { as_row(line, row) }
}

/// What tells cells apart. A blank written as -1 is no repeat of the tile 0.
fn key(cell: &Token) -> Option<usize> {
    cell.value().filter(|_| cell.kind != Kind::NumberedBlank)
}

fn is_nearly_flat_board(row: &[Token]) -> bool {
    let is_low = |cell: &&Token| cell.value().is_some_and(|tile| tile <= row.len());
    row.len() >= 6 && row.iter().filter(is_low).count() * 4 >= row.len() * 3
}

#[derive(Default)]
pub(super) struct Grid {
    rows: Vec<(Line, Vec<Token>)>,
    cells: Vec<Token>,
    seen: FxHashSet<Option<usize>>,
    width: usize,
    /// The size from the options or the heading.
    given: Option<Size>,
    /// The shape of the grid above, or the square of a number alone.
    likely: Option<Size>,
}

impl Grid {
    /// Takes the rows that belong under `first` from the queue, if there are any.
    pub fn gather<R: Read>(
        first: &Line,
        [given, likely]: [Option<Size>; 2],
        queue: &mut Queue<R>,
    ) -> Option<Result<Cells, Mistake>> {
        let mut grid = Grid { given, likely, ..Grid::default() };
        let row = Some(as_row(first, &first.tokens)).filter(|row| !row.is_empty())?;
        grid.push(first.clone(), row.to_vec());
        let mut may_skip_gap = true;
        while let Some(wait) = grid.wait_for_more()
            && let Some((next, index, after_gap)) = queue.content(0, [wait, wait && may_skip_gap])
            && (may_skip_gap || !after_gap)
            && grid.continues_with(next, after_gap)
        {
            // The first two rows show whether the grid is double-spaced.
            may_skip_gap &= after_gap || grid.rows.len() > 1;
            grid.push(next.clone(), row_below(next).to_vec());
            queue.skip(index + 1);
        }
        (grid.rows.len() > 1).then(|| grid.cells())
    }

    fn push(&mut self, line: Line, row: Vec<Token>) {
        // One row may be short of an unwritten blank, and any row may be mistyped.
        let is_seconded =
            self.rows.len() == 2 && self.rows.iter().any(|it| it.1.len() == row.len());
        if self.rows.len() < 2 && row.len() > self.width || is_seconded {
            self.width = row.len();
        }
        self.cells.extend(&row);
        self.seen.extend(row.iter().filter(|cell| cell.is_cell()).map(key));
        self.rows.push((line, row));
    }

    fn given_height(&self) -> Option<usize> {
        height_for(self.width, self.given)
    }

    fn usual_height(&self) -> Option<usize> {
        self.given_height().or(height_for(self.width, self.likely))
    }

    /// Whether to wait for another row. `None` if the grid has surely ended.
    fn wait_for_more(&self) -> Option<bool> {
        let (height, cells) = (self.rows.len(), &self.cells[..]);
        if height == MAX_ROWS || self.given_height() == Some(height) {
            return None;
        }
        let counts_up = !has_blank(cells) && cells.is_sorted_by_key(Token::value);
        if height == 1 {
            // A line that looks like a flat board is answered at once, right or wrong.
            let is_flat =
                is_nearly_flat_board(cells) && (has_blank(cells) || cells.len() >= 9 && !counts_up);
            let fills_size = self.given.and_then(Size::area) == Some(cells.len());
            return Some(!fills_size && (self.usual_height().is_some() || !is_flat));
        }
        let is_sound = self.seen.len() == cells.len();
        let is_unfinished = counts_up && cells.len() == self.width * height || !is_complete(cells);
        Some(self.lacks_rows() || is_sound && is_unfinished)
    }

    fn lacks_rows(&self) -> bool {
        self.rows.len() < self.usual_height().unwrap_or(self.width)
    }

    fn continues_with(&self, line: &Line, after_gap: bool) -> bool {
        let (row, height) = (row_below(line), self.rows.len());
        if row.is_empty() || row.len() == 1 && line.padded.len() < self.width && self.width > 2 {
            return false;
        }
        let (lacks_rows, is_whole) = (self.lacks_rows(), is_complete(&self.cells));
        let began_flat = height == 1 && (is_whole || is_nearly_flat_board(&self.cells));
        if count_cells(row) < row.len() && !is_data(line, row) {
            // The words count as a damaged row if the grid is still short of rows, and they fit.
            let is_missed =
                lacks_rows && !began_flat && !is_whole && (height > 1 || self.width > 2);
            return is_missed && !after_gap && line.tokens.len() == self.width;
        }
        let is_new = |cell: &&Token| key(cell).is_none() || !self.seen.contains(&key(cell));
        let (new, misfit) = (row.iter().filter(is_new).count(), row.len().abs_diff(self.width));
        if new == row.len() && misfit <= 1 && row.len() > 1 {
            return true;
        }
        let is_flat = is_nearly_flat_board(row) && (is_complete(row) || row.len() > self.width + 1);
        if after_gap || is_flat || misfit > 2.max(self.width / 2) {
            return false;
        }
        let is_nearly_whole = bad_cells(&self.cells).count() <= 1 && has_blank(&self.cells);
        match height {
            1 if !began_flat => !is_complete(row),
            2.. if self.given_height().is_some() => true,
            // The next board of this shape would have no tile that this one lacks.
            2.. if is_whole && lacks_rows && row.len() > 1 => new > 0,
            2.. if lacks_rows && !is_whole && !is_nearly_whole => true,
            _ => new * 2 > row.len(),
        }
    }

    fn cells(&self) -> Result<Cells, Mistake> {
        let mut cells = Vec::with_capacity(self.width * self.rows.len());
        let mut has_blank = has_blank(&self.cells);
        for (line, row) in &self.rows {
            let (mut row, found) = (row.clone(), row.len());
            if found + 1 == self.width && !std::mem::replace(&mut has_blank, true) {
                let column = self.unwritten_blank(line, &row);
                let blank = Token { kind: Kind::Empty, end: row[0].start, ..row[0] };
                row.insert(column.ok_or(Fault::UnwrittenBlank.at(line.number))?, blank);
            } else if found != self.width {
                return Err(Fault::RowWidth { found, expected: self.width }.at(line.number));
            }
            cells.extend(row);
        }
        let shape = Shape::new(self.width, self.rows.len());
        let shape = shape.map_err(|error| Fault::from(error).at(self.rows[0].0.number))?;
        Cells::read(&cells, Some(shape), |index| &self.rows[index / self.width].0)
    }

    /// The column that a short row leaves empty, going by the full rows.
    fn unwritten_blank(&self, line: &Line, row: &[Token]) -> Option<usize> {
        let full = || self.rows.iter().filter(|(_, row)| row.len() == self.width);
        let (model_line, model) = full().next()?;
        let margin = model_line.padded.iter().take_while(|it| it.start < model[0].start).count();
        let mut delimited = line.padded.iter().skip(margin).take(self.width);
        if let Some(column) = delimited.position(|cell| cell.kind == Kind::Empty) {
            return Some(column);
        }
        // In a grid laid out with spaces, all rows line up on the left of their cells, or the right.
        let edges: [fn(&Token) -> usize; 2] = [|cell| cell.end, |cell| cell.start];
        edges.into_iter().find_map(|edge| {
            let lines_up =
                |one: &[Token], other: &[Token]| one.iter().map(edge).eq(other.iter().map(edge));
            let column =
                row.iter().zip(model).take_while(|(one, other)| edge(one) == edge(other)).count();
            let is_laid_out = full().all(|(_, other)| lines_up(other, model));
            let has_room = line.text.len() >= model[column].end;
            (is_laid_out && has_room && lines_up(&row[column..], &model[column + 1..]))
                .then_some(column)
        })
    }
}
