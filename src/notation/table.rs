//! Rows whose columns are named, by a header or by the caller.

use std::io::{Cursor, Read, SeekFrom};
use std::str::FromStr;

use itertools::Itertools;

use super::cells::{is_complete, is_square};
use super::clause::is_data;
use super::entry::Entry;
use super::error::{ParseOptionError, quote};
use super::fact::{Fact, Size};
use super::field::{self, Field};
use super::line::Line;
use super::queue::Queue;
use super::role::Role;
use super::text::MAX_LINE;
use super::token::{Gap, Token};

/// The order of the columns on each line, such as `id,tiles,length`.
///
/// The names are `id`, `tiles`, `length`, `size`, `width`, `height`, `goal` and `skip`. Further
/// columns are ignored, unless they may hold a size or a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(Vec<Column>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Column {
    pub name: String,
    pub role: Role,
    /// How many fields it takes, which is more than one where each cell has its own.
    pub span: usize,
}

impl FromStr for Columns {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Columns, ParseOptionError> {
        let column = |name: &str| {
            let role = match Role::of_word(&name.to_lowercase()) {
                _ if ["_", "-"].contains(&name) => Role::Skip,
                Role::Start => Role::Tiles,
                Role::Filler | Role::Unknown => Err(ParseOptionError::UnknownColumn(quote(name)))?,
                role => role,
            };
            Ok(Column { name: name.to_owned(), role, span: 1 })
        };
        let columns = text.split(',').map(str::trim).map(column).collect::<Result<Vec<_>, _>>()?;
        let count = |role| columns.iter().filter(|column| column.role == role).count();
        let is_sound = columns.iter().all(|it| it.role == Role::Skip || count(it.role) == 1);
        let is_sound = is_sound && count(Role::Tiles) == 1;
        is_sound.then_some(Columns(columns)).ok_or(ParseOptionError::ColumnCount)
    }
}

/// Cuts rows at one delimiter.
pub(crate) struct Splitter {
    delimiter: u8,
    /// It is slow to make, so it is kept and wound back for each row.
    reader: csv::Reader<Cursor<Vec<u8>>>,
    fields: csv::StringRecord,
}

impl Splitter {
    /// One for each delimiter that `text` has, the likeliest first.
    pub fn for_text(text: &str) -> impl Iterator<Item = Splitter> {
        b"\t;|,".iter().filter(|mark| text.as_bytes().contains(mark)).map(|&delimiter| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true);
            let mut reader = builder.from_reader(Cursor::default());
            reader.set_headers(csv::StringRecord::new());
            Splitter { delimiter, reader, fields: csv::StringRecord::new() }
        })
    }

    /// The fields of a row, or `None` if it ends within quotes.
    pub fn split(&mut self, row: &str) -> Option<Vec<String>> {
        let row = if self.delimiter == b'|' { row.trim().trim_start_matches('|') } else { row };
        *self.reader.get_mut().get_mut() = [row.as_bytes(), b"\n\n"].concat();
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        self.reader.read_record(&mut self.fields).ok()?;
        let is_closed = self.reader.position().byte() as usize <= row.len() + 1;
        is_closed.then(|| self.fields.iter().map(|field| field.trim().to_owned()).collect())
    }

    /// The fields of the row that begins on `line`, if they fit. Only then are further lines taken.
    fn split_row<R: Read>(
        &mut self,
        line: &Line,
        queue: &mut Queue<R>,
        fits: impl Fn(&[String]) -> bool,
    ) -> Option<Vec<String>> {
        if !line.text.as_bytes().contains(&self.delimiter) && !line.text.starts_with('"') {
            return None;
        }
        let (mut row, mut below) = (line.written().to_owned(), 0);
        // A field in quotes may hold a grid, or a note of several lines.
        while below <= 128 && row.len() <= MAX_LINE {
            if let Some(fields) = self.split(&row) {
                return fits(&fields).then_some(fields).inspect(|_| queue.skip(below));
            }
            row.extend(["\n", queue.peek(below, true)?.written()]);
            below += 1;
        }
        None
    }
}

pub(super) struct Table {
    pub columns: Vec<Column>,
    pub splitters: Vec<Splitter>,
    /// The width that names such as `r0c0` show.
    pub width: Option<usize>,
    pub is_header: bool,
}

impl Table {
    pub fn given(Columns(columns): Columns) -> Table {
        let splitters = Splitter::for_text("\t;|,").collect();
        Table { columns, splitters, width: None, is_header: false }
    }

    /// The names and what each was taken for.
    pub fn describe(&self) -> String {
        let describe = |column: &Column| {
            let role = match column.role {
                Role::Start => Role::Tiles,
                Role::Unknown => Role::Skip,
                role => role,
            };
            format!("{} as {}", quote(&column.name), format!("{role:?}").to_lowercase())
        };
        self.columns.iter().map(describe).join(", ")
    }

