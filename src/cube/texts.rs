//! A stream of text, cut into the text of each cube. Nothing depends on when the bytes arrive.

use std::collections::VecDeque;
use std::io::Read;

use itertools::Itertools;

use super::facelets::Facelets;
use super::net::{NET_ROWS, stickers};
use super::{Cube, Form, Turn};
use crate::ReadError;
use crate::sys::{Source, Splitter};

/// The names of a table's column of cubes, the surest first.
const CUBE_COLUMNS: [&str; 5] = ["scramble", "facelets", "stickers", "cube", "state"];
const FACE_ROWS: [usize; 6] = [4; 6];

type NumberedText = Result<(usize, String), ReadError>;

/// Yields each cube's line number, and its text for [`Cube::parse`](super::Cube::parse).
///
/// A cube is a line, a row of a table with a header, or six lines of stickers. A scramble is yielded
/// without reading on, so the source may be a pipe.
pub struct CubeTexts<R> {
    lines: Source<R>,
    ahead: VecDeque<NumberedText>,
    form: Option<Form>,
    /// How a table's rows are cut, and which field is the cube.
    table: Option<(Splitter, usize)>,
    /// The last lines that were each taken for a cube.
    behind: VecDeque<String>,
    has_cubes: bool,
    first_title: Option<usize>,
}

impl<R: Read> CubeTexts<R> {
    /// For a file, a string, a pipe or a terminal.
    pub fn new(source: R, form: Option<Form>) -> CubeTexts<R> {
        let (ahead, table, behind, has_cubes, first_title) = Default::default();
        CubeTexts { lines: Source::new(source), ahead, form, table, behind, has_cubes, first_title }
    }

    /// The line of the first title that has been skipped.
    pub fn skipped(&self) -> Option<usize> {
        self.first_title
    }

    fn read_ahead(&mut self, count: usize) {
        while self.ahead.len() < count {
            match self.lines.next_line() {
                Some((_, Ok(text))) if is_empty(&text) => {}
                Some((line, text)) => {
                    let text = text.map_err(|error| refusal(line, &error.to_string()));
                    self.ahead.push_back(text.map(|text| (line, text)));
                }
                None => {
                    return self.ahead.extend(self.lines.failure.take().map(|it| Err(it.into())));
                }
            }
        }
    }

    /// The six lines from `first` on, if they are a net or have a face each.
    fn take_drawing(&mut self, first: &str) -> Option<String> {
        let rows = [NET_ROWS, FACE_ROWS].into_iter().find(|rows| rows[0] == count(first))?;
        if self.form == Some(Form::Scramble) || self.form.is_none() && is_plain_scramble(first) {
            return None;
        }
        let mut text = first.to_owned();
        for (index, &expected) in rows[1..].iter().enumerate() {
            self.read_ahead(index + 1);
            let (_, line) = self.ahead.get(index)?.as_ref().ok()?;
            text.extend(["\n", Some(uncommented(line)).filter(|it| count(it) == expected)?]);
        }
        let is_unspaced = !text.lines().any(is_plain_scramble);
        let is_drawing = rows == NET_ROWS || is_unspaced || Facelets::parse(&text).is_ok();
        (is_drawing && !has_turn_marks(&text)).then(|| self.ahead.drain(..5)).map(|_| text)
    }

    /// Whether `line` makes the five scrambles before it a drawing of one cube.
    fn completes_drawing(&mut self, line: &str) -> bool {
        self.behind.push_back(line.to_owned());
        self.behind.drain(..self.behind.len().saturating_sub(6));
        let has_rows = |rows: [usize; 6]| self.behind.iter().map(|line| count(line)).eq(rows);
        let is_cube = || Cube::parse(&self.behind.iter().join("\n"), Some(Form::Facelets)).is_ok();
        self.form.is_none() && (has_rows(NET_ROWS) || has_rows(FACE_ROWS) && is_cube())
    }

    /// The cube's field of the next row of a table. Every row is a row, whatever it starts with.
    fn next_field(&mut self) -> Option<NumberedText> {
        let (splitter, column) = self.table.as_mut()?;
        loop {
            let (mut place, number) = (self.lines.here, self.lines.here.line);
            let Some(row) = splitter.row(&mut self.lines, &mut place) else {
                return self.lines.failure.take().map(|error| Err(error.into()));
            };
            self.lines.here = place;
            let row = match row {
                Ok(row) if !row.contains(char::is_alphanumeric) || header(&row).is_some() => {
                    continue;
                }
                Ok(row) => row,
                Err(error) => return Some(Err(refusal(number, &error.to_string()))),
            };
            // An empty text would be the solved cube.
            let field = splitter.split(&row).and_then(|fields| fields.into_iter().nth(*column));
            let text = field.filter(|field| !field.is_empty()).map(|text| (number, text));
            return Some(text.ok_or_else(|| refusal(number, "the row has no cube")));
        }
    }

