//! Rows whose columns are named, by a header or by the caller. Every row is a row.

use std::io::Read;
use std::ops::Range;

use itertools::Itertools;

use super::cells::is_board;
use super::entry::{Entry, Piece, Value};
use super::error::Refusal;
use super::names::{Role, words_of};
use super::options::{Columns, ReadOptions};
use super::prose::numbers;
use crate::sys::{Source, Splitter};

pub(super) struct Table {
    /// Values that have a name and a role, but no text yet.
    columns: Vec<Value>,
    /// The board's column, or all of them if each cell has one.
    board: Range<usize>,
    splitter: Splitter,
    header: String,
    options: ReadOptions,
}

impl Table {
    /// It starts with a row of the caller's columns, or with a header that has a row under it.
    pub fn starting(source: &mut Source<impl Read>, options: &ReadOptions) -> Option<Table> {
        let mut place = source.here;
        let first = source.line(&mut place)?.ok()?;
        let key = first.split_once([':', '=']).map(|(key, _)| Role::of(key));
        if let Some(Columns(names)) = &options.columns {
            let tables = Splitter::for_text(&first).flat_map(|it| Table::new(names, it, options));
            let tried = tables.map(|mut table| (!table.has_board(&first), table));
            let (is_bad, table) = tried.min_by_key(|&(is_bad, _)| is_bad)?;
            let is_row = !is_bad || numbers(&first).count() > 8;
            return (is_row && !key.is_some_and(Role::is_setting)).then_some(table);
        }
        let header = first.trim_start_matches("# ").trim_end_matches([',', ';']);
        let mut table = Splitter::for_text(header).find_map(|mut splitter| {
            let names = splitter.split(header).filter(|_| key.is_none())?;
            let known = names.iter().filter(|name| Role::of(name) != Role::Unknown).count();
            let is_sure = names.len() > 1 && (splitter.delimiter != ' ' || 2 * known > names.len());
            Table::new(&names, splitter, options).filter(|_| is_sure)
        })?;
        let is_data = |it: &Value| it.name.parse::<u8>().is_ok() || numbers(&it.name).count() > 2;
        (!table.columns.iter().any(is_data)).then_some(())?;
        let mut below = place;
        let mut rows = (0..100).map_while(|_| table.splitter.row(source, &mut below)?.ok());
        let row = rows.find(|row| row.contains(char::is_alphanumeric))?;
        // Under a title that only looks like a header there is a grid, or a board with no columns.
        let mark = table.splitter.delimiter;
        let (start, _) = row.trim().split_once([mark, if mark == ' ' { '\t' } else { mark }])?;
        let most = if row.contains(char::is_alphabetic) { 3 } else { 8 };
        let has_cells = table.has_board(&row) || mark != ' ' && numbers(&row).count() > most;
        let is_named = [": ", ":\t", "\":", " = "].iter().any(|sign| start.contains(sign));
        (has_cells && !is_named).then(|| source.here = place)?;
        Some(Table { header: first.clone(), ..table })
    }

    fn new(names: &[String], splitter: Splitter, options: &ReadOptions) -> Option<Table> {
        let column = |name: &String| match Value::named(name, "", 0) {
            column if column.role == Role::Unknown => Value { role: Role::Prose, ..column },
            column => column,
        };
        let mut columns = names.iter().map(column).collect_vec();
        let named = || columns.iter().rposition(|it| it.role.is_board()).map(|at| at..at + 1);
        let board = cell_columns(names).or_else(named)?;
        if board.len() > 1 {
            columns.splice(board.clone(), [Value::named("tiles", "", 0)]);
        }
        Some(Table { columns, board, splitter, header: String::new(), options: options.clone() })
    }

    /// Reads a row, unless the input has ended.
    pub fn step(&mut self, source: &mut Source<impl Read>) -> Option<Vec<Piece>> {
        let (mut place, line) = (source.here, source.here.line);
        let row = self.splitter.row(source, &mut place)?;
        source.here = place;
        Some(match row {
            Err(error) => vec![Piece::Refusal(Refusal::new(line, error))],
            Ok(row) if !row.contains(char::is_alphanumeric) || row == self.header => Vec::new(),
            Ok(row) => vec![Piece::Entry(self.entry(&row, line))],
        })
    }

    fn has_board(&mut self, row: &str) -> bool {
        let (entry, blank) = (self.entry(row, 0), self.options.blank.as_deref());
        entry.values.iter().any(|value| value.role.is_board() && is_board(&value.text, blank))
    }

    fn entry(&mut self, row: &str, line: usize) -> Entry {
        let fields = self.splitter.split(row).unwrap_or_default();
        let (span, mut rest, mut values) = (self.span(&fields), fields.iter(), Vec::new());
        for (index, column) in self.columns.iter().enumerate() {
            let is_cell = rest.as_slice().first().is_some_and(|it| it.parse::<u8>().is_ok());
            let is_spread = index == self.board.start || column.role == Role::Goal && is_cell;
            let text = rest.by_ref().take(if is_spread { span } else { 1 }).join(",");
            // An apostrophe keeps a spreadsheet from running the text as a formula.
            let guarded = text.strip_prefix('\'').filter(|it| it.starts_with(['=', '+', '-', '@']));
            values.push(Value { text: guarded.unwrap_or(&text).into(), line, ..column.clone() });
        }
        if values[0].role == Role::Prose {
            values.push(Value::bare(Role::Id, &values[0].text, line));
        }
        values.push(Value::bare(Role::Prose, &rest.join(" "), line));
        Entry::new(line, values)
    }

    /// How many fields the board takes: all that are to spare, or half beside a goal, or fewer.
    fn span(&self, fields: &[String]) -> usize {
        let all = (fields.len() + 1).saturating_sub(self.columns.len()).max(1);
        let own = |span: usize| fields.iter().skip(self.board.start).take(span).join(",");
        let is_whole = |span| is_board(&own(span), self.options.blank.as_deref());
        let area = self.options.size.map_or(all.isqrt().pow(2), |shape| shape.area());
        match all {
            _ if self.board.len() > 1 => self.board.len(),
            _ if all == 1 || is_whole(all) => all,
            7.. if self.columns.iter().any(|it| it.role == Role::Goal) => all.div_ceil(2),
            _ if area > 4 && self.options.columns.is_some() && is_whole(area) => area,
            _ if is_whole(1) => 1,
            _ => all,
        }
    }
}

/// The columns that hold a cell each, such as `t1`, `t2`, … or `0`, `1`, ….
fn cell_columns(names: &[String]) -> Option<Range<usize>> {
    let follows = |one: &String, next: &String| {
        let counted = numbers(one).map(|number| number.wrapping_add(1));
        words_of(one) == words_of(next) && one != next && counted.eq(numbers(next))
    };
    let lengths = || names.chunk_by(follows).map(<[_]>::len);
    let length = lengths().find(|&length| length > 5)?;
    let start: usize = lengths().take_while(|&other| other < length).sum();
    // Counting numbers are a board, unless a known name or an index's empty one is beside them.
    let is_name = |role| matches!(role, Role::Id | Role::Length | Role::Harmless);
    let has_names = names.iter().any(|name| is_name(Role::of(name))) || names[..2] == ["", "0"];
    (has_names || names[start].contains(char::is_alphabetic)).then_some(start..start + length)
}
