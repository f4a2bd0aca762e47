//! Rows whose columns are named, by a header or by the caller.

use std::io::{Cursor, Read, SeekFrom};
use std::str::FromStr;

use super::cells::{is_complete, is_square};
use super::error::{ParseOptionError, quote};
use super::fact::{Entry, Fact};
use super::field::{self, Field};
use super::line::Line;
use super::phrase::is_data;
use super::queue::Queue;
use super::role::{Role, words_of};
use super::size::Size;
use super::text::MAX_LINE;
use super::token::{Gap, Token, count_cells};

const MAX_COLUMNS: usize = 1 << 15;

/// The order of the columns on each line, such as `id,tiles,length`.
///
/// The names are `id`, `tiles`, `length`, `size`, `width`, `height`, `goal` and `skip`. Further
/// columns are ignored, unless they may hold a size or a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(Vec<Column>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Column {
    name: String,
    role: Role,
    /// How many fields it takes, which is more than one where each cell has its own.
    span: usize,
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
        if is_sound && count(Role::Tiles) == 1 {
            Ok(Columns(columns))
        } else {
            Err(ParseOptionError::ColumnCount)
        }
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
}

pub(super) struct Table {
    columns: Vec<Column>,
    splitters: Vec<Splitter>,
    /// The width that names such as `r0c0` show.
    width: Option<usize>,
    is_header: bool,
}

impl Table {
    pub fn given(Columns(columns): Columns) -> Table {
        let splitters = Splitter::for_text("\t;|,").collect();
        Table { columns, splitters, width: None, is_header: false }
    }

