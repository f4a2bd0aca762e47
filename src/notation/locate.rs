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

use itertools::{Itertools, chain};

use super::cells::{Cells, bad_cells, is_complete, is_square};
use super::error::{Fault, Mistake, quote};
use super::fact::Fact;
use super::line::Line;
use super::prose;
use super::token::{Gap, Token, count_cells, has_blank};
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
    pub fn again(&self, line: &Line) -> Option<Found> {
        // Four numbers may be the top row of a 4x4 board.
        let is_alike = self.cells.len() > 4
            && line.padded.is_empty()
            && line.depth == 0
            && line.tokens.iter().all(Token::is_cell)
            && line.tokens.iter().map(|token| token.gap).eq(self.gaps.iter().copied());
        let found = is_alike.then(|| Found::at(line, &line.tokens, &self.cells, self.rows));
        found.filter(|found| found.cells.is_ok())
    }

    /// Whether `tokens` have a board in the same place, within `run`.
    fn recurs(&self, tokens: &[Token], run: &Range<usize>) -> bool {
        let is_within = run.start <= self.cells.start && self.cells.end <= run.end;
        self.gaps.len() == tokens.len() && is_within && is_complete(&tokens[self.cells.clone()])
    }

    /// Whether it is an id and `count` cells, all with the same gap.
    fn is_id_and(&self, count: usize) -> bool {
        self.cells == (1..self.gaps.len())
            && self.cells.len() == count
            && self.gaps[1..].iter().all_equal()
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

/// A board, good or bad, and the facts in the text on both sides of it.
pub(super) struct Found {
    pub cells: Result<Cells, Mistake>,
    pub facts: Vec<Fact>,
    pub layout: Option<Layout>,
}

impl Found {
    fn at(line: &Line, tokens: &[Token], place: &Range<usize>, rows: Option<Shape>) -> Found {
        let cells = Cells::read(&tokens[place.clone()], rows, |_| line);
        let facts = prose::beside(line, &tokens[..place.start], &tokens[place.end..]);
        Found { cells, facts, layout: None }
    }
}

/// The board that is all of a field's value.
pub(super) fn whole(value: &Line) -> Result<Cells, Mistake> {
    // The bulk of a large table is plain lists, which need no search.
    let gap = value.tokens.iter().skip(1).map(|token| token.gap).all_equal_value();
    let is_plain = value.padded.is_empty() && gap.is_ok_and(|gap| gap < Gap::Label);
    if is_plain && let Ok(cells) = Cells::read(&value.tokens, None, |_| value) {
        return Ok(cells);
    }
    let cells = board(value, Known { is_field: true, ..Known::default() }).cells?;
    let is_all = cells.tiles.len() - usize::from(cells.blank.is_empty()) == value.cell_count();
    if is_all { Ok(cells) } else { Err(Fault::NotABoard(quote(&value.text)).at(value.number)) }
}

/// The items of a list of boards, or none if it is no list. Rows share no tile, where boards do.
pub(super) fn list(line: &Line) -> Vec<Line> {
    let (mut starts, mut end) = (Vec::new(), 0);
    for item in line.tokens.chunk_by(|_, next| next.gap < Gap::NextItem) {
        let from = end;
        end += item.len();
        let mut long = runs(item);
        long.retain(|run| count_cells(&item[run.clone()]) >= 4);
        let is_low = |token: &&Token| token.value().is_some_and(|tile| tile <= long[0].len());
        let is_board = |run: &&[Token]| {
            is_complete(run) || run.len() >= 9 && run.iter().filter(is_low).count() + 1 >= run.len()
        };
        let count = long.iter().map(|run| &item[run.clone()]).filter(is_board).count();
        let has_rows = item.iter().skip(1).any(|token| token.gap == Gap::Slash);
        let cuts = if !has_rows && count * 2 >= long.len().max(3) { &long[1..] } else { &[] };
        // A note such as "(20 moves)" is no item.
        starts.extend((from > 0 && count_cells(item) > 2).then_some(from));
        starts.extend(cuts.iter().map(|run| from + run.start));
    }
    if starts.is_empty() {
        return Vec::new();
    }
    // An item begins at the bracket before its first cell.
    let edge = |at: usize| {
        let gap = line.tokens[at - 1].end..line.tokens[at].start;
        line.text[gap.clone()].find(['[', '(', '{']).map_or(gap.end, |at| gap.start + at)
    };
    let edges = chain!([0], starts.into_iter().map(edge), [line.text.len()]);
    edges.tuple_windows().map(|(from, to)| line.with(&line.text[from..to])).collect()
}

/// The board on `line`. Empty cells count only if one of them is needed for the blank.
pub(super) fn board(line: &Line, known: Known) -> Found {
    let bare = attempt(line, &line.tokens, known);
    if line.padded.is_empty() {
        return bare;
    }
    let padded = attempt(line, &line.padded, known);
    let fits = |found: &Found| {
        found.cells.as_ref().is_ok_and(|it| it.rows.is_some() || known.fits(it.tiles.len()))
    };
    let needs_empty = match &padded.cells {
        Ok(cells) => cells.blank.is_empty() && (fits(&padded) || !fits(&bare)),
        Err(Mistake { fault: Fault::RepeatedBlank, .. }) => {
            !has_blank(&line.tokens) && !fits(&bare)
        }
        Err(_) => false,
    };
    if needs_empty { padded } else { bare }
}

fn attempt(line: &Line, tokens: &[Token], known: Known) -> Found {
    let (cells, rows) = match place(line, tokens, known) {
        Ok(place) => place,
        Err(fault) => {
            let has_id = matches!(tokens, [_, second, third, _, ..] if second.gap > third.gap);
            let facts = prose::beside(line, &tokens[..usize::from(has_id)], &[]);
            return Found { cells: Err(fault.at(line.number)), facts, layout: None };
        }
    };
    let mut found = Found::at(line, tokens, &cells, rows);
    // Columns are seldom many and small. These are rather another board, or the rest of this one.
    let is_small = |it: &&Token| it.is_written() && it.value() <= Some(tokens.len());
    let left_over = chain(&tokens[..cells.start], &tokens[cells.end..]).filter(is_small).count();
    let is_miscounted = rows.is_none() && !known.fits(cells.len());
    if let Err(Mistake { fault, .. }) = &mut found.cells {
        // A tile is out of range only if the count is right.
        if is_miscounted && matches!(fault, Fault::OutOfRange(..)) {
            *fault = Fault::NotSquare(cells.len());
        }
    } else if left_over >= 8.min(cells.len() - 1) {
        found.facts.push(Fact::Refusal(Fault::SecondOnLine));
    } else {
        found.layout = Some(Layout { gaps: tokens.iter().map(|it| it.gap).collect(), cells, rows });
    }
    found
}

/// The board's tokens, and its shape if they are in rows.
type Place = (Range<usize>, Option<Shape>);

fn place(line: &Line, tokens: &[Token], known: Known) -> Result<Place, Fault> {
    if tokens.is_empty() {
        return Err(Fault::NotABoard(quote(&line.text)));
    }
    let runs = runs(tokens);
    let cells = |run: usize| count_cells(&tokens[runs[run].clone()]);
    let longest = (0..runs.len()).min_by_key(|&run| Reverse(cells(run))).unwrap_or(0);
    let is_next_row = |run: usize| match tokens[runs[run].start] {
        Token { gap: Gap::Slash, .. } => cells(run - 1) > 1 || cells(run) > 1,
        _ if cells(run - 1) <= 1 || cells(run) <= 1 => false,
        Token { gap: Gap::Bracket, is_labelled, .. } => !is_labelled,
        _ => runs[run - 1].len() == runs[run].len() || cells(run - 1) == cells(run),
    };
    let first = (1..=longest).rfind(|&run| !is_next_row(run)).unwrap_or(0);
    let end = (longest + 1..runs.len()).find(|&run| !is_next_row(run)).unwrap_or(runs.len());
    let rows = &runs[first..end];
    // Mixed separators within a board do not mark columns, but one odd separator near an end does.
    let is_mixed = rows.len() < runs.len()
        && (runs.len() > 4 || runs.iter().filter(|run| run.len() > 1).count() > 1)
        && tokens[1..].iter().all(|token| token.gap < Gap::Label)
        && is_complete(tokens);
    match (rows, known.above.filter(|above| above.rows.is_none())) {
        _ if is_mixed => Ok((0..tokens.len(), None)),
        ([run], Some(above)) if above.recurs(tokens, run) => Ok((above.cells.clone(), None)),
        // An id would stand in for the missing tile whenever the two are the same number.
        ([_], Some(above)) if above.is_id_and(tokens.len()) && cells(longest) == tokens.len() => {
            Err(Fault::UnlikeAbove { found: tokens.len(), expected: above.gaps.len() })
        }
        ([run], above) => {
            let Range { start, end } =
                in_run(line, &tokens[run.clone()], Known { above, ..known })?;
            Ok((run.start + start..run.start + end, None))
        }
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
fn in_rows(tokens: &[Token], rows: &[Range<usize>]) -> Result<Place, Fault> {
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let width = if rows.len() > 2 { rows[1].len() } else { first.len().min(last.len()) };
    let cells = first.end.saturating_sub(width)..tokens.len().min(last.start + width);
    let has_word = tokens[first.start..last.end].iter().any(|token| !token.is_cell());
    let may_run_on = (has_word || tokens[rows[1].start].gap == Gap::Slash)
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

/// The part of `run` that is the board. If none is sound, the part whose fault is best to report.
fn in_run(line: &Line, run: &[Token], known: Known) -> Result<Range<usize>, Fault> {
    let (from, to) =
        (run.iter().position(Token::is_written), run.iter().rposition(Token::is_written));
    let span = from.unwrap_or(0)..to.map_or(run.len(), |to| to + 1);
    let (all, count) = (&run[span.clone()], count_cells(run));
    let is_whole = is_complete(all);
    if is_whole && known.fits(all.len()) {
        return Ok(span);
    } else if known.is_field || line.opens_list(&run[0]) {
        return Ok(0..run.len());
    }
    let ranked = windows(run, known);
    match (&ranked[..], known.above) {
        ([(0, best), ..], Some(above)) if best.len() < count && above.gaps.len() == best.len() => {
            return Err(Fault::UnlikeAbove { found: count, expected: best.len() });
        }
        ([(0, best), ..], _) if known.area.is_none() && is_larger_board(all, best.len()) => {
            return Err(Fault::OblongOrColumns);
        }
        ([(0, _), (0, _), ..], _) => return Err(Fault::EitherColumns),
        ([(1, best), ..], _) if best.len() == all.len() + 1 && has_written_blank(all) => {
            let best = &run[best.clone()];
            if line.padded.is_empty() && !line.words(best).contains('-') {
                let word = best.iter().find(|it| !it.is_cell()).map_or("", |it| line.word(it));
                return Err(Fault::WordAndCount(quote(word), count));
            }
        }
        _ => {}
    }
    let (left, right) = all.split_at(all.len() / 2);
    match ranked.into_iter().next() {
        Some((0, best)) => Ok(best),
        Some((1..=2, best)) if best.len() > all.len() || !is_whole => Ok(best),
        _ if is_square(left.len()) && is_complete(left) && is_complete(right) => {
            Err(Fault::SecondOnLine)
        }
        _ if has_blank(all) || is_whole && !has_blank(run) => Ok(span),
        _ => Ok(0..run.len()),
    }
}

/// The parts of `run` that have a board's length, with how many faults each has, fewest first.
fn windows(run: &[Token], known: Known) -> Vec<(usize, Range<usize>)> {
    let count = count_cells(run);
    let areas = chain!([run.len(), count].map(|it| it.isqrt().pow(2)), known.area.or(known.hint));
    // Four small numbers turn up in too many lines to be picked out of a longer run.
    let is_sure = |area: usize| area > 4 || count <= 4 || known.area.is_some();
    let areas = areas.filter(|&area| known.fits(area) && is_sure(area)).sorted().dedup();
    let most_after = if run[run.len() - 1].gap == Gap::Dash { 0 } else { MAX_AFTER };
    let rated = |(area, start): (usize, usize)| {
        let (before, (cells, after)) =
            (run.get(..start)?, run.get(start..)?.split_at_checked(area)?);
        // The highest number is the blank only where no blank is written.
        let faults = || {
            bad_cells(cells).count() + 3 * usize::from(has_written_blank(run) && !has_blank(cells))
        };
        let is_near_ends = count_cells(before) <= MAX_BEFORE && count_cells(after) <= most_after;
        is_near_ends.then(|| (faults(), start..start + area))
    };
    let rated = areas.cartesian_product(0..16).filter_map(rated);
    rated.sorted_by_key(|(faults, window)| (*faults, !run[window.start].is_cell())).collect()
}

fn has_written_blank(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_blank() && token.is_written())
}

/// Whether `tokens` may be a board of more than `area` cells, even one that lacks a tile.
fn is_larger_board(tokens: &[Token], area: usize) -> bool {
    let count = count_cells(tokens);
    let tiles = tokens.iter().filter_map(Token::value).sorted().collect_vec();
    let are_tiles = tiles.is_sorted_by(|one, next| one < next) && tiles.last() <= Some(&count);
    let is_oblong = (2..count).any(|side| count.is_multiple_of(side)) && is_complete(tokens);
    count > area && is_oblong || count > area + 1 && are_tiles
}
