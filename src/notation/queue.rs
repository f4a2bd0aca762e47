//! The lines still to be read, with as much look-ahead as a decision needs.

use std::collections::VecDeque;
use std::io::Read;

use super::error::ReadError;
use super::line::{Line, plain};
use super::record::ReadOptions;
use super::text::TextLines;

/// How many empty lines and comments are looked past.
const MAX_PASSED: usize = 1024;

/// Whether looking ahead may block. Whoever writes the input may be waiting for an answer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wait {
    Yes,
    No,
}

impl Wait {
    pub fn only_if(condition: bool) -> Wait {
        if condition { Wait::Yes } else { Wait::No }
    }
}

pub(super) struct Queue<R> {
    pub options: ReadOptions,
    pub source: TextLines<R>,
    /// The comments on the lines that were taken, with their line numbers.
    pub comments: Vec<(usize, String)>,
    ready: VecDeque<Result<Line, ReadError>>,
    /// The rows begin with the index column of pandas or R.
    has_index: bool,
}

impl<R: Read> Queue<R> {
    pub fn new(source: R, mut options: ReadOptions) -> Queue<R> {
        options.blank = options.blank.map(|blank| plain(blank.trim())).filter(|it| !it.is_empty());
        let (comments, ready, has_index) = Default::default();
        Queue { options, source: TextLines::new(source), comments, ready, has_index }
    }

    pub fn has_arrived(&mut self) -> bool {
        !self.ready.is_empty() || self.source.has_arrived()
    }

    pub fn pop(&mut self) -> Option<Result<Line, ReadError>> {
        self.peek(0, Wait::Yes);
        let line = self.ready.pop_front()?;
        let commented = line.iter().filter(|line| !line.comment().is_empty());
        self.comments.extend(commented.map(|line| (line.number, line.comment().to_owned())));
        Some(line)
    }

    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.pop()));
    }

    /// The next line, if it is sound and passes `test`.
    pub fn take_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Line> {
        if test(self.peek(0, Wait::Yes)?) { self.pop()?.ok() } else { None }
    }

    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.ready.push_front(Ok(line)));
    }

    pub fn peek(&mut self, index: usize, wait: Wait) -> Option<&Line> {
        while self.ready.len() <= index {
            if wait == Wait::No && !self.source.has_arrived() {
                return None;
            }
            let line = self.source.next()?.map(|(number, text)| {
                Line::new(number, without_margin(text, &mut self.has_index), &self.options)
            });
            self.ready.push_back(line);
        }
        self.ready[index].as_ref().ok()
    }

    /// The first line from `index` on that says something, its index, and whether a gap comes first.
    /// `wait` holds up to a gap, and `wait_in_gap` from there on.
    pub fn content(&mut self, index: usize, [wait, wait_in_gap]: [Wait; 2]) -> Option<Ahead<'_>> {
        let mut after_gap = false;
        for index in index..index + MAX_PASSED {
            let line = self.peek(index, if after_gap { wait_in_gap } else { wait })?;
            after_gap |= line.is_gap();
            if !line.is_gap() && !line.is_decoration() {
                return Some(Ahead { line: self.peek(index, wait)?, index, after_gap });
            }
        }
        None
    }
}

pub(super) struct Ahead<'a> {
    pub line: &'a Line,
    pub index: usize,
    pub after_gap: bool,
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
    let row = match has_index {
        true => text.split_once([',', ';', '\t']).map(|(_, row)| row),
        false => {
            text.trim_start().strip_prefix("- ").filter(|row| row.starts_with(['[', '{', '"']))
        }
    };
    *has_index &= row.is_some();
    row.map(str::to_owned).unwrap_or(text)
}