    /// The table that `line` heads, if it does. `next` is the line below.
    pub fn headed_by(line: &Line, next: Option<&Line>) -> Option<Table> {
        let numbers: Vec<usize> = line.tokens.iter().filter_map(Token::number).collect();
        let is_name =
            |token: &Token| !token.is_labelled && Size::of_word(line.word(token)).is_none();
        // Numbers can only be the names of cells, in order.
        if !numbers.is_sorted_by(|one, next| one + 1 == *next || *next <= 1)
            || !(numbers.is_empty() || numbers.len() > 4 && numbers[0] <= 1)
            || !(2..MAX_COLUMNS).contains(&line.tokens.len())
            || !line.tokens.iter().all(is_name)
            || numbers.len() == line.tokens.len()
            || line.ends_in_colon()
        {
            return None;
        }
        let split = |mut splitter: Splitter| {
            Some((splitter.split(line.written()).filter(|names| names.len() > 1)?, vec![splitter]))
        };
        let (mut names, splitters) =
            Splitter::for_text(line.content()).find_map(split).or_else(|| {
                let words: Vec<String> =
                    line.tokens.iter().map(|it| line.word(it).to_owned()).collect();
                let is_prose = words
                    .iter()
                    .any(|it| it.len() > 1 && Role::of_word(&it.to_lowercase()) == Role::Filler);
                // "Goal state" is one name.
                let is_one_name = words.len() == 2
                    && Role::of_name(&words[1]) == Role::Tiles
                    && Role::of_name(&words[0]) != Role::Id
                    && words[1] != "tiles";
                (!is_prose && !is_one_name).then_some((words, Vec::new()))
            })?;
        names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
        // "name,0,1,2,3,4,5,6,7,8" is a board, unless the next row has numbers in place of words.
        let has_words = |line: &Line| line.tokens.len() - count_cells(&line.tokens);
        let is_unlike_next = next.is_some_and(|next| {
            is_square(numbers.len())
                && next.tokens.len() == line.tokens.len()
                && has_words(next) < has_words(line)
        });
        let (mut columns, width) = gather_cells(names);
        let named = || columns.iter().filter(|column| column.span == 1);
        let known = named().filter(|it| it.role < Role::Start).count();
        let boards = columns.iter().filter(|it| it.role.is_board()).count();
        let has_room = next
            .is_some_and(|next| next.tokens.len() > columns.len() + 2 || next.text.contains('"'));
        let is_surely_name =
            |it: &Column| matches!(it.role, Role::Length | Role::Size) || it.name == "id";
        let is_sure = match (is_data(line, &line.tokens), splitters.is_empty()) {
            (true, is_spaced) => is_unlike_next || !is_spaced && named().any(is_surely_name),
            (false, true) => known > 0,
            (false, false) => {
                (columns.len() > 1 || width.is_some()) && (known > 0 || boards > 1 || has_room)
            }
        };
        if columns[0].role == Role::Unknown && columns.iter().all(|it| it.role != Role::Id) {
            columns[0].role = Role::Id;
        }
        (is_sure && boards > 0).then_some(Table { columns, splitters, width, is_header: true })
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
        self.columns.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// The boards on `line`, if it is a row. `in_batch` tells that the line above was one.
    pub fn row<R: Read>(
        &mut self,
        line: &Line,
        in_batch: bool,
        queue: &mut Queue<R>,
    ) -> Option<Vec<Entry>> {
        // A line such as "goal: first" is no row, though "final: …" may be an id and a board.
        let label = line
            .text
            .split_once([':', '='])
            .filter(|(label, _)| !label.contains([',', ';', '\t', '|']));
        let role = label.map_or(Role::Unknown, |(label, _)| Role::of_name(label));
        if role == Role::Goal
            || self.is_header && (role < Role::W || label.is_some_and(|it| it.0.contains('{')))
        {
            return None;
        }
        let read = |columns: &[Column], texts: Vec<String>, queue: &Queue<R>| {
            let named = columns
                .iter()
                .map(|it| (&*it.name, it.role))
                .chain(std::iter::repeat(("a further column", Role::Unknown)));
            let fields = named.zip(texts).map(|((name, role), text)| Field { name, role, text });
            let mut entries =
                field::record(&fields.collect::<Vec<_>>(), line.number, &queue.options).0;
            let width = self.width.map(|width| Fact::Size(Size::Width(width)));
            entries.iter_mut().for_each(|entry| entry.facts.extend(width.clone()));
            entries
        };
        if let Some(texts) = split(&self.columns, &mut self.splitters, line, queue) {
            let is_full = self.is_header && texts.iter().all(|text| !text.is_empty());
            let entries = read(&self.columns, texts, queue);
            if (in_batch || is_full) && label.is_none() || !entries.iter().all(Entry::is_missing) {
                queue.comments.clear();
                return Some(entries);
            }
        }
        let is_bare = self.is_header && is_square(line.tokens.len()) && is_complete(&line.tokens);
        if is_bare || !is_data(line, &line.tokens) {
            return None;
        }
        let entries =
            read(&self.columns, self.walk(line, queue.options.size.map(|it| it.area())), queue);
        // What was taken for a header may have been a title, over boards with no columns.
        let cells = entries.first()?.cells.as_ref().map_or(0, |cells| cells.tiles.len());
        let decides = self
            .columns
            .iter()
            .any(|it| it.role.is_goal() || (Role::Metric..=Role::Size).contains(&it.role));
        let has_columns = line.tokens.len() > 6 && !is_complete(&line.tokens);
        (!self.is_header || cells > 4 && cells < line.tokens.len() || decides && has_columns)
            .then_some(entries)
    }

    /// The text of each column, where no delimiter sets them off from the tiles.
    fn walk(&self, line: &Line, area: Option<usize>) -> Vec<String> {
        let mut rest = &line.tokens[..];
        let mut texts = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            let later = &self.columns[index + 1..];
            let has_cells = rest.iter().take(4).filter(|token| token.is_cell()).count() == 4;
            let holds_board = |it: &Column| it.role.is_board() || it.role.is_goal();
            let is_board = column.role.is_board()
                && (has_cells || !later.iter().any(|it| it.role.is_board()))
                || column.role.is_goal() && has_cells;
            let most = rest.len().saturating_sub(later.len());
            // A damaged board must not pass for a smaller one with many further columns.
            let least = if later.iter().any(holds_board) {
                most.min(4)
            } else {
                most.saturating_sub(4).max(most.min(5))
            };
            let longest =
                if later.iter().any(holds_board) { rest.len().min(1 << 14) } else { rest.len() };
            let rank = |&count: &usize| {
                let fits = area.map_or(is_square(count), |area| area == count);
                let is_set_off = rest
                    .get(count)
                    .is_some_and(|next| next.gap != rest[1].gap && next.gap != Gap::Slash);
                (
                    count == most && (fits || area.is_none()),
                    count <= most && (fits || is_set_off),
                    fits,
                    count,
                )
            };
            let sound = (least..=longest).filter(|&count| is_board && is_complete(&rest[..count]));
            let count =
                sound.max_by_key(rank).unwrap_or(if is_board { most } else { rest.len().min(1) });
            texts.push(line.words(&rest[..count]).to_owned());
            rest = &rest[count..];
        }
        texts.push(line.words(rest).to_owned());
        texts
    }
}

