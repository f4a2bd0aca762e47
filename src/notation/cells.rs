//! The text of a board as cells: its rows, its blank, and each tile once.

use itertools::Itertools;

use super::entry::Entry;
use super::error::{Checked, Refusal, quote};
use super::token::{Gap, Kind, Token, open_brackets, tokens, unpacked};
use crate::board::{Letters, Remedy};
use crate::sys::MAX_LINE;

/// Each tile once, with 0 for the blank.
pub(super) struct Cells<'a> {
    pub tiles: Vec<u16>,
    /// The length of the rows, unless the text is a flat list.
    pub width: Option<usize>,
    /// How the blank is written.
    pub blank: &'a str,
}

type Row<'a> = Vec<Token<'a>>;

const BLANK: [Kind; 2] = [Kind::Blank, Kind::Number(0)];
const LETTERS: &str = "letters are tiles only in rows with one blank, as in AB/B.; write numbers";
const NO_BLANK: &str = "a row is one cell short and the board has no blank; write the blank as 0";
const TOTALS: &str = "this row is no part of the board above it; if it holds totals, take it out";

pub(super) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

pub(super) fn is_board(text: &str, blank: Option<&str>) -> bool {
    Cells::parse(text, 1, blank).is_ok() || Letters::parse(text).is_some()
}

impl<'a> Cells<'a> {
    pub fn parse(text: &'a str, line: usize, blank: Option<&str>) -> Checked<Cells<'a>> {
        if text.len() > MAX_LINE {
            return Err(Refusal::limit(line, MAX_LINE, "bytes for a board"));
        } else if let Some(cells) = Cells::plain(text, blank) {
            return Ok(cells);
        } else if open_brackets(text) > 0 {
            return Err(Refusal::new(line, "a bracket is never closed"));
        } else if text.contains("</") || text.contains("<br") {
            return Err(Refusal::new(line, "HTML such as </br> is not read; take the tags out"));
        }
        Cells::of(&tokens(text, blank), blank).map_err(|it| Refusal { line: line + it.line, ..it })
    }

    /// The quick way for the commonest text: a good board of plain numbers, flat or with slashes.
    pub fn plain(text: &str, blank: Option<&str>) -> Option<Cells<'a>> {
        let text = text.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(text);
        let separator = if text.contains(',') { b',' } else { b' ' };
        let (mut tiles, mut width) = (Vec::with_capacity(32), None);
        for (row, rows) in text.as_bytes().split(|&byte| byte == b'/').zip(1..) {
            for cell in row.split(|&byte| byte == separator) {
                tiles.push(u16::from(match *cell.strip_prefix(b" ").unwrap_or(cell) {
                    [ones @ b'0'..=b'9'] => ones - b'0',
                    [tens @ b'1'..=b'5', ones @ b'0'..=b'9'] => 10 * (tens - b'0') + ones - b'0',
                    _ => return None,
                }));
            }
            (*width.get_or_insert(tiles.len()) * rows == tiles.len()).then_some(())?;
        }
        let seen = tiles.iter().fold(0_u64, |seen, tile| seen | 1 << tile);
        let is_good = seen.trailing_ones() as usize == tiles.len().max(4) && width > Some(1);
        let width = width.filter(|&width| width < tiles.len());
        (is_good && blank.is_none()).then_some(Cells { tiles, width, blank: "0" })
    }