    /// Words above the first cube, with no turns or stickers among them.
    fn is_title(&self, text: &str) -> bool {
        let words = text.split_whitespace().collect_vec();
        let is_word = |word: &&str| word.contains(|it: char| "acehmnpstv".contains(it));
        let is_turn = |word: &&str| Turn::parse_all(word).is_ok();
        let has_cube = words.windows(2).any(|pair| pair.iter().all(is_turn))
            || words.iter().any(|word| count(word) > 20)
            || Facelets::parse(text).is_ok();
        let is_phrase = words.len() > 1 || text.ends_with(':') || self.first_title.is_some();
        !self.has_cubes && is_phrase && words.iter().any(is_word) && !has_cube
    }
}

impl<R: Read> Iterator for CubeTexts<R> {
    type Item = NumberedText;

    fn next(&mut self) -> Option<NumberedText> {
        loop {
            if self.table.is_some() {
                return self.next_field();
            }
            self.read_ahead(1);
            let (number, line) = match self.ahead.pop_front()? {
                Ok(line) => line,
                error => return Some(error),
            };
            if let Some(table) = header(&line).filter(|_| self.ahead.is_empty()) {
                self.table = Some(table);
                continue;
            }
            let line = uncommented(&line);
            let text = self.take_drawing(line).unwrap_or_else(|| without_results(line).to_owned());
            if self.is_title(&text) {
                self.first_title.get_or_insert(number);
            } else if self.completes_drawing(line) {
                return Some(Err(refusal(
                    number,
                    "the last six lines read both as six scrambles and as the facelets of one cube; \
                     say which with --as",
                )));
            } else if !text.is_empty() {
                self.has_cubes = true;
                return Some(Ok((number, text)));
            }
        }
    }
}

fn refusal(line: usize, cause: &str) -> ReadError {
    ReadError::BadBoard { line, id: None, cause: cause.into(), remedy: None }
}

fn count(line: &str) -> usize {
    line.chars().filter(|symbol| symbol.is_alphanumeric()).count()
}

fn has_turn_marks(text: &str) -> bool {
    text.contains(['\'', '’', '.', ')'])
}

/// Whether a line is turns as a scrambler writes them: not indented, spaced, and none twice running.
fn is_plain_scramble(line: &str) -> bool {
    let turns = line.split_whitespace().collect_vec();
    let is_spaced = turns.iter().all(|turn| Turn::parse_all(turn).is_ok_and(|it| it.len() == 1));
    let is_indented = stickers(line).first().is_some_and(|&(column, _)| column > 1);
    has_turn_marks(line) || is_spaced && !is_indented && turns.windows(2).all(|it| it[0] != it[1])
}

fn header(line: &str) -> Option<(Splitter, usize)> {
    let lower = line.to_ascii_lowercase();
    if !CUBE_COLUMNS.iter().any(|name| lower.contains(name)) {
        return None;
    }
    // A table of one column has no delimiter in its header.
    let marks = if line.contains(['\t', ';', '|', ',']) { line } else { "\t" };
    Splitter::for_text(marks).filter(|it| it.delimiter != ' ').find_map(|mut splitter| {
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

/// A comment, a frame, a fence of Markdown, a spreadsheet's `sep=;`, or an empty line or row.
fn is_empty(line: &str) -> bool {
    let is_mark = |mark: char| mark.is_whitespace() || ",;+-|:\"".contains(mark);
    line.starts_with("```") || uncommented(line).trim_start_matches("sep=").chars().all(is_mark)
}

/// A line without what a timer's list has around a scramble, as in `12. 6.10+  R U  @2024-01-02`.
fn without_results(line: &str) -> &str {
    let is_padding = |mark: char| mark.is_whitespace() || ",;\"".contains(mark);
    let line = line.trim_matches(is_padding);
    let rest = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let Some(rest) = rest.strip_prefix(['.', ')']).filter(|_| rest.len() < line.len()) else {
        return line;
    };
    let rest = rest.split('@').next().unwrap_or_default().trim();
    let (time, scramble) = rest.split_once(char::is_whitespace).unwrap_or_default();
    let is_time = time.contains('.') && !time.replace("DNF", "").contains(char::is_alphabetic);
    if is_time { scramble.trim_start() } else { rest }
}