    /// The boards on `line`, if it is a row. `in_batch` tells that the line above was one.
    pub fn row<R: Read>(
        &mut self,
        line: &Line,
        in_batch: bool,
        queue: &mut Queue<R>,
    ) -> Option<Vec<Entry>> {
        // A line such as "goal: first" is no row, though "final: …" may be an id and a board.
        let label = line.text.split_once([':', '=']).map(|(label, _)| label);
        let label = label.filter(|label| !label.contains([',', ';', '\t', '|']));
        let role = label.map_or(Role::Unknown, Role::of_name);
        let is_named = role < Role::W || label.is_some_and(|label| label.contains('{'));
        if role == Role::Goal || self.is_header && is_named {
            return None;
        }
        if let Some(texts) = self.split(line, queue) {
            let is_full = self.is_header && texts.iter().all(|text| !text.is_empty());
            let entries = self.entries(texts, line);
            if (in_batch || is_full) && label.is_none() || !entries.iter().all(Entry::is_missing) {
                queue.comments.clear();
                return Some(entries);
            }
        }
        let (count, is_whole) = (line.tokens.len(), is_complete(&line.tokens));
        if self.is_header && is_square(count) && is_whole || !is_data(line, &line.tokens) {
            return None;
        }
        let entries = self.entries(self.walk(line), line);
        // What was taken for a header may have been a title, over boards with no columns.
        let cells = entries.first()?.cells.as_ref().map_or(0, |cells| cells.tiles.len());
        let decides = self.columns.iter().any(|it| it.role.is_goal() || it.role.is_setting());
        let has_columns = (5..count).contains(&cells) || decides && count > 6 && !is_whole;
        (!self.is_header || has_columns).then_some(entries)
    }

    fn entries(&self, texts: Vec<String>, line: &Line) -> Vec<Entry> {
        let further = std::iter::repeat(("a further column", Role::Unknown));
        let names = self.columns.iter().map(|it| (&*it.name, it.role)).chain(further);
        let fields = names
            .zip(texts)
            .filter(|((_, role), _)| *role != Role::Skip)
            .map(|((name, role), text)| Field { name, role, value: line.with(text) });
        let (mut entries, _) = field::record(&fields.collect_vec(), line.number);
        let width = self.width.map(|width| Fact::Size(Size::Width(width)));
        entries.iter_mut().for_each(|entry| entry.facts.extend(width.clone()));
        entries
    }

    /// The text of each column, if a delimiter cuts the row that begins on `line` into just these.
    fn split<R: Read>(&mut self, line: &Line, queue: &mut Queue<R>) -> Option<Vec<String>> {
        let count: usize = self.columns.iter().map(|column| column.span).sum();
        // Only a header's one delimiter is sure enough for a row to leave its last fields out.
        let may_be_short = self.splitters.len() == 1 && count == self.columns.len();
        let fits = |fields: &[String]| match fields.get(count..) {
            Some(further) => further.iter().all(String::is_empty),
            None => may_be_short && fields.len() > 1,
        };
        let fields = self.splitters.iter_mut().find_map(|it| it.split_row(line, queue, fits))?;
        let mut fields = fields.into_iter().map(|field| match field.strip_prefix('\'') {
            // The apostrophe that keeps a spreadsheet from running a formula.
            Some(rest) if rest.starts_with(['=', '+', '-', '@', '\t', '\r']) => rest.to_owned(),
            _ => field,
        });
        let join = |text: String, field: String| text + "," + &field;
        let text_of = |column: &Column| fields.by_ref().take(column.span).reduce(join);
        Some(self.columns.iter().map(text_of).map(Option::unwrap_or_default).collect())
    }

    /// The text of each column, where no delimiter sets them off from the tiles.
    fn walk(&self, line: &Line) -> Vec<String> {
        let (mut rest, mut texts) = (&line.tokens[..], Vec::new());
        for (index, column) in self.columns.iter().enumerate() {
            let later = &self.columns[index + 1..];
            let has_cells = rest.get(..4).is_some_and(|start| start.iter().all(Token::is_cell));
            let is_board = match has_cells {
                true => column.role.is_board() || column.role.is_goal(),
                false => column.role.is_board() && !later.iter().any(|it| it.role.is_board()),
            };
            let count = if is_board { count_tiles(line, rest, later) } else { rest.len().min(1) };
            texts.push(line.words(&rest[..count]).to_owned());
            rest = &rest[count..];
        }
        texts.push(line.words(rest).to_owned());
        texts
    }
}

/// How many of `tokens` are the board that they begin with, where the `later` columns follow it.
fn count_tiles(line: &Line, tokens: &[Token], later: &[Column]) -> usize {
    let area = line.options.size.map(|size| size.area());
    let most = tokens.len().saturating_sub(later.len());
    let counts = match later.iter().any(|it| it.role.is_board() || it.role.is_goal()) {
        true => most.min(4)..=tokens.len().min(1 << 14),
        // A damaged board must not pass for a smaller one with many further columns.
        false => most.saturating_sub(4).max(most.min(5))..=tokens.len(),
    };
    let is_edge = |next: &Token| next.gap != tokens[1].gap && next.gap != Gap::Slash;
    // What is left over within the board's own brackets is no further column.
    let is_bracketed = tokens.first().is_some_and(|first| line.opens_list(first));
    let counts = counts.filter(|&it| !is_bracketed || it >= most || is_edge(&tokens[it]));
    let rank = |&count: &usize| {
        let fits = area.map_or(is_square(count), |area| area == count);
        let fills_row = count == most && (fits || area.is_none());
        (fills_row, count <= most && (fits || tokens.get(count).is_some_and(is_edge)), fits, count)
    };
    counts.filter(|&count| is_complete(&tokens[..count])).max_by_key(rank).unwrap_or(most)
}
