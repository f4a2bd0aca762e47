//! A stream of text, cut into the text of each cube.

use std::collections::VecDeque;
use std::io::Read;

use super::Form;
use super::facelets::Facelets;
use super::net::{NET_ROWS, stickers};
use crate::ReadError;
use crate::notation::{Pipe, Splitter, TextLines};

/// The names of a table's column of cubes, the surest first.
const CUBE_COLUMNS: [&str; 5] = ["scramble", "facelets", "stickers", "cube", "state"];

type NumberedText = Result<(usize, String), ReadError>;

/// Yields each cube's line number, and its text for [`Cube::parse`](super::Cube::parse).
///
/// A cube is a line, a row of a table with a header, or six lines of stickers.
pub struct CubeTexts<R> {
    lines: TextLines<R>,
    ahead: VecDeque<NumberedText>,
    form: Option<Form>,
    /// How a table's rows are cut, and which field is the cube.
    table: Option<(Splitter, usize)>,
}

impl CubeTexts<Box<dyn Read + Send>> {
    /// For a pipe or a terminal, whose writer may wait for each answer.
    pub fn from_pipe(source: impl Read + Send + 'static, form: Option<Form>) -> Self {
        CubeTexts::new(Box::new(Pipe::new(source)), form)
    }
}

impl<R: Read> CubeTexts<R> {
    /// For a file or a string.
    pub fn new(source: R, form: Option<Form>) -> CubeTexts<R> {
        CubeTexts { lines: TextLines::new(source), ahead: VecDeque::new(), form, table: None }
    }

    fn read_ahead(&mut self, count: usize, may_wait: bool) {
        while self.ahead.len() < count && (may_wait || self.lines.has_arrived()) {
            match self.lines.next() {
                Some(Ok((_, text))) if is_empty(&text) => {}
                Some(line) => self.ahead.push_back(line),
                None => break,
            }
        }
    }

    /// The six lines from `first` on, if they are a net or have a face each.
    fn take_drawing(&mut self, first: &str) -> Option<String> {
        let has_turns = |line: &str| line.contains(['\'', '’', '.', ')']);
        let count =
            |line: &str| uncommented(line).chars().filter(|it| it.is_alphanumeric()).count();
        let rows = [NET_ROWS, [4; 6]].into_iter().find(|rows| rows[0] == count(first))?;
        // A short scramble is answered at once, but only a net begins with an indented line.
        let may_wait =
            rows == NET_ROWS && stickers(first)[0].0 > 1 || self.form == Some(Form::Facelets);
        let mut text = uncommented(first).to_owned();
        for (index, &expected) in rows[1..].iter().enumerate() {
            self.read_ahead(index + 1, may_wait);
            let (_, line) = self.ahead.get(index)?.as_ref().ok()?;
            text.extend(["\n", Some(uncommented(line)).filter(|it| count(it) == expected)?]);
        }
        let is_drawing = !has_turns(&text) && (rows == NET_ROWS || Facelets::parse(&text).is_ok());
        is_drawing.then(|| self.ahead.drain(..5)).map(|_| text)
    }

    /// The cube's field of the row that begins with `row`, whose quotes may hold line ends.
    fn field(&mut self, mut row: String) -> Option<String> {
        const MOST_LINES: usize = 128;
        for _ in 0..MOST_LINES {
            let (splitter, column) = self.table.as_mut()?;
            if let Some(fields) = splitter.split(&row) {
                return fields.into_iter().nth(*column).filter(|field| !field.is_empty());
            }
            self.read_ahead(1, true);
            row.extend(["\n", &self.ahead.pop_front()?.ok()?.1]);
        }
        None
    }
}

impl<R: Read> Iterator for CubeTexts<R> {
    type Item = NumberedText;

    fn next(&mut self) -> Option<NumberedText> {
        loop {
            self.read_ahead(1, true);
            let (number, line) = match self.ahead.pop_front()? {
                Ok(line) => line,
                error => return Some(error),
            };
            if let Some(table) = header(&line) {
                self.table = Some(table);
                continue;
            }
            if self.table.is_some() {
                // An empty text would be the solved cube.
                let cause = "the row has no cube".to_owned();
                let missing = ReadError::BadBoard { line: number, id: None, cause, remedy: None };
                return Some(self.field(line).map(|text| (number, text)).ok_or(missing));
            }
            let may_be_drawn = self.form != Some(Form::Scramble);
            let drawing = may_be_drawn.then(|| self.take_drawing(&line)).flatten();
            let bare = || unnumbered(uncommented(&line).trim()).trim_matches('"').to_owned();
            let text = drawing.unwrap_or_else(bare);
            if !text.is_empty() {
                return Some(Ok((number, text)));
            }
        }
    }
}

fn header(line: &str) -> Option<(Splitter, usize)> {
    let lower = line.to_ascii_lowercase();
    if !CUBE_COLUMNS.iter().any(|name| lower.contains(name)) {
        return None;
    }
    // A table of one column has no delimiter in its header.
    let marks = if line.contains(['\t', ';', '|', ',']) { line } else { "\t" };
    Splitter::for_text(marks).find_map(|mut splitter| {
        let names = splitter.split(&lower)?;
        let is_named = |wanted| names.iter().position(|name| name.trim_end_matches('s') == wanted);
        let column = CUBE_COLUMNS.iter().find_map(|name| is_named(name.trim_end_matches('s')))?;
        let has_cube = |name: &String| name.contains(['\'', '"']) || name.split(' ').count() > 4;
        (!names.iter().any(has_cube)).then_some((splitter, column))
    })
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// A comment, a frame, a spreadsheet's `sep=;`, or an empty line or row.
fn is_empty(line: &str) -> bool {
    let text = uncommented(line).trim_start_matches("sep=");
    text.chars().all(|mark| mark.is_whitespace() || ",;+-|:`".contains(mark))
}

/// A line without the `12.` or `12)` of a numbered list of scrambles.
fn unnumbered(text: &str) -> &str {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let has_number = rest.len() < text.len();
    rest.strip_prefix(['.', ')']).filter(|_| has_number).map_or(text, str::trim_start)
}
