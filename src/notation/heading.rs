//! Lines that say something about boards without being one: titles, sizes and counts.
//!
//! Skipping a damaged board as a title would put every later answer out of step, so a line is a
//! title only if its words outweigh its numbers.

use std::io::Read;

use super::cells::is_complete;
use super::columns::ColumnRole;
use super::error::{ReadError, TextFault, quote};
use super::line::InputLine;
use super::packed;
use super::queue::{Queue, Wait};
use super::token::{Gap, TextToken};
use super::window::count_cells;
use crate::board::{Goal, Shape};

/// What a heading says about the shape of the boards under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Size {
    /// `4x3`, or `4 4`.
    Exact(Shape),
    /// `4 3`: files differ on whether rows or columns come first.
    EitherWay(Shape),
    /// `4`: the side of a square, or else a count of boards.
    SideOrCount(usize),
}

impl Size {
    pub fn shape(self) -> Option<Shape> {
        match self {
            Size::Exact(shape) | Size::EitherWay(shape) => Some(shape),
            Size::SideOrCount(_) => None,
        }
    }

    fn of_pair(first: &TextToken, second: &TextToken) -> Option<Size> {
        let shape = Shape::new(first.number()? as usize, second.number()? as usize).ok()?;
        Some(if shape.width() == shape.height() {
            Size::Exact(shape)
        } else {
            Size::EitherWay(shape)
        })
    }
}

/// A word such as `4x3`.
pub(super) fn size_in(line: &InputLine) -> Option<Shape> {
    let words = line.tokens.iter().filter(|token| !token.is_cell());
    words.map(|word| line.text_of(word)).find_map(|word| word.parse().ok())
}

/// The size that `line` gives, if it holds nothing else. The lines under it may have to tell.
/// `is_customary` tells that the file has given a size before.
pub(super) fn size_line<R: Read>(
    line: &InputLine,
    is_customary: bool,
    queue: &mut Queue<R>,
) -> Option<Size> {
    let is_label =
        |word: &TextToken| ColumnRole::of_name(line.text_of(word)) == Some(ColumnRole::Size);
    let is_times = |token: &TextToken| line.text_of(token).eq_ignore_ascii_case("x");
    let is_bare = line.padded.len() != 3 && line.brackets.opened == 0;
    match &line.tokens[..] {
        // With one delimiter, it is a row of two cells, one of them empty.
        [only] if line.padded.len() != 2 => {
            only.number().map(|number| Size::SideOrCount(number as usize))
        }
        [label, first, second] if !label.is_cell() && is_label(label) => {
            Size::of_pair(first, second)
        }
        [first, times, second] if is_times(times) && first.kind == second.kind => {
            Size::of_pair(first, second)
        }
        [label, first, times, second] if !label.is_cell() && is_times(times) => {
            Size::of_pair(first, second)?.shape().map(Size::Exact)
        }
        [first, second] if is_bare || first.kind == second.kind => {
            let size = Size::of_pair(first, second)?;
            heads_board(size.shape()?, &line.tokens, is_customary, queue).then_some(size)
        }
        _ => None,
    }
}

/// Whether two numbers are the size of what follows, and not its first row.
fn heads_board<R: Read>(
    shape: Shape,
    pair: &[TextToken],
    is_customary: bool,
    queue: &mut Queue<R>,
) -> bool {
    let sides = [shape.width(), shape.height()];
    let first = queue.past_gap(0, Wait::Yes);
    let Some(next) = queue.peek(first, Wait::Yes) else { return false };
    let is_pair = |line: &InputLine| line.tokens.len() == 2 && count_cells(&line.tokens) == 2;
    if sides[0] == sides[1] {
        return true;
    }
    if !is_pair(next) {
        let width = next.tokens.len();
        let is_row = sides.contains(&width) || sides.contains(&next.padded.len());
        return is_row || width != 3 && next.padded.len() != 2;
    }
    if !sides.contains(&2) {
        return false;
    }
    let mut cells = pair.to_vec();
    for index in first..first + shape.area() / 2 {
        let is_board_already = cells.len() > 2 && is_complete(&cells);
        match queue.peek(index, Wait::only_if(!is_board_already)) {
            Some(row) if is_pair(row) => cells.extend(&row.tokens),
            _ => return false,
        }
    }
    // In a batch with no gaps, the pair may be the top row of this board and of the next.
    let may_be_top_row = !is_customary
        && is_complete(&cells[..shape.area()])
        && queue.peek(first + shape.area() / 2, Wait::No).is_some_and(is_pair);
    is_complete(&cells[2..]) && !may_be_top_row
}

