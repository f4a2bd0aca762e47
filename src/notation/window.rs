//! Which of a line's tokens are the board.
//!
//! The commonest gap on a line is the one between tiles, and the others cut it into runs. The board
//! is several runs of one length, which are its rows, or else lies in the longest run:
//!
//! ```text
//! 7: 1 2 3/4 5 6/7 8 0      rows
//! 7 1,2,3,4,5,6,7,8,0 22    a whole run
//! 7 1 2 3 4 5 6 7 8 0 22    part of a run: each possible window is a candidate
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::cells::{is_complete, square_side};
use super::error::TextFault;
use super::token::{Gap, TextToken, TokenKind};
use crate::board::{BoardError, Shape};

/// The most numbers that may share a board's run, before it and after it. With more, a damaged
/// 4x4 board could pass for a 3x3 one with columns.
const MAX_BEFORE: usize = 2;
const MAX_AFTER: usize = 4;

/// The most tokens, words included, that may come before a board in its run.
const MAX_LABEL: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Window {
    pub cells: Range<usize>,
    pub shape: Shape,
}

pub(super) enum Found {
    /// At least one place where the board may be, and all the tokens that they were chosen from.
    Windows { candidates: Vec<Window>, run: Range<usize> },
    /// Several flat boards. These tokens begin the second and later ones.
    List(Vec<usize>),
}

/// What is known of a flat board before its line is read.
#[derive(Clone, Copy)]
pub(super) struct Known {
    /// The shape that it must have.
    pub size: Option<Shape>,
    /// The shape that it has if the number of cells fits.
    pub hint: Option<Shape>,
    /// The token that it starts at.
    pub start: Option<usize>,
}

impl Known {
    fn shape(self, area: usize) -> Option<Shape> {
        let square = || Shape::new(square_side(area)?, square_side(area)?).ok();
        match self.size {
            Some(size) => (size.area() == area).then_some(size),
            None => self.hint.filter(|hint| hint.area() == area).or_else(square),
        }
    }
}

pub(super) fn find(tokens: &[TextToken], known: Known) -> Result<Found, TextFault> {
    let runs = runs(tokens);
    let cells = |run: &Range<usize>| count_cells(&tokens[run.clone()]);
    let longest = (0..runs.len()).min_by_key(|&run| Reverse(cells(&runs[run]))).unwrap_or(0);
    let rows = &runs[rows_around(tokens, &runs, longest)];
    let all_rows = rows[0].start..rows[rows.len() - 1].end;
    let is_flat_board =
        |run: &Range<usize>| known.shape(run.len()).is_some() && is_complete(&tokens[run.clone()]);
    // Mixed separators within a board do not mark columns, but one odd separator near an end does.
    let whole = 0..tokens.len();
    let is_mixed = (runs.len() > 4 || runs.iter().filter(|run| run.len() > 1).count() > 1)
        && all_rows != whole
        && tokens[1..].iter().all(|token| token.gap < Gap::Label)
        && is_flat_board(&whole);
    if rows.len() > 1 && !is_mixed {
        let is_list = tokens[rows[1].start].gap != Gap::Slash
            && rows.iter().filter(|row| is_flat_board(row)).count() * 2 >= rows.len().max(3);
        return match is_list || rows.len() == 2 && is_board_and_near_miss(tokens, rows) {
            true => {
                // Cutting at every run like these, wherever it is, keeps a long line linear.
                let is_item = |run: &&Range<usize>| {
                    run.len() == runs[longest].len() || all_rows.contains(&run.start)
                };
                Ok(Found::List(runs.iter().filter(is_item).skip(1).map(|run| run.start).collect()))
            }
            false => Ok(Found::Windows { candidates: in_rows(tokens, rows)?, run: all_rows }),
        };
    }
    let run = if is_mixed { whole } else { all_rows };
    Ok(Found::Windows { candidates: in_run(tokens, run.clone(), known)?, run })
}

fn is_board_and_near_miss(tokens: &[TextToken], rows: &[Range<usize>]) -> bool {
    let width = rows[0].len();
    let is_small = |token: &TextToken| token.value().is_some_and(|value| (value as usize) < width);
    let small = rows.iter().flat_map(|row| &tokens[row.clone()]).filter(|token| is_small(token));
    width >= 9 && small.count() > width * 3 / 2
}

pub(super) fn count_cells(tokens: &[TextToken]) -> usize {
    tokens.iter().filter(|token| token.is_cell() && token.kind != TokenKind::Empty).count()
}

