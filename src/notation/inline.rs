//! A board on one line, with its id and columns.
//!
//! Of the places where the board may be, those that hold each tile once count. If several do, the
//! lines around settle it, since a file keeps to one layout. If they cannot, the line is refused.

use std::ops::Range;

use super::cells::{self, bad_cells, is_complete};
use super::columns::{ColumnRole, Columns};
use super::error::{ReadError, TextFault, quote};
use super::heading::{Size, misspelt_goal, named_goal, size_in};
use super::line::InputLine;
use super::options::ReadOptions;
use super::record::Record;
use super::token::{Gap, TextToken, TokenKind, classify};
use super::window::{self, Found, Known, Window, count_cells};
use crate::board::{Board, Goal, Length, Shape};

/// Where the board was on a line of so many tokens.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    tokens: usize,
    window: Window,
    /// All the tokens have the same separator between them.
    is_one_run: bool,
}

/// What the options and the lines above say about this one.
#[derive(Clone, Copy)]
pub(super) struct LineContext<'a> {
    pub options: &'a ReadOptions,
    pub header: Option<&'a Columns>,
    pub size: Option<Size>,
    pub layout: Option<&'a Layout>,
}

pub(super) enum LineReading {
    Board(Record, Option<Layout>),
    /// The line lists several boards, and these are lines for one each.
    List(Vec<InputLine>),
    /// Other lines may tell which of several boards is meant.
    Ambiguous(ReadError),
    Bad(ReadError),
}

enum LocateError {
    List(Vec<usize>),
    Ambiguous(TextFault),
    /// With the token that the board starts at, as far as can be told.
    Bad(TextFault, usize),
}

pub(super) fn read(line: &InputLine, context: LineContext) -> LineReading {
    let columns = context.options.columns.as_ref().or(context.header);
    let Some(columns) = columns else { return read_tokens(line, None, context) };
    let reading = match columns.fields(&line.text) {
        Some(fields) => read_fields(line, &fields, columns, context),
        None => read_tokens(line, Some(columns), context),
    };
    // What was taken for a header may have been a title.
    if matches!(reading, LineReading::Bad(_))
        && context.options.columns.is_none()
        && columns.fields(&line.text).is_none()
        && let LineReading::Board(record, layout) = read_tokens(line, None, context)
        && (record.id.is_none() || record.board.shape().area() + 1 < line.tokens.len())
    {
        return LineReading::Board(record, layout);
    }
    reading
}

/// The bulk of a large batch: nothing but a flat board, like the line above. No search is needed.
pub(super) fn read_like_above(line: &InputLine, above: &Layout) -> Option<Record> {
    let tokens = &line.tokens;
    // Four numbers may be the top row of a 4x4 board.
    let is_bare = above.is_one_run && above.window.cells.len() == above.tokens && above.tokens > 4;
    let is_alike =
        is_bare && tokens.len() == above.tokens && line.padded.is_empty() && is_one_run(tokens);
    if !is_alike {
        return None;
    }
    let board =
        cells::board(tokens, above.window.shape, |index| line.text_of(&tokens[index])).ok()?;
    Some(Record::bare(line.number, board))
}

fn is_one_run(tokens: &[TextToken]) -> bool {
    tokens.iter().skip(2).all(|token| token.gap == tokens[1].gap)
}

/// Reads a line whose columns are marked off by a delimiter of their own.
fn read_fields(
    line: &InputLine,
    fields: &[Range<usize>],
    columns: &Columns,
    context: LineContext,
) -> LineReading {
    let text = |role| {
        let text = line.text[fields[columns.position(role)?].clone()].trim();
        Some(text.trim_matches('"').trim()).filter(|text| !text.is_empty())
    };
    let size = text(ColumnRole::Size).and_then(|size| size.parse().ok()).map(Size::Exact);
    let board_in = |text: &str, size: Option<Size>| {
        let field = InputLine::new(line.number, text.to_owned(), context.options);
        let context = LineContext { size: size.or(context.size), layout: None, ..context };
        match locate_any(&field, Some(0), context) {
            Ok((board, tokens, window)) if window.cells.len() >= count_cells(tokens) => Ok(board),
            Err(LocateError::Bad(cause, _)) if count_cells(&field.tokens) > 1 => Err(cause),
            _ if count_cells(&field.tokens) > 1 => Err(TextFault::NotSquare(field.tokens.len())),
            _ => Err(TextFault::NotABoard(quote(text))),
        }
    };
    let id = text(ColumnRole::Id).map(str::to_owned);
    let record = board_in(text(ColumnRole::Tiles).unwrap_or(""), size).and_then(|board| {
        let size = Some(Size::Exact(board.shape()));
        let goal = text(ColumnRole::Goal).map(|goal| match named_goal(goal) {
            Some(goal) => Ok(goal),
            None => board_in(goal, size).map(Goal::Board),
        });
        let record =
            Record { id: id.clone(), goal: goal.transpose()?, ..Record::bare(line.number, board) };
        Ok(with_length(record, text(ColumnRole::Length).map(classify)))
    });
    match record {
        Ok(record) => LineReading::Board(record, None),
        Err(cause) => LineReading::Bad(cause.with_id(line.number, id)),
    }
}

