//! The boards, good or bad, that begin on a line: a list of them, the line itself, or a grid.

use std::io::Read;

use itertools::Itertools;

use super::grid::Grid;
use super::layout::{self, Layout};
use super::line::{Ahead, Line};
use crate::board::Letters;
use crate::board::Remedy::{GiveColumns, GiveSizeOrColumns};
use crate::notation::cells::{Cells, is_board, is_square, listed};
use crate::notation::entry::Entry;
use crate::notation::error::Refusal;
use crate::notation::prose::is_moves;
use crate::notation::size::sides;
use crate::notation::token::{Gap, Kind, Token, tokens};

#[derive(Default)]
pub(super) struct Found {
    pub entries: Vec<Entry>,
    pub words_before: String,
    pub lines_below: usize,
    pub layout: Option<Layout>,
    pub is_bad: bool,
}

/// What is known of the next board. The layout is that of the line above.
pub(super) struct Search<'a> {
    pub area: Option<usize>,
    pub blank: Option<&'a str>,
    pub layout: Option<Layout>,
    pub is_labelled: bool,
    /// Whether a grid is held back anyway, so that a look ahead keeps nobody waiting.
    pub is_held: bool,
}

impl Search<'_> {
    pub fn find(self, line: &Line, ahead: &mut Ahead<impl Read>) -> Option<Found> {
        let (text, number, area, blank) = (&*line.text, line.place.line, self.area, self.blank);
        let fits = |count| self.layout == Some((0..count, count)) && count > 8 && is_square(count);
        if area.is_none() && Cells::plain(text, blank).is_some_and(|it| fits(it.tiles.len())) {
            let entries = vec![Entry::of_tiles(text, number)];
            return Some(Found { entries, layout: self.layout, ..Found::default() });
        } else if let Some(entries) = listed(text, number, blank) {
            return Some(Found { entries, ..Found::default() });
        } else if text.trim().len() < 8 && text.contains('x') && sides(text).len() == 2 {
            return None;
        } else if let Some(found) = lettered(line, ahead) {
            return Some(found);
        }
        let locate = |line: &[Token], other| layout::locate(line, other, area, blank);
        let own = tokens(text, blank);
        let mut boards = locate(&own, self.layout.clone());
        if boards.len() > 1 && self.layout.is_none() {
            let below = ahead.peek(1).map_or(Vec::new(), |below| tokens(&below.text, blank));
            let board = locate(&below, None).into_iter().exactly_one().ok();
            boards = locate(&own, board.map(|board| (board, below.len())));
        }
        // Brackets or dashes hold a list together, and so does a key before it.
        let is_list = text.contains(['[', '{']) || text.starts_with('(') && text.ends_with(')');
        let is_whole = boards.len() > 1 && !line.key.is_empty() && is_board(text, blank);
        let is_word = !text.trim().contains([' ', ',', ';', '\t', '|']);
        boards.retain(|board| !(is_list || is_whole || is_word) || layout::is_set_off(&own, board));
        let is_row = if boards.is_empty() { are_cells(&own) } else { self.may_be_row(&own) };
        let grid = if is_row { Grid::at(ahead, 0, area, self.is_held) } else { Grid::default() };
        let layout = self.layout.clone().filter(|_| grid.height < 2);
        let mut found = Found { lines_below: grid.end.max(1) - 1, layout, ..Found::default() };
        let mut entry = Entry::of_tiles(if grid.height < 2 { text } else { &grid.text }, number);
        match &boards[..] {
            [board] if grid.height < 2 => {
                (found.words_before, entry) = layout::split(text, number, &own, board.clone());
                found.layout = Some((board.clone(), own.len()));
            }
            [.., last] if grid.height < 2 => {
                let cause = "it is unclear which numbers are the board, or whether a goal follows";
                let remedy = if last.len() == own.len() { GiveSizeOrColumns } else { GiveColumns };
                entry.refusal = Some(Refusal::new(number, cause).or(remedy));
            }
            _ if self.is_whole(&grid) => {}
            _ if is_row && !self.is_heading(text, &grid, ahead) => found.is_bad = true,
            _ => return None,
        }
        Some(Found { entries: vec![entry], ..found })
    }

    /// A column of cells has no rows to show its shape, so it must have a likely one.
    fn is_whole(&self, grid: &Grid) -> bool {
        let fits = |count| grid.height == 1 || is_square(count) || self.area == Some(count);
        let cells = Cells::parse(&grid.text, 1, self.blank);
        cells.is_ok_and(|cells| cells.width.is_some() || fits(cells.tiles.len()))
    }

    /// Whether a line that has a board in it may yet be the top row of a larger one.
    fn may_be_row(&self, line: &[Token]) -> bool {
        let tiles = line.iter().map(|token| token.kind.tile().unwrap_or(0));
        let in_order = tiles.clone().tuple_windows().filter(|&(a, b)| b.checked_sub(a) == Some(1));
        match Cells::of(line, self.blank) {
            Ok(cells) if cells.width.is_some() || self.area == Some(cells.tiles.len()) => false,
            Ok(cells) if cells.tiles.len() == 4 || self.is_labelled && line.len() > 1 => true,
            Ok(cells) if !cells.lacks_blank() && is_square(line.len()) => false,
            _ => 3 * in_order.count() >= line.len() && tiles.clone().all_unique(),
        }
    }

    /// Whether the first line of rows that are no board is a heading or a title.
    fn is_heading(&self, first: &str, grid: &Grid, ahead: &mut Ahead<impl Read>) -> bool {
        let is_title = grid.height < 2 && !first.contains('/');
        let is_short = match sides(&first.replace(['-', '"'], ""))[..] {
            [count @ ..1_000_000] => grid.height < if count < 100 { 4 } else { 3 },
            [_, _] => grid.height < 3,
            _ if first.contains(char::is_numeric) => return is_moves(first),
            _ => return is_moves(first) || grid.text.contains(char::is_numeric) || is_title,
        };
        let mut below = (1..grid.end.min(4)).map(|start| Grid::at(ahead, start, self.area, true));
        is_short || below.any(|grid| self.is_whole(&grid))
    }
}