/// The text of each column, if a delimiter cuts the row that begins on `line` into just these.
fn split<R: Read>(
    columns: &[Column],
    splitters: &mut [Splitter],
    line: &Line,
    queue: &mut Queue<R>,
) -> Option<Vec<String>> {
    let count: usize = columns.iter().map(|column| column.span).sum();
    // Only a header's one delimiter is sure enough to allow a row that leaves its last fields out.
    let may_be_short = splitters.len() == 1 && count == columns.len();
    let present = splitters
        .iter_mut()
        .filter(|it| line.text.as_bytes().contains(&it.delimiter) || line.text.starts_with('"'));
    present.into_iter().find_map(|splitter| {
        let (mut row, mut below) = (line.written().to_owned(), Vec::new());
        let mut fields = splitter.split(&row);
        // A field in quotes may hold a grid, or a note of several lines.
        while fields.is_none()
            && below.len() < 128
            && row.len() < MAX_LINE
            && let Some(next) = queue.take_if(|_| true)
        {
            row.extend(["\n", next.written()]);
            below.push(next);
            fields = splitter.split(&row);
        }
        let fits = |fields: &Vec<String>| {
            fields
                .get(count..)
                .map_or(may_be_short && fields.len() > 1, |rest| rest.iter().all(String::is_empty))
        };
        let Some(fields) = fields.filter(fits) else {
            queue.put_back(below);
            return None;
        };
        let mut fields = fields.into_iter().map(|field| match field.strip_prefix('\'') {
            // The apostrophe that keeps a spreadsheet from running a formula.
            Some(rest) if rest.starts_with(['=', '+', '-', '@', '\t', '\r']) => rest.to_owned(),
            _ => field,
        });
        let mut text_of = |column: &Column| match column.span {
            1 => fields.next().unwrap_or_default(),
            span => fields.by_ref().take(span).collect::<Vec<_>>().join(","),
        };
        Some(columns.iter().map(&mut text_of).collect())
    })
}

/// Makes one column of each run that names the cells, as `t1,t2,…` or `a,b,…` do. With it comes the
/// width, if the names count rows and columns.
fn gather_cells(names: Vec<String>) -> (Vec<Column>, Option<usize>) {
    let is_numbered = |name: &String| name.trim_end_matches([']', ')']).ends_with(char::is_numeric);
    let is_goal = |name: &String| Role::of_name(name).is_goal() || words_of(name) == ["g"];
    let goes_on = |one: &String, next: &String| match (one.as_bytes(), next.as_bytes()) {
        _ if is_numbered(one) || is_numbered(next) => {
            is_numbered(one) == is_numbered(next) && is_goal(one) == is_goal(next)
        }
        ([one], [next]) => one + 1 == *next,
        _ => false,
    };
    let (mut columns, mut width) = (Vec::<Column>::new(), None);
    for run in names.chunk_by(goes_on) {
        if run.len() < 4 {
            columns.extend(run.iter().map(|name| Column {
                name: name.clone(),
                role: Role::of_name(name),
                span: 1,
            }));
            continue;
        }
        let stem = |name: &String| name.trim_end_matches(char::is_numeric).to_owned();
        let first_row = run.iter().take_while(|name| stem(name) == stem(&run[0])).count();
        width = width.or((1 < first_row && first_row < run.len()).then_some(first_row));
        let role = if is_goal(&run[0]) { Role::Goal } else { Role::Tiles };
        columns.push(Column { name: format!("{}…", run[0]), role, span: run.len() });
    }
    (columns, width)
}