fn with_length(record: Record, column: Option<TokenKind>) -> Record {
    match column {
        Some(TokenKind::Number(moves)) if moves < u32::MAX => {
            Record { length: Some(Length(moves)), ..record }
        }
        Some(TokenKind::NumberedBlank) => Record { is_marked_unsolvable: true, ..record },
        _ => record,
    }
}

fn read_tokens(line: &InputLine, columns: Option<&Columns>, context: LineContext) -> LineReading {
    let start = columns.and_then(|columns| columns.position(ColumnRole::Tiles));
    let context = LineContext { size: size_in(line).map(Size::Exact).or(context.size), ..context };
    let (board, tokens, window) = match locate_any(line, start, context) {
        Ok(found) => found,
        Err(LocateError::List(cuts)) => return LineReading::List(split_list(line, &cuts)),
        Err(LocateError::Ambiguous(cause)) => return LineReading::Ambiguous(cause.at(line.number)),
        Err(LocateError::Bad(cause, start)) => {
            let before = &line.tokens[..start.min(line.tokens.len())];
            return LineReading::Bad(cause.with_id(line.number, id(line, before)));
        }
    };
    let (before, after) = (&tokens[..window.cells.start], &tokens[window.cells.end..]);
    let (id, length_column) = match columns.zip(start) {
        Some((columns, tiles)) => {
            let column = |role| match columns.position(role)? {
                index if index < tiles => before.get(index),
                index => after.get(index - tiles - 1),
            };
            (
                column(ColumnRole::Id).map(|id| line.text_of(id).to_owned()),
                column(ColumnRole::Length),
            )
        }
        None => {
            let labelled = |tokens| labelled(line, tokens, ColumnRole::Length);
            (id(line, before), labelled(after).or(labelled(before)).or(after.first()))
        }
    };
    if let Some(cause) = misspelt_goal(line) {
        return LineReading::Bad(cause.with_id(line.number, id));
    }
    let goal = labelled(line, after, ColumnRole::Goal).or(labelled(line, before, ColumnRole::Goal));
    let goal = goal.and_then(|name| named_goal(line.text_of(name)));
    let record = Record { id, goal, ..Record::bare(line.number, board) };

    LineReading::Board(
        with_length(record, length_column.map(|column| column.kind)),
        Some(Layout { tokens: tokens.len(), window, is_one_run: is_one_run(tokens) }),
    )
}

/// `cuts` index the line's tokens without the empty cells.
fn split_list(line: &InputLine, cuts: &[usize]) -> Vec<InputLine> {
    let position = |&cut: &usize| {
        line.all_tokens().partition_point(|token| token.start < line.tokens[cut].start)
    };
    line.split(&cuts.iter().map(position).collect::<Vec<_>>())
}

/// The token after a word such as `length`.
fn labelled<'a>(
    line: &InputLine,
    tokens: &'a [TextToken],
    role: ColumnRole,
) -> Option<&'a TextToken> {
    let is_label =
        |word: &TextToken| !word.is_cell() && ColumnRole::of_name(line.text_of(word)) == Some(role);
    tokens.windows(2).find(|pair| is_label(&pair[0])).map(|pair| &pair[1])
}

/// The id among the tokens before a board. A variable's name or a field's is none.
fn id(line: &InputLine, before: &[TextToken]) -> Option<String> {
    let (first, last) = (before.first()?, before.last()?);
    if let Some(id) = labelled(line, before, ColumnRole::Id) {
        return Some(line.text_of(id).to_owned());
    }
    let is_name = !last.is_cell()
        && (is_variable(line.text_of(last)) || line.text_of(last).ends_with("array"));
    let last = if first.is_cell() && last.gap != Gap::Dash { first } else { last };
    let text = line.text[first.span().start..last.span().end].trim_end_matches('.');
    (first.is_cell() || !is_name && !text.contains(['[', '='])).then(|| text.to_owned())
}

/// `board` or `startState`, as opposed to `board_7`.
fn is_variable(word: &str) -> bool {
    let ends_in_state = || word.to_ascii_lowercase().ends_with("state");
    ColumnRole::of_word(word).is_some() || ColumnRole::of_name(word).is_some() && ends_in_state()
}

/// Tries the line with its empty cells first, if it needs one for the blank.
fn locate_any<'a>(
    line: &'a InputLine,
    start: Option<usize>,
    context: LineContext,
) -> Result<(Board, &'a [TextToken], Window), LocateError> {
    let attempt = |tokens: &'a [TextToken]| {
        locate(line, tokens, start, context).map(|(board, window)| (board, tokens, window))
    };
    if line.padded.is_empty() {
        return attempt(&line.tokens);
    }
    match attempt(&line.padded) {
        Ok(found) if found.1[found.2.cells.clone()].iter().any(|cell| cell.span().is_empty()) => {
            Ok(found)
        }
        _ => attempt(&line.tokens),
    }
}

