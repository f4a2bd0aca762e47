//! Which lines are the rows of one board.
//!
//! Rows are complete when they hold the tiles from 1 up, each once. A row that then brings new
//! tiles makes the board taller, and one that repeats them begins the next.

use std::collections::BTreeSet;
use std::io::Read;

use super::line::Ahead;
use crate::notation::token::{Kind, Token, tokens, unpacked};

#[derive(Default)]
pub(super) struct Grid {
    pub text: String,
    /// The index of the line after its last row.
    pub end: usize,
    pub height: usize,
    width: usize,
    seen: BTreeSet<usize>,
    is_damaged: bool,
    is_double_spaced: bool,
}

impl Grid {
    /// The rows from the line at `first` on. One that is `held` back may look past an empty line.
    pub fn at(ahead: &mut Ahead<impl Read>, first: usize, area: Option<usize>, held: bool) -> Grid {
        let (mut grid, blank) = (Grid::default(), ahead.blank.clone());
        let (mut has_gap, mut is_packed, mut index) = (false, false, first);
        while let Some(line) = ahead.peek(index).cloned() {
            let is_open = !grid.is_damaged && (held || !grid.is_complete());
            (has_gap, index) = (has_gap || line.is_empty && grid.height > 0, index + 1);
            let has_rows = line.text.contains(['\n', '/']) && !line.text.contains("</");
            let is_other = grid.height > 0 && (has_rows || !line.key.is_empty());
            if is_other || line.error.is_some() || has_gap && !is_open && !grid.is_double_spaced {
                break;
            }
            let mut row = tokens(&line.text, blank.as_deref());
            row.retain(|token| token.kind != Kind::Empty);
            is_packed |= grid.height == 0 && matches!(row[..], [word] if word.text.len() > 2);
            let is_word = is_packed && row.len() == 1;
            let row = if is_word { unpacked(&row, blank.as_deref()) } else { row };
            let is_last = || ahead.peek(index).is_none_or(|next| next.is_empty);
            if row.is_empty() {
                continue;
            } else if grid.height > 0 && !grid.takes(&row, has_gap, is_last) {
                break;
            }
            grid.text.extend([&"\n".repeat(index - grid.end.max(first + 1)), &*line.text]);
            grid.is_double_spaced |= std::mem::take(&mut has_gap) && grid.height == 1;
            let tiles = row.iter().filter_map(|token| token.kind.tile());
            grid.is_damaged |= tiles.filter(|&tile| !grid.seen.insert(tile)).count() > 0;
            grid.is_damaged |= row.iter().any(|token| token.kind == Kind::Word);
            (grid.width, grid.end) = (grid.width.max(row.len()), index);
            grid.height += 1;
            // A long line with a tile twice is a bad board, and no row.
            let is_bad_line = grid.is_damaged && grid.height == 1 && grid.width > 8;
            if is_bad_line || grid.is_complete() && area == Some(grid.width * grid.height) {
                break;
            }
        }
        grid
    }

    fn is_complete(&self) -> bool {
        let tiles = self.seen.len() - usize::from(self.seen.contains(&0));
        !self.is_damaged && self.width * self.height > 3 && self.seen.last() == Some(&tiles)
    }

    /// `is_last` tells whether the row is the last of its paragraph.
    fn takes(&self, row: &[Token], has_gap: bool, is_last: impl FnOnce() -> bool) -> bool {
        let tiles = row.iter().filter_map(|token| token.kind.tile());
        let repeated = tiles.clone().filter(|tile| self.seen.contains(tile)).count();
        let is_of_four = self.height == 1 && self.width == 4;
        let repeats = repeated > 0 && repeated * if is_of_four { 1 } else { 2 } >= tiles.count();
        let is_prose = 2 * row.iter().filter(|token| token.kind == Kind::Word).count() >= row.len();
        // The blank may be an empty cell.
        let (is_as_wide, is_low) = (row.len().abs_diff(self.width) < 2, self.height < self.width);
        let most = self.width + usize::from(!self.is_damaged && repeated == 0 || self.width > 2);
        if is_prose || row.len() > most || self.width == 1 {
            !is_prose && row.len() == 1 && !(has_gap && repeats)
        } else if repeats && (self.is_complete() || !is_low || self.width > 5 || has_gap) {
            // A single row is no board, so it belongs to this one.
            row.len() == self.width && !has_gap && self.height > 1 && self.width > 2 && is_last()
        } else if self.is_complete() && has_gap {
            is_as_wide && (is_low || self.is_double_spaced)
        } else {
            is_as_wide || is_low && !has_gap
        }
    }
}
