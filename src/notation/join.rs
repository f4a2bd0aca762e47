//! Lines that are read as one: a list whose brackets close later, a name with its value below it,
//! or a column of single cells.

use std::io::Read;

use itertools::Itertools;

use super::cells::{is_complete, is_square};
use super::error::{Fault, Mistake};
use super::fact::{Fact, Size};
use super::line::{Line, MAX_NESTING};
use super::packed;
use super::queue::Queue;
use super::role::Role;
use super::text::MAX_LINE;
use super::token::{Gap, Token};
use crate::board::Shape;

/// A list this long is no single board, so its further items are read one by one.
const LONGEST_BOARD: usize = 1 << 17;

/// Joins the lines of a list. Short lines of one length may be its rows, which the facts say.
pub(super) fn list<R: Read>(
    line: Line,
    queue: &mut Queue<R>,
) -> Result<(Line, Vec<Fact>), Mistake> {
    let too_deep = Fault::DeepNesting.at(line.number);
    if line.deepest > MAX_NESTING {
        return Err(too_deep);
    }
    let opened = line.content().rfind(['[', '(', '{']).unwrap_or(0);
    let inside: Vec<Token> = line.tokens.iter().copied().filter(|it| it.start > opened).collect();
    if line.depth <= 0 || !inside.iter().all(Token::is_cell) {
        return Ok((line, Vec::new()));
    }
    let (mut text, mut depth, mut number) = (line.content().to_owned(), line.depth, line.number);
    let (mut widths, mut is_begun) = (vec![inside.len()], !line.tokens.is_empty());
    let goes_on = |next: &Line| {
        let after_cells = next.tokens.iter().find(|it| !it.is_cell() || it.gap == Gap::Quote);
        let is_closed_first =
            after_cells.is_none_or(|it| !it.is_cell() && it.gap == Gap::Bracket && next.depth < 0);
        is_closed_first && !next.is_gap() && !next.opens_record()
    };
    while depth > isize::from(text.len() > LONGEST_BOARD)
        && text.len() < MAX_LINE
        && let Some(next) = queue.take_if(goes_on)
    {
        if depth + next.deepest > MAX_NESTING {
            // Nesting that spans lines leaves no sure place to pick up from.
            queue.source.stop();
            return Err(too_deep);
        }
        if !is_begun && !next.tokens.is_empty() {
            (is_begun, number) = (true, next.number);
        }
        text.extend([" ", next.content()]);
        depth += next.depth;
        widths.push(next.cell_count());
    }
    widths.retain(|&width| width > 0);
    let joined = Line::new(number, text, line.options);
    let facts = match widths[..] {
        // Printers wrap long lists at about a dozen numbers or more.
        [width @ 2..=10, _, ..] if widths.iter().all_equal() => {
            match is_square(width * widths.len()) {
                true => vec![Fact::Number(width), Fact::Number(widths.len())],
                false => vec![Fact::Hint(Size::Exact(width, widths.len()))],
            }
        }
        _ => Vec::new(),
    };
    Ok((joined, facts))
}

/// Joins `name:` with the value under it, where that is a block list of YAML or a setting.
pub(super) fn value<R: Read>(line: Line, queue: &mut Queue<R>) -> Line {
    let role = || Role::of_label(line.all_words());
    if !line.ends_in_colon() && (line.tokens.len() != 1 || !role().is_setting()) {
        return line;
    }
    let role = role();
    let item = |line: &Line| {
        let item = line.content().strip_prefix("- ").filter(|_| line.tokens.len() == 2);
        item.map(str::to_owned)
    };
    // A mere title must not hold back the answer to the board above it.
    let wait = role != Role::Unknown;
    // One such line may be a row that begins with the blank.
    let is_list = (0..2).all(|below| queue.peek(below, wait).and_then(item).is_some());
    let (mut value, separator) = (String::new(), if role == Role::Colours { "/" } else { " " });
    while let Some(next) = queue.peek(0, wait).filter(|_| value.len() < LONGEST_BOARD) {
        let is_plain = !next.tokens.is_empty() && !next.text.contains([':', '=']);
        let is_part = match role {
            _ if is_list => item(next).is_some(),
            Role::Colours => is_plain && !(next.tokens.len() > 4 && is_complete(&next.tokens)),
            Role::Size if next.tokens.len() == 2 => {
                value.is_empty() && next.tokens.iter().all(|it| it.number() > Some(1))
            }
            _ => role.is_setting() && is_plain && value.is_empty() && next.tokens.len() == 1,
        };
        if !is_part {
            break;
        }
        value.extend([item(next).as_deref().unwrap_or(next.content()), separator]);
        queue.skip(1);
    }
    let text = format!("{}: {value}", line.all_words());
    if value.is_empty() { line } else { line.with(text) }
}