fn locate(
    line: &InputLine,
    tokens: &[TextToken],
    start: Option<usize>,
    context: LineContext,
) -> Result<(Board, Window), LocateError> {
    let known =
        Known { size: context.options.size, hint: context.size.and_then(Size::shape), start };
    let (mut candidates, run) = match window::find(tokens, known) {
        Ok(Found::Windows { candidates, run }) => (candidates, run),
        Ok(Found::List(cuts)) => return Err(LocateError::List(cuts)),
        Err(cause) => return Err(LocateError::Bad(cause, start.unwrap_or(first_of_board(tokens)))),
    };
    let cells = count_cells(&tokens[run.clone()]);
    let has_columns = cells > candidates[0].cells.len();
    let settled = (context.layout)
        .filter(|layout| layout.tokens == tokens.len() && candidates.contains(&layout.window));
    // An id would stand in for the missing tile whenever the two are the same number.
    if let Some(above) = context.layout
        && above.is_one_run
        && above.window.cells == (1..cells + 1)
        && above.tokens == cells + 1
        && cells == tokens.len()
        && above.window.shape == candidates[0].shape
    {
        return Err(LocateError::Bad(
            TextFault::UnlikeAbove { found: cells, expected: above.tokens },
            1,
        ));
    }
    let window = match settled {
        Some(layout) => layout.window.clone(),
        None if candidates.len() == 1 && (!has_columns || start.is_some()) => candidates.remove(0),
        None => choose(tokens, candidates, run, known, context.layout)?,
    };
    let bad = |cause| LocateError::Bad(cause, window.cells.start);
    let board_cells = &tokens[window.cells.clone()];
    let is_flat = || board_cells[window.shape.width()].gap == board_cells[1].gap;
    match (known.size, context.size) {
        (Some(expected), _) if expected != window.shape => {
            return Err(bad(TextFault::WrongShape { found: window.shape, expected }));
        }
        (None, Some(Size::EitherWay(shape))) if shape == window.shape && is_flat() => {
            return Err(bad(TextFault::EitherWayRound(shape)));
        }
        _ => {}
    }
    match cells::board(board_cells, window.shape, |index| line.text_of(&board_cells[index])) {
        Ok(board) => Ok((board, window)),
        Err((_, cause)) => Err(bad(cause)),
    }
}

/// Skips an id that is marked off from a board that could not be found.
fn first_of_board(tokens: &[TextToken]) -> usize {
    usize::from(matches!(tokens, [_, second, third, _, ..] if second.gap != third.gap))
}

/// The one window that is a board, or else the nearest miss, for the sake of its error.
fn choose(
    tokens: &[TextToken],
    mut candidates: Vec<Window>,
    run: Range<usize>,
    known: Known,
    above: Option<&Layout>,
) -> Result<Window, LocateError> {
    let cells = count_cells(&tokens[run.clone()]);
    let of = |window: &Window| &tokens[window.cells.clone()];
    // The highest number is the blank only where no blank is written.
    let lacks_blank = |window: &Window| {
        tokens[run.clone()].iter().any(|token| token.is_blank() && !token.span().is_empty())
            && !of(window).iter().any(TextToken::is_blank)
    };
    let faults = |window: &Window| bad_cells(of(window)).count() + usize::from(lacks_blank(window));
    candidates.sort_by_cached_key(|window| (faults(window), !of(window)[0].is_cell()));
    let best = candidates[0].clone();
    let has_columns = cells > best.cells.len();
    let is_one_board = has_columns && known.size.is_none() && is_complete(&tokens[run.clone()]);
    if faults(&best) > 0 {
        return match has_columns && (is_one_board || lacks_blank(&best) || faults(&best) > 2) {
            true => Err(LocateError::Bad(window::wrong_count(cells, known), run.start)),
            false => Ok(best),
        };
    }
    if let Some(above) = above.filter(|above| above.tokens == above.window.cells.len())
        && has_columns
        && above.window.shape == best.shape
    {
        let cause = TextFault::UnlikeAbove { found: cells, expected: above.tokens };
        return Err(LocateError::Bad(cause, run.start));
    }
    let is_oblong =
        |area: usize| (2..=Shape::MAX_SIDE.min(area / 2)).any(|side| area.is_multiple_of(side));
    if is_one_board && is_oblong(cells) {
        return Err(LocateError::Ambiguous(TextFault::OblongOrColumns));
    }
    match candidates.get(1) {
        Some(second) if faults(second) == 0 => {
            Err(LocateError::Ambiguous(TextFault::EitherColumns))
        }
        _ => Ok(best),
    }
}
