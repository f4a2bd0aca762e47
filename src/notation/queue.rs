//! The lines still to be read, with as much look-ahead as a decision needs.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::error::ReadError;
use super::line::{Line, plain};
use super::record::ReadOptions;
use super::text::TextLines;

/// How many empty lines and comments are looked past.
const MAX_PASSED: usize = 1024;

/// Looking ahead blocks only where it `may_wait`: whoever writes the input may await an answer.
pub(super) struct Queue<R> {
    pub options: Arc<ReadOptions>,
    pub source: TextLines<R>,
    /// The comments on the lines that were taken.
    pub comments: Vec<Line>,
    ready: VecDeque<Result<Line, ReadError>>,
    /// The rows begin with the index column of pandas or R.
    has_index: bool,
}

impl<R: Read> Queue<R> {
    pub fn new(source: R, mut options: ReadOptions) -> Queue<R> {
        options.blank = options.blank.map(|blank| plain(blank.trim())).filter(|it| !it.is_empty());
        let (comments, ready, has_index) = Default::default();
        Queue {
            options: options.into(),
            source: TextLines::new(source),
            comments,
            ready,
            has_index,
        }
    }

    pub fn has_arrived(&mut self) -> bool {
        !self.ready.is_empty() || self.source.has_arrived()
    }

    pub fn pop(&mut self) -> Option<Result<Line, ReadError>> {
        self.peek(0, true);
        let line = self.ready.pop_front()?;
        let commented = line.iter().filter(|line| !line.comment().is_empty());
        self.comments.extend(commented.map(|line| line.with(line.comment())));
        Some(line)
    }

    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.pop()));
    }

    /// The next line, if it is sound and passes `test`.
    pub fn take_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Line> {
        if test(self.peek(0, true)?) { self.pop()?.ok() } else { None }
    }

    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.ready.push_front(Ok(line)));
    }

    pub fn peek(&mut self, index: usize, may_wait: bool) -> Option<&Line> {
        while self.ready.len() <= index && (may_wait || self.source.has_arrived()) {
            let line = self.source.next()?.map(|(number, text)| {
                Line::new(number, without_margin(text, &mut self.has_index), self.options.clone())
            });
            self.ready.push_back(line);
        }
        self.ready.get(index)?.as_ref().ok()
    }

    /// The first line from `index` on that says something, its index, and whether a gap comes first.
    /// It may wait up to a gap, or from there on as well.
    pub fn content(&mut self, index: usize, may_wait: [bool; 2]) -> Option<(&Line, usize, bool)> {
        let mut after_gap = false;
        for index in index..index + MAX_PASSED {
            let line = self.peek(index, may_wait[usize::from(after_gap)])?;
            after_gap |= line.is_gap();
            if !line.is_gap() && !line.is_decoration() {
                return Some((self.peek(index, false)?, index, after_gap));
            }
        }
        None
    }
}

/// Takes away what exporters put before each row: an index column, or the dash of YAML.
fn without_margin(text: String, has_index: &mut bool) -> String {
    // `,0,1,2` or `"","V1","V2"`. The first has two blanks, so it is no row of a board.
    let names = text.strip_prefix("\"\"").unwrap_or(&text).strip_prefix([',', ';', '\t']);
    let is_numbered = |(name, number): (&str, usize)| {
        let name = name.trim().trim_matches('"');
        name.strip_prefix(['V', 'X'])
            .map_or(name.parse() == Ok(number), |it| it.parse() == Ok(number + 1))
    };
    let names = names.map(|names| names.split([',', ';', '\t']).zip(0..));
    if names.is_some_and(|mut names| names.clone().count() > 1 && names.all(is_numbered)) {
        *has_index = true;
        return String::new();
    }
    let listed =
        || text.trim_start().strip_prefix("- ").filter(|it| it.starts_with(['[', '{', '"']));
    let row = if *has_index { text.split_once([',', ';', '\t']).map(|it| it.1) } else { listed() };
    *has_index &= row.is_some();
    row.map(str::to_owned).unwrap_or(text)
}
