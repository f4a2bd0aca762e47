//! Which of a line's tokens are the board.
//!
//! The commonest gap is the one between tiles, and the others cut the tokens into runs. The board
//! is several runs, which are its rows, or else lies in the longest run:
//!
//! ```text
//! 7: 1 2 3/4 5 6/7 8 0      rows
//! 7 1,2,3,4,5,6,7,8,0 22    a whole run
//! 7 1 2 3 4 5 6 7 8 0 22    the one part of a run that holds each tile once
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::cells::{Cells, bad_cells, is_complete, is_square};
use super::error::{Fault, Mistake, quote};
use super::line::Line;
use super::token::{Gap, Kind, Token, count_cells};
use crate::board::Shape;

/// The most numbers that may share a board's run, before it and after it. With more, a damaged
/// 4x4 board could pass for a 3x3 one with columns.
const MAX_BEFORE: usize = 2;
const MAX_AFTER: usize = 4;

/// Where a board was among the tokens of its line. A file keeps to one layout.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    /// The gap before each token.
    gaps: Vec<Gap>,
    cells: Range<usize>,
    rows: Option<Shape>,
}

impl Layout {
    /// The bulk of a large batch: numbers alone, laid out like these. No search is needed.
    pub fn again<'a>(&self, line: &'a Line) -> Option<Found<'a>> {
        let tokens = &line.tokens;
        // Four numbers may be the top row of a 4x4 board.
        let is_alike = self.cells.len() > 4
            && line.padded.is_empty()
            && line.depth == 0
            && tokens.iter().all(Token::is_cell)
            && tokens.iter().map(|token| token.gap).eq(self.gaps.iter().copied());
        let cells = is_alike.then(|| Cells::read(&tokens[self.cells.clone()], self.rows, |_| line));
        let (before, after) = (tokens.get(..self.cells.start)?, tokens.get(self.cells.end..)?);
        Some(Found { before, cells: cells.filter(Result::is_ok)?, after, layout: None })
    }
}

/// What is known of a flat board before its line is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Known<'a> {
    /// The number of cells that it must have.
    pub area: Option<usize>,
    /// The number that a heading gives.
    pub hint: Option<usize>,
    pub above: Option<&'a Layout>,
    /// The value of a field has no other columns in it.
    pub is_field: bool,
}

impl Known<'_> {
    fn fits(self, area: usize) -> bool {
        self.area.map_or(is_square(area) || self.hint == Some(area), |given| given == area)
    }
}

pub(super) struct Found<'a> {
    pub before: &'a [Token],
    pub cells: Result<Cells, Mistake>,
    pub after: &'a [Token],
    pub layout: Option<Layout>,
}

/// The board that is all of a field's value.
pub(super) fn field(value: &Line) -> Result<Cells, Mistake> {
    let mut boards = fields(value);
    if boards.len() == 1 { boards.remove(0) } else { Err(Fault::SecondBoard.at(value.number)) }
}

/// The same, where the value may be a list of boards.
pub(super) fn fields(value: &Line) -> Vec<Result<Cells, Mistake>> {
    // The bulk of a large table is plain lists, which need no search.
    let is_plain = value.padded.is_empty()
        && value
            .tokens
            .iter()
            .skip(1)
            .all(|it| it.gap == value.tokens[1].gap && it.gap < Gap::Label);
    if is_plain && let Ok(cells) = Cells::read(&value.tokens, None, |_| value) {
        return vec![Ok(cells)];
    }
    let whole = |tokens| {
        let found = board(value, tokens, Known { is_field: true, ..Known::default() });
        match count_cells(found.before) + count_cells(found.after) {
            1.. if found.cells.is_ok() => {
                Err(Fault::NotABoard(quote(&value.text)).at(value.number))
            }
            _ => found.cells,
        }
    };
    list(&value.tokens).into_iter().map(whole).collect()
}