    /// The lines of its refusals count from 0.
    pub fn of(tokens: &[Token<'a>], blank: Option<&str>) -> Checked<Cells<'a>> {
        if tokens.len() > 30_000 || tokens.iter().filter(|it| !it.text.is_empty()).count() > 10_000
        {
            return Err(Refusal::limit(0, 10_000, "cells"));
        }
        Cells::of_rows(rows_of(tokens), blank).or_else(|refusal| {
            let lengths = tokens.iter().map(|token| token.text.len()).filter(|&it| it > 0);
            let length = lengths.clone().all_equal_value().unwrap_or(0);
            let has_rows = tokens.iter().all(|token| token.gap >= Gap::Slash);
            if (3..37).contains(&length) && lengths.count() < 7 || length == 2 && has_rows {
                return Cells::of_rows(rows_of(&unpacked(tokens, blank)), blank);
            }
            Cells::within_margins(rows_of(tokens), blank).unwrap_or(Err(refusal))
        })
    }

    /// Whether its highest number stands for the blank.
    pub fn lacks_blank(&self) -> bool {
        self.blank.parse() == Ok(self.tiles.len())
    }

    /// A square inside the counting numbers that pandas and R put around it, or above its totals.
    fn within_margins(mut rows: Vec<Row<'a>>, blank: Option<&str>) -> Option<Checked<Cells<'a>>> {
        let square = |rows: &[Row<'a>]| {
            Cells::of_rows(rows.to_vec(), blank).ok().filter(|it| it.width == Some(rows.len()))
        };
        let counts = |cells: Row| {
            let numbers = cells.iter().filter_map(|cell| cell.kind.tile()).collect_vec();
            numbers.len() > 2 && numbers.windows(2).all(|it| it[1].checked_sub(it[0]) == Some(1))
        };
        let (last, above) = rows.split_last().filter(|_| rows.len() > 2)?;
        let totals = square(above).map(|_| Err(Refusal::new(last[0].line, TOTALS)));
        rows.drain(..usize::from(rows.len() > 3 && counts(rows[0].clone())));
        if rows[0].len() > rows.len() && counts(rows.iter().map(|row| row[0]).collect()) {
            rows.iter_mut().for_each(|row| drop(row.drain(..1)));
        }
        totals.or_else(|| square(&rows).map(Ok))
    }

    fn of_rows(mut rows: Vec<Row<'a>>, blank: Option<&str>) -> Checked<Cells<'a>> {
        let has_blank = rows.iter().flatten().any(|cell| BLANK.contains(&cell.kind));
        drop_padding(&mut rows, has_blank);
        let cells = rows.concat();
        check_symbols(&cells)?;
        let usual = rows.iter().map(Vec::len).sorted().nth(rows.len() / 2).unwrap_or(0);
        if let Some(row) = rows.iter().find(|row| row.len() != usual) {
            let is_one_short = !has_blank && cells.len() + 1 == usual * rows.len();
            let cause = format!("a row has {} cells where {usual} are expected", row.len());
            return Err(Refusal::new(row[0].line, if is_one_short { NO_BLANK } else { &cause }));
        }
        let tiles = numbered(&cells, blank)?;
        let blank = tiles.iter().position(|&tile| tile == 0).map_or("", |cell| cells[cell].text);
        Ok(Cells { tiles, width: (rows.len() > 1 && usual > 1).then_some(usual), blank })
    }
}

/// Cuts at the strongest separator. A weak one parts rows only where they come out even.
fn rows_of<'a>(tokens: &[Token<'a>]) -> Vec<Row<'a>> {
    let has_blank = tokens.iter().any(|token| BLANK.contains(&token.kind));
    let end = tokens.iter().rposition(|token| token.kind != Kind::Empty || !has_blank);
    let tokens = &tokens[..end.map_or(0, |last| last + 1)];
    let strongest = tokens.iter().skip(1).map(|token| token.gap).max().unwrap_or(Gap::Line);
    let rows = tokens.chunk_by(|_, next| next.gap < strongest);
    let is_even = || rows.clone().map(<[_]>::len).all_equal();
    let has_rows = rows.clone().any(|row| row.len() > 1) && (strongest >= Gap::Slash || is_even());
    if has_rows { rows.map(<[_]>::to_vec).collect() } else { vec![tokens.to_vec()] }
}

/// Leaves only an empty cell that can be the blank.
fn drop_padding(rows: &mut Vec<Row<'_>>, has_blank: bool) {
    let is_filled = |cell: &Token| cell.kind != Kind::Empty;
    if has_blank {
        rows.iter_mut().for_each(|row| row.retain(is_filled));
    } else if let [row] = &mut rows[..] {
        let filled = row.iter().positions(is_filled).collect_vec();
        let (Some(&first), Some(&last)) = (filled.first(), filled.last()) else { return };
        let margin = usize::from(last + 1 - first == filled.len() && !is_square(filled.len()));
        *row = row[first.saturating_sub(margin)..row.len().min(last + 1 + margin)].to_vec();
    } else {
        let used = rows.iter().flat_map(|row| row.iter().positions(is_filled)).counts();
        for row in rows.iter_mut() {
            *row = (0..row.len()).filter(|at| used.contains_key(at)).map(|at| row[at]).collect();
        }
    }
    rows.retain(|row| !row.is_empty());
}

fn check_symbols(cells: &[Token]) -> Checked {
    let letters = cells.iter().filter(|cell| matches!(cell.kind, Kind::Letter(_))).count();
    let blanks = cells.iter().filter(|cell| cell.kind == Kind::Blank).count().min(letters).max(1);
    let is_high = |kind| matches!(kind, Kind::Letter(digit) if digit as usize > cells.len());
    let word = cells.iter().rposition(|cell| cell.kind == Kind::Word || is_high(cell.kind));
    if cells.len() < 4 {
        let text = quote(&cells.iter().map(|cell| cell.text).join(" "));
        return Err(Refusal::new(0, format!("expected a board, found {text}")));
    } else if letters + blanks >= cells.len() {
        return Err(Refusal::new(0, LETTERS));
    }
    let Some(at) = word else { return Ok(()) };
    let mut cause = format!("{} is not a tile", quote(cells[at].text));
    if at == 0 && !is_square(cells.len() - 1) {
        cause += &format!(", and the other {} cells do not make a square board", cells.len() - 1);
    }
    Err(Refusal::new(cells[at].line, cause).or(Remedy::NameBlank))
}

/// The tiles, numbered from 1 with 0 for the blank.
fn numbered(cells: &[Token], blank: Option<&str>) -> Checked<Vec<u16>> {
    let area = cells.len();
    let has = |tile: usize| cells.iter().any(|cell| cell.kind.tile() == Some(tile));
    let symbol = cells.iter().find(|cell| cell.kind.tile().is_none());
    let beside_zero = symbol.filter(|_| has(0) && !has(area - 1));
    if let Some(cell) = beside_zero.filter(|cell| cell.text != "-1" && Some(cell.text) != blank) {
        let cause = format!("the tiles may count from 0, with {} as the blank", quote(cell.text));
        return Err(Refusal::new(cell.line, cause).or(Remedy::NameBlank));
    }
    let highest = Some(area).filter(|_| symbol.is_none() && !has(0));
    let tile_of = |cell: &Token| cell.kind.tile().filter(|&tile| Some(tile) != highest);
    let number = |cell| tile_of(cell).map_or(0, |tile| tile + usize::from(beside_zero.is_some()));
    let name = |tile| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
    let mut seen = vec![false; area];
    for cell in cells {
        let cause = match seen.get_mut(number(cell)).map(|it| std::mem::replace(it, true)) {
            Some(false) => continue,
            Some(true) => format!("{} appears twice", name(number(cell))),
            None => format!("tile {:.20} is out of range for {area} cells", cell.text),
        };
        let missing = (0..area).find(|tile| !cells.iter().map(number).contains(tile)).unwrap_or(0);
        return Err(Refusal::new(cell.line, format!("{cause}, and {} is missing", name(missing))));
    }
    Ok(cells.iter().map(|cell| number(cell) as u16).collect())
}

/// The items of a list of boards. Unlike the rows of one board, two of them are whole boards.
pub(super) fn listed(text: &str, mut line: usize, blank: Option<&str>) -> Option<Vec<Entry>> {
    let inner = text.trim_matches([' ', ';']).strip_prefix(['[', '{'])?.strip_suffix([']', '}'])?;
    let (mut items, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, mark) in inner.match_indices(['"', '\'', '(', ')', '[', ']', '{', '}']) {
        (is_quoted, depth) = (is_quoted ^ "\"'".contains(mark), depth + open_brackets(mark));
        if depth == 0 && !is_quoted {
            let item = inner[start..=at].trim_start_matches([',', ' ', '\t', '\n']);
            line += inner[start..=at].matches('\n').count();
            items.push(Entry::of_tiles(item, line - item.matches('\n').count()));
            start = at + 1;
        }
    }
    let boards = items.iter().take(8).filter(|item| is_board(&item.values[0].text, blank));
    (boards.count() > 1 && !inner[start..].contains(char::is_alphanumeric)).then_some(items)
}