/// A board of letters on this line, or else on all lines of letters from here.
fn lettered(line: &Line, ahead: &mut Ahead<impl Read>) -> Option<Found> {
    let most = if line.text.contains(['/', '[']) { 1 } else { 100 };
    let is_row = |at, it: &Line| (at == 0 || it.key.is_empty()) && Letters::may_be_rows(&it.text);
    let row = |at| Some(ahead.peek(at).filter(|it| is_row(at, it))?.text.clone());
    let rows = (0..most).map_while(row).collect_vec();
    let entries =
        vec![Entry::of_tiles(&Letters::parse(&rows.join("\n"))?.to_string(), line.place.line)];
    Some(Found { entries, lines_below: rows.len() - 1, ..Found::default() })
}

/// Whether a line is mostly cells, ends in two fields of numbers, or may be cells packed into a word.
fn are_cells(line: &[Token]) -> bool {
    let cells = line.iter().filter(|token| token.kind != Kind::Empty).collect_vec();
    let words = cells.iter().filter(|token| token.kind == Kind::Word).count();
    let is_year = |token: &&Token| matches!(token.kind, Kind::Number(1900..2100));
    let is_field = |token: &&Token| token.gap == Gap::Comma && token.kind.tile().is_some();
    match cells[..] {
        [word] if word.text.contains(':') => false,
        [word] => words == 0 || word.text.matches(|it: char| !it.is_ascii_hexdigit()).count() < 2,
        _ if cells.len() < 7 && cells.iter().any(is_year) => false,
        _ if cells.iter().any(|token| token.text.ends_with('<')) => true,
        [.., one, next] if is_field(&one) && is_field(&next) => true,
        _ => 2 * words < cells.len() || cells.len() > words + 7,
    }
}
