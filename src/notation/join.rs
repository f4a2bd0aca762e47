//! Lines that are read as one: a list whose brackets close later, or a column of single cells.

use std::io::Read;

use super::cells::{is_complete, is_square};
use super::error::{Fault, Mistake};
use super::fact::Fact;
use super::line::Line;
use super::packed;
use super::queue::{Queue, Wait};
use super::size::Size;
use super::text::MAX_LINE;
use super::token::{Gap, Token, count_cells};

const MAX_NESTING: isize = 64;

/// A list this long is no single board, so its further items are read one by one.
const LONGEST_BOARD: usize = 1 << 17;

/// Joins the lines of a list. Short lines of one length may be its rows, which the facts say.
pub(super) fn list<R: Read>(
    line: Line,
    queue: &mut Queue<R>,
) -> Result<(Line, Vec<Fact>), Mistake> {
    let too_deep = Fault::DeepNesting(MAX_NESTING as usize).at(line.number);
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
        let cells =
            next.tokens.iter().take_while(|it| it.is_cell() && it.gap != Gap::Quote).count();
        let is_closed_first = next
            .tokens
            .get(cells)
            .is_none_or(|it| !it.is_cell() && it.gap == Gap::Bracket && next.depth < 0);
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
        widths.push(count_cells(&next.tokens));
    }
    widths.retain(|&width| width > 0);
    let joined = Line::new(number, text, &queue.options);
    let facts = match widths[..] {
        // Printers wrap long lists at about a dozen numbers or more.
        [width @ 2..=10, _, ..] if widths.iter().all(|&other| other == width) => {
            match is_square(width * widths.len()) {
                true => vec![Fact::Number(width), Fact::Number(widths.len())],
                false => vec![Fact::Hint(Size::Exact(width, widths.len()))],
            }
        }
        _ => Vec::new(),
    };
    Ok((joined, facts))
}

/// Joins the rows of a packed grid, or where `may_be_cells` a board that has a line for each cell.
pub(super) fn column<R: Read>(
    line: Line,
    may_be_cells: bool,
    area: Option<usize>,
    queue: &mut Queue<R>,
) -> Line {
    let is_cell = |line: &Line| matches!(line.tokens[..], [cell] if cell.is_cell());
    let packed_row = |line: &Line| {
        let word = line.words(&line.tokens);
        ((3..=4).contains(&word.len()) && packed::is_symbols(word)).then(|| word.to_owned())
    };
    let mut words = vec![line.words(&line.tokens).to_owned()];
    let separator = if let Some(first) = packed_row(&line) {
        let height = queue.options.size.map(|size| size.height());
        let is_row = |row: &String, words: &[String]| {
            let is_new = || !words.concat().contains(|symbol| row.contains(symbol));
            row.len() == first.len()
                && (words.len() < height.unwrap_or(row.len()) || height.is_none() && is_new())
        };
        loop {
            let wait = Wait::only_if(words.len() < height.unwrap_or(first.len()));
            let Some(row) =
                queue.peek(0, wait).and_then(packed_row).filter(|it| is_row(it, &words))
            else {
                break;
            };
            words.push(row);
            queue.take(0);
        }
        "/"
    } else {
        ""
    };
    if words.len() > 1 {
        return Line::new(line.number, words.join(separator), &queue.options);
    }
    let is_column = may_be_cells
        && is_cell(&line)
        && line.padded.len() != 2
        && (0..3).all(|below| queue.peek(below, Wait::Yes).is_some_and(is_cell));
    if !is_column {
        return line;
    }
    let mut cells = line.tokens.clone();
    while cells.len() < LONGEST_BOARD
        && !(area == Some(cells.len()) && is_complete(&cells))
        && let Some(next) = queue.take_if(is_cell)
    {
        words.push(next.words(&next.tokens).to_owned());
        cells.extend(next.tokens);
    }
    Line::new(line.number, words.join(" "), &queue.options)
}

/// The size that a line of two numbers gives, if it is a heading and not the first row of a grid.
/// `is_customary` tells that the file has given a size before.
pub(super) fn size_heading<R: Read>(
    line: &Line,
    is_customary: bool,
    queue: &mut Queue<R>,
) -> Option<Size> {
    let (one, other) = match line.tokens[..] {
        [one, other] if line.padded.len() != 3 && line.deepest == 0 || one.kind == other.kind => {
            (one, other)
        }
        [one, times, other] if ["x", "X", "*"].contains(&line.word(&times)) => (one, other),
        _ => return None,
    };
    let is_side = |side: &usize| (2..=crate::board::Shape::MAX_SIDE).contains(side);
    let sides = [one.number().filter(is_side)?, other.number().filter(is_side)?];
    let (size, width) = (Some(Size::EitherWay(sides[0], sides[1])), line.tokens.len());
    if sides[0] == sides[1] {
        return Some(Size::Exact(sides[0], sides[1]));
    }
    let next = queue.content(0, [Wait::Yes; 2])?.line;
    let is_like_line =
        |next: &Line| next.tokens.len() == width && count_cells(&next.tokens) == width;
    if !is_like_line(next) {
        let is_row = sides.contains(&next.tokens.len()) || sides.contains(&next.padded.len());
        return size.filter(|_| is_row || next.tokens.len() != 3 && next.padded.len() != 2);
    }
    // The rows below are as wide as this line, so it heads them only if they are that board.
    let (area, mut cells, mut index) = (sides[0] * sides[1], line.tokens.clone(), 0);
    while cells.len() < area + width && sides.contains(&width) {
        let wait = Wait::only_if(!is_complete(&cells));
        let row = queue.content(index, [wait; 2]).filter(|row| is_like_line(row.line))?;
        cells.extend(&row.line.tokens);
        index = row.index + 1;
    }
    // In a batch with no gaps, the pair may be the top row of this board and of the next.
    let may_be_top_row = !is_customary
        && is_complete(cells.get(..area)?)
        && queue.peek(index, Wait::No).is_some_and(is_like_line);
    size.filter(|_| is_complete(&cells[width..]) && !may_be_top_row)
}