pub(super) fn is_title(line: &InputLine) -> bool {
    /// A date with its time has six numbers, four of them in a run.
    const BOARD_CELLS: usize = 7;
    const BOARD_RUN: usize = 5;
    let tokens = &line.tokens[..];
    let cells = count_cells(tokens);
    if cells == tokens.len() {
        return is_date(tokens);
    }
    let mut runs =
        tokens.chunk_by(|one, next| one.is_cell() && next.is_cell() && next.gap < Gap::Label);
    let is_labelled_row = line.row().is_some_and(|row| {
        let is_tile = |token: &TextToken| token.value().is_some_and(|value| value < 10_000);
        row.len() > 1 && row.iter().all(is_tile) && !is_date(row)
    });
    let is_evenly_spaced = tokens.iter().skip(1).all(|token| token.gap == tokens[1].gap);
    let is_damaged_row = (tokens[0].is_cell() || is_evenly_spaced)
        && cells * 2 > tokens.len()
        && !tokens.windows(3).any(is_date);
    let is_packed = |token: &TextToken| packed::resembles_board(line.text_of(token));
    let has_bracketed_rows = cells >= 4 && line.brackets.deepest > 1;
    let has_slashed_rows = cells >= 4
        && tokens.windows(3).any(|three| three[1].gap == Gap::Slash && three[2].gap < Gap::Label)
        && !tokens.windows(3).any(is_date);
    !(cells >= BOARD_CELLS && cells > tokens.len() / 2
        || runs.any(|run| run.len() >= BOARD_RUN || run.len() == 4 && is_complete(run))
        || is_labelled_row
        || is_damaged_row
        || is_damaged_export(&line.text)
        || has_bracketed_rows
        || has_slashed_rows
        || tokens.iter().any(is_packed))
}

/// A spreadsheet's row of distinct tiles, with one cell that holds anything else, as in `n/a,6,7`.
fn is_damaged_export(text: &str) -> bool {
    let cells: Vec<&str> = text.trim_end().split([',', ';', '\t']).collect();
    let mut tiles: Vec<u8> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    tiles.sort_unstable();
    tiles.len() > 1 && tiles.len() + 1 == cells.len() && tiles.is_sorted_by(|one, next| one < next)
}

fn is_date(tokens: &[TextToken]) -> bool {
    let is_year =
        |token: &TextToken| token.number().is_some_and(|year| (1900..2200).contains(&year));
    match tokens {
        [first, second, third, time @ ..] if time.len() <= 4 => {
            matches!(second.gap, Gap::Dash | Gap::Slash) && (is_year(first) || is_year(third))
        }
        _ => false,
    }
}

/// Whether the line begins with a label such as `Goal state:`, as opposed to `Goal reached`.
pub(super) fn labels_goal(line: &InputLine) -> bool {
    let Some(first) = line.tokens.first().filter(|first| !first.is_cell()) else { return false };
    let mut rest = line.tokens[1..].iter().take_while(|token| !token.is_cell());
    // A bare `END` closes a board.
    !line.text.trim().eq_ignore_ascii_case("end")
        && ColumnRole::of_name(line.text_of(first)) == Some(ColumnRole::Goal)
        && rest.all(|word| {
            let word = line.text_of(word).to_ascii_lowercase();
            ColumnRole::of_word(&word) == Some(ColumnRole::Tiles)
                || ["position", "positions", "is", "array", "np.array"].contains(&&*word)
        })
}

pub(super) fn named_goal(name: &str) -> Option<Goal> {
    Goal::NAMED.iter().find(|goal| goal.to_string().eq_ignore_ascii_case(name)).cloned()
}

/// The goal of a line such as `goal: first`.
pub(super) fn names_goal(line: &InputLine) -> Option<Result<Goal, ReadError>> {
    let [label, name] = &line.tokens[..] else { return None };
    let named = named_goal(line.text_of(name))
        .filter(|_| ColumnRole::of_name(line.text_of(label)) == Some(ColumnRole::Goal));
    named.map(Ok).or_else(|| Some(Err(misspelt_goal(line)?.at(line.number))))
}

/// The fault of a line that ends as `goal: frist` does. To skip it would give lengths for another goal.
pub(super) fn misspelt_goal(line: &InputLine) -> Option<TextFault> {
    let [.., label, name] = &line.tokens[..] else { return None };
    let word = line.text_of(name);
    let is_misspelt = name.gap == Gap::Label
        && line.text_of(label).eq_ignore_ascii_case("goal")
        && word.bytes().all(|letter| letter.is_ascii_alphabetic())
        && !name.is_cell()
        && named_goal(word).is_none()
        && !labels_goal(line);
    is_misspelt.then(|| TextFault::UnknownGoal(quote(word)))
}

/// Whether the numbers under this title are each tile's cell, not each cell's tile.
pub(super) fn announces_positions(line: &InputLine) -> bool {
    let title = line.text.to_ascii_lowercase();
    title.contains("position") && title.contains("each tile")
}