/// Joins the rows of a grid that has one character for each cell.
pub(super) fn packed_rows<R: Read>(line: Line, queue: &mut Queue<R>) -> Line {
    let packed_row = |line: &Line| {
        let word = line.all_words();
        (word.len() <= 4 && packed::is_row(word)).then(|| word.to_owned())
    };
    // "3x3" has a tile twice, so it is a size.
    let is_square_size = |word: &String| word.split_once('x').is_some_and(|it| it.0 == it.1);
    let Some(first) = packed_row(&line).filter(|it| !is_square_size(it)) else { return line };
    let (width, height) = (first.len(), queue.options.size.map(Shape::height));
    let mut rows = vec![first];
    while let is_short = rows.len() < height.unwrap_or(width)
        && let Some(row) = queue.peek(0, is_short).and_then(packed_row)
        && row.len() == width
        && (is_short || height.is_none() && !rows.concat().contains(|cell| row.contains(cell)))
    {
        rows.push(row);
        queue.skip(1);
    }
    if rows.len() > 1 { line.with(rows.join("/")) } else { line }
}

/// Joins a board that has a line for each cell.
pub(super) fn column<R: Read>(line: Line, area: Option<usize>, queue: &mut Queue<R>) -> Line {
    let is_cell = |line: &Line| matches!(line.tokens[..], [cell] if cell.is_cell());
    let is_column = is_cell(&line)
        && line.padded.len() != 2
        && (0..3).all(|below| queue.peek(below, true).is_some_and(is_cell));
    if !is_column {
        return line;
    }
    let (mut cells, mut words) = (line.tokens.clone(), vec![line.all_words().to_owned()]);
    while cells.len() < LONGEST_BOARD
        && !(area == Some(cells.len()) && is_complete(&cells))
        && let Some(next) = queue.take_if(is_cell)
    {
        words.push(next.all_words().to_owned());
        cells.extend(next.tokens);
    }
    line.with(words.join(" "))
}

/// The size that a line of two numbers gives, if it is a heading and not the first row of a grid.
/// `is_customary` tells that the file has given a size before.
pub(super) fn size_heading<R: Read>(
    line: &Line,
    is_customary: bool,
    queue: &mut Queue<R>,
) -> Option<Size> {
    let is_bare = line.padded.len() != 3 && line.deepest == 0;
    let (one, other) = match line.tokens[..] {
        [one, other] if is_bare || one.kind == other.kind => (one, other),
        [one, times, other] if ["x", "X", "*"].contains(&line.word(&times)) => (one, other),
        _ => return None,
    };
    let is_side = |side: &usize| (2..=Shape::MAX_SIDE).contains(side);
    let sides = [one.number().filter(is_side)?, other.number().filter(is_side)?];
    let (size, width) = (Some(Size::EitherWay(sides[0], sides[1])), line.tokens.len());
    if sides[0] == sides[1] {
        return Some(Size::Exact(sides[0], sides[1]));
    }
    let next = queue.content(0, [true; 2])?.0;
    let is_like_line = |next: &Line| next.tokens.len() == width && next.cell_count() == width;
    if !is_like_line(next) {
        let is_row = sides.contains(&next.tokens.len()) || sides.contains(&next.padded.len());
        return size.filter(|_| is_row || next.tokens.len() != 3 && next.padded.len() != 2);
    }
    // The rows below are as wide as this line, so it heads them only if they are that board.
    let (area, mut cells, mut index) = (sides[0] * sides[1], line.tokens.clone(), 0);
    while cells.len() < area + width && sides.contains(&width) {
        let wait = !is_complete(&cells);
        let (row, at, _) = queue.content(index, [wait; 2]).filter(|it| is_like_line(it.0))?;
        cells.extend(&row.tokens);
        index = at + 1;
    }
    // In a batch with no gaps, the pair may be the top row of this board and of the next.
    let may_be_top_row = !is_customary
        && is_complete(cells.get(..area)?)
        && queue.peek(index, false).is_some_and(is_like_line);
    size.filter(|_| is_complete(&cells[width..]) && !may_be_top_row)
}