/// Cuts a list of boards into its items. Rows share no tile, where boards share most.
pub(super) fn list(tokens: &[Token]) -> Vec<&[Token]> {
    let items = tokens.chunk_by(|_, next| next.gap < Gap::NextItem);
    let mut boards: Vec<&[Token]> = Vec::new();
    for item in items {
        let runs = runs(item);
        let long: Vec<_> =
            runs.iter().filter(|run| count_cells(&item[(*run).clone()]) >= 4).collect();
        let is_low = |token: &&Token| token.value().is_some_and(|tile| tile <= long[0].len());
        let is_board = |run: &&&Range<usize>| {
            let run = &item[(**run).clone()];
            is_complete(run) || run.len() >= 9 && run.iter().filter(is_low).count() + 1 >= run.len()
        };
        let is_list = item.iter().skip(1).all(|token| token.gap != Gap::Slash)
            && long.iter().filter(is_board).count() * 2 >= long.len().max(3);
        let cuts = long.iter().skip(1).map(|run| run.start).filter(|_| is_list).chain([item.len()]);
        boards.extend(cuts.scan(0, |from, to| Some(&item[std::mem::replace(from, to)..to])));
    }
    boards
}

/// The board among `tokens`. Empty cells count only if one of them is needed for the blank.
pub(super) fn board<'a>(line: &'a Line, tokens: &'a [Token], known: Known) -> Found<'a> {
    let attempt = |tokens: &'a [Token]| {
        let (cells, rows) = match place(line, tokens, known) {
            Ok(place) => place,
            Err(fault) => {
                let has_id = matches!(tokens, [_, second, third, _, ..] if second.gap > third.gap);
                let before = &tokens[..usize::from(has_id)];
                return Found {
                    before,
                    cells: Err(fault.at(line.number)),
                    after: &[],
                    layout: None,
                };
            }
        };
        let (before, after) = (&tokens[..cells.start], &tokens[cells.end..]);
        let fits = known.fits(cells.len());
        let read =
            Cells::read(&tokens[cells.clone()], rows, |_| line).map_err(|it| match it.fault {
                Fault::OutOfRange(_, count) if rows.is_none() && !fits => {
                    Fault::NotSquare(count).at(it.line)
                }
                _ => it,
            });
        let layout = Layout { gaps: tokens.iter().map(|token| token.gap).collect(), cells, rows };
        Found { before, after, layout: read.is_ok().then_some(layout), cells: read }
    };
    if line.padded.is_empty() {
        return attempt(tokens);
    }
    let (padded, bare) = (attempt(line.with_empties(tokens)), attempt(tokens));
    let has_blank = tokens.iter().any(Token::is_blank);
    let fits = |found: &Found| {
        found.cells.as_ref().is_ok_and(|it| it.rows.is_some() || known.fits(it.tiles.len()))
    };
    let needs_empty = match &padded.cells {
        Ok(cells) => cells.blank.is_empty() && (fits(&padded) || !fits(&bare)),
        Err(mistake) => matches!(mistake.fault, Fault::RepeatedBlank) && !has_blank && !fits(&bare),
    };
    if needs_empty { padded } else { bare }
}