fn runs(tokens: &[TextToken]) -> Vec<Range<usize>> {
    let mut counts = [0usize; Gap::COUNT];
    for pair in tokens.windows(2).filter(|pair| pair[0].is_cell() && pair[1].is_cell()) {
        counts[pair[1].gap as usize] += 1;
    }
    let commonest = (0..Gap::COUNT).min_by_key(|&gap| Reverse(counts[gap]));
    let mut runs = Vec::new();
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate().skip(1) {
        if Some(token.gap as usize) != commonest {
            runs.push(start..index);
            start = index;
        }
    }
    runs.push(start..tokens.len());
    runs
}

/// The runs that are rows of one board with the run `longest`.
fn rows_around(tokens: &[TextToken], runs: &[Range<usize>], longest: usize) -> Range<usize> {
    let joins_previous = |run: usize| {
        let (above, below) = (&runs[run - 1], &runs[run]);
        let has_cells = |run: &Range<usize>| count_cells(&tokens[run.clone()]) > 1;
        match tokens[below.start].gap {
            Gap::Slash => has_cells(above) || has_cells(below),
            Gap::Bracket => has_cells(above) && has_cells(below),
            _ => above.len() == below.len() && has_cells(above) && has_cells(below),
        }
    };
    let first = (1..=longest).rev().find(|&run| !joins_previous(run)).unwrap_or(0);
    first..(longest + 1..runs.len()).find(|&run| !joins_previous(run)).unwrap_or(runs.len())
}

/// Only the first and last of the rows can run on into other columns.
fn in_rows(tokens: &[TextToken], rows: &[Range<usize>]) -> Result<Vec<Window>, TextFault> {
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let width = if rows.len() > 2 { rows[1].len() } else { first.len().min(last.len()) };
    let cells = first.end.saturating_sub(width)..tokens.len().min(last.start + width);
    let may_run_on = tokens[rows[1].start].gap == Gap::Slash
        && (first.len() != last.len() || is_complete(&tokens[cells.clone()]));
    for (index, row) in rows.iter().enumerate() {
        let is_outer = index == 0 || index == rows.len() - 1;
        if row.len() < width || row.len() > width && !(is_outer && may_run_on) {
            let (found, expected) = match index {
                0 if first.len() == last.len() => (width, first.len()),
                _ => (row.len(), width),
            };
            return Err(TextFault::RowWidth { found, expected });
        }
    }
    let shape = Shape::new(width, rows.len())?;
    Ok(vec![Window { cells, shape }])
}

fn in_run(tokens: &[TextToken], run: Range<usize>, known: Known) -> Result<Vec<Window>, TextFault> {
    let cells = count_cells(&tokens[run.clone()]);
    let side = run.len().isqrt();
    let mut areas = vec![side * side, cells.isqrt().pow(2)];
    areas.extend(known.size.or(known.hint).map(Shape::area));
    areas.retain(|&area| area == cells || known.hint.is_none_or(|hint| hint.area() != cells));
    areas.sort_unstable();
    areas.dedup();
    let mut candidates = Vec::new();
    for shape in areas.into_iter().filter_map(|area| known.shape(area)) {
        let spare = cells.saturating_sub(shape.area());
        // Four small numbers turn up in too many lines to be picked out of a longer run.
        if shape.area() == 4 && spare > 0 && known.size.is_none() && known.start.is_none() {
            continue;
        }
        for start in run.clone().take(MAX_LABEL).filter(|start| start + shape.area() <= run.end) {
            let before = count_cells(&tokens[run.start..start]);
            let fits = match known.start {
                Some(known_start) => start == known_start,
                None => before <= MAX_BEFORE && spare.saturating_sub(before) <= MAX_AFTER,
            };
            if fits {
                candidates.push(Window { cells: start..start + shape.area(), shape });
            }
        }
    }
    if candidates.is_empty() { Err(wrong_count(cells, known)) } else { Ok(candidates) }
}

pub(super) fn wrong_count(found: usize, known: Known) -> TextFault {
    match (known.size, square_side(found)) {
        (Some(shape), _) => BoardError::WrongCount { shape, found }.into(),
        (None, Some(side)) if side > Shape::MAX_SIDE => {
            BoardError::SideOutOfRange { width: side, height: side }.into()
        }
        _ => TextFault::NotSquare(found),
    }
}