/// The board's tokens, and its shape if they are in rows.
fn place(
    line: &Line,
    tokens: &[Token],
    known: Known,
) -> Result<(Range<usize>, Option<Shape>), Fault> {
    let runs = runs(tokens);
    let cells = |run: usize| count_cells(&tokens[runs[run].clone()]);
    let longest = (0..runs.len()).min_by_key(|&run| Reverse(cells(run))).unwrap_or(0);
    let is_next_row = |&run: &usize| match tokens[runs[run].start].gap {
        Gap::Slash => cells(run - 1) > 1 || cells(run) > 1,
        Gap::Bracket => {
            cells(run - 1) > 1 && cells(run) > 1 && !tokens[runs[run].start].is_labelled
        }
        _ => runs[run - 1].len() == runs[run].len() && cells(run - 1) > 1 && cells(run) > 1,
    };
    let first = (1..=longest).rev().find(|run| !is_next_row(run)).unwrap_or(0);
    let rows =
        &runs[first..(longest + 1..runs.len()).find(|run| !is_next_row(run)).unwrap_or(runs.len())];
    // Mixed separators within a board do not mark columns, but one odd separator near an end does.
    let is_mixed = rows.len() < runs.len()
        && (runs.len() > 4 || runs.iter().filter(|run| run.len() > 1).count() > 1)
        && tokens[1..].iter().all(|token| token.gap < Gap::Label)
        && is_complete(tokens);
    match rows {
        _ if is_mixed => Ok((0..tokens.len(), None)),
        [run] => Ok((in_run(line, tokens, run.clone(), known)?, None)),
        _ => in_rows(tokens, rows),
    }
}

fn runs(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut counts = [0usize; Gap::NextItem as usize + 1];
    for pair in tokens.windows(2).filter(|pair| pair[0].is_cell() && pair[1].is_cell()) {
        counts[pair[1].gap as usize] += 1;
    }
    // Slashes and brackets part rows, however short those are, unless each cell has its own.
    let are_rows = |gap: usize| gap > Gap::Quote as usize && counts[gap] * 4 < tokens.len() * 3;
    let commonest = (0..counts.len()).min_by_key(|&gap| (are_rows(gap), Reverse(counts[gap])));
    let runs = tokens.chunk_by(|_, next| Some(next.gap as usize) == commonest);
    runs.scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end)).collect()
}

/// Only the first and last of the rows can run on into other columns.
fn in_rows(
    tokens: &[Token],
    rows: &[Range<usize>],
) -> Result<(Range<usize>, Option<Shape>), Fault> {
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let width = if rows.len() > 2 { rows[1].len() } else { first.len().min(last.len()) };
    let cells = first.end.saturating_sub(width)..tokens.len().min(last.start + width);
    let may_run_on = tokens[rows[1].start].gap == Gap::Slash
        && is_complete(&tokens[cells.clone()])
        && !is_complete(&tokens[first.start..last.end]);
    let is_outer = |row: &Range<usize>| (row == first || row == last) && row.len() > width;
    if rows.iter().all(|row| row.len() == width || is_outer(row) && may_run_on) {
        return Ok((cells, Some(Shape::new(width, rows.len())?)));
    }
    let expected = if rows.len() == 2 || first.len() == last.len() { first.len() } else { width };
    let found = rows.iter().map(Range::len).find(|&found| found != expected).unwrap_or(width);
    Err(Fault::RowWidth { found, expected })
}

fn in_run(
    line: &Line,
    tokens: &[Token],
    run: Range<usize>,
    known: Known,
) -> Result<Range<usize>, Fault> {
    let is_written = |index: &usize| tokens[*index].is_cell() && tokens[*index].kind != Kind::Empty;
    let (from, to) = (run.clone().find(is_written), run.clone().rfind(is_written));
    let all = from.unwrap_or(run.start)..to.map_or(run.end, |to| to + 1);
    let count = count_cells(&tokens[run.clone()]);

    let above = known.above.filter(|above| above.rows.is_none());
    let unlike = |above: &Layout| Fault::UnlikeAbove { found: count, expected: above.gaps.len() };
    match above {
        Some(above)
            if above.gaps.len() == tokens.len()
                && run.start <= above.cells.start
                && above.cells.end <= run.end
                && is_complete(&tokens[above.cells.clone()]) =>
        {
            return Ok(above.cells.clone());
        }
        // An id would stand in for the missing tile whenever the two are the same number.
        Some(above)
            if above.gaps[1..].iter().all(|&gap| gap == above.gaps[1])
                && above.cells == (1..above.gaps.len())
                && above.cells.len() == tokens.len()
                && count == tokens.len() =>
        {
            return Err(unlike(above));
        }
        _ if known.fits(all.len()) && is_complete(&tokens[all.clone()]) => return Ok(all),
        _ if known.is_field || tokens[run.start].gap == Gap::Bracket => return Ok(run),
        _ => {}
    }
    let mut areas = vec![run.len().isqrt().pow(2), count.isqrt().pow(2)];
    areas.extend(known.area.or(known.hint));
    areas.sort_unstable();
    areas.dedup();
    // Four small numbers turn up in too many lines to be picked out of a longer run.
    areas.retain(|&area| known.fits(area) && (area > 4 || count <= 4 || known.area.is_some()));
    let most_after = if tokens[run.end - 1].gap == Gap::Dash { 0 } else { MAX_AFTER };
    let windows =
        areas.iter().flat_map(|area| run.clone().take(16).map(move |start| start..start + area));
    // The highest number is the blank only where no blank is written.
    let has_blank = |cells: &[Token]| cells.iter().any(Token::is_blank);
    let is_blank_written =
        tokens[all.clone()].iter().any(|it| it.is_blank() && it.kind != Kind::Empty);
    let mut ranked: Vec<_> = windows
        .filter(|it| {
            it.end <= run.end
                && count_cells(&tokens[run.start..it.start]) <= MAX_BEFORE
                && count_cells(&tokens[it.end..run.end]) <= most_after
        })
        .map(|it| {
            let cells = &tokens[it.clone()];
            (bad_cells(cells).count() + 3 * usize::from(is_blank_written && !has_blank(cells)), it)
        })
        .collect();
    ranked.sort_by_key(|(faults, window)| (*faults, !tokens[window.start].is_cell()));
    // Further tiles of a larger board, even one that lacks a tile, are no columns.
    let spare = |window: &Range<usize>| count.saturating_sub(window.len());
    let is_larger = |window: &Range<usize>| {
        let mut tiles: Vec<_> = tokens[all.clone()].iter().filter_map(Token::value).collect();
        tiles.sort_unstable();
        let is_oblong =
            (2..count).any(|side| count.is_multiple_of(side)) && is_complete(&tokens[all.clone()]);
        known.area.is_none()
            && (is_oblong
                || spare(window) > 1
                    && tiles.is_sorted_by(|one, next| one < next)
                    && tiles.last() <= Some(&count))
    };
    match (&ranked[..], above) {
        ([(0, best), ..], Some(above)) if spare(best) > 0 && above.gaps.len() == best.len() => {
            Err(unlike(above))
        }
        ([(0, best), ..], _) if spare(best) > 0 && is_larger(best) => Err(Fault::OblongOrColumns),
        ([(0, _), (0, _), ..], _) => Err(Fault::EitherColumns),
        ([(0, best), ..], _) => Ok(best.clone()),
        ([(1, best), ..], _)
            if best.len() == all.len() + 1
                && is_blank_written
                && line.padded.is_empty()
                && !line.words(&tokens[best.clone()]).contains('-') =>
        {
            let word = tokens[best.clone()].iter().find(|token| !token.is_cell());
            Err(Fault::WordAndCount(quote(word.map_or("", |word| line.word(word))), count))
        }
        ([(1..=2, best), ..], _)
            if best.len() > all.len() || !is_complete(&tokens[all.clone()]) =>
        {
            Ok(best.clone())
        }
        _ if is_complete(&tokens[all.start..all.start + all.len() / 2])
            && is_square(all.len() / 2)
            && is_complete(&tokens[all.start + all.len() / 2..all.end]) =>
        {
            Err(Fault::SecondOnLine)
        }
        _ if has_blank(&tokens[all.clone()])
            || is_complete(&tokens[all.clone()]) && !has_blank(&tokens[run.clone()]) =>
        {
            Ok(all)
        }
        _ => Ok(run),
    }
}
