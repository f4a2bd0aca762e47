//! Lines cut into a key, its text and a comment. A list over several lines is one line.

use std::collections::VecDeque;
use std::io::Read;

use crate::notation::names::Role;
use crate::notation::prose::numbers;
use crate::notation::puzzle::named_goal;
use crate::notation::size::sides;
use crate::notation::token::{Kind, open_brackets, tokens};
use crate::sys::{MAX_LINE, Place, Source, TextError};

/// One that only draws a frame is not empty, but has nothing in it.
#[derive(Clone, Default)]
pub(super) struct Line {
    pub place: Place,
    pub is_empty: bool,
    pub is_indented: bool,
    /// Whether it begins an item of a YAML list.
    pub is_item: bool,
    pub key: String,
    pub text: String,
    pub comment: Option<String>,
    pub error: Option<TextError>,
}

pub(in crate::notation) struct Ahead<R> {
    pub source: Source<R>,
    pub blank: Option<String>,
    lines: VecDeque<Line>,
    next: Place,
}

impl<R: Read> Ahead<R> {
    pub(super) fn new(bytes: R, blank: Option<String>) -> Ahead<R> {
        Ahead { next: Place::START, source: Source::new(bytes), blank, lines: VecDeque::new() }
    }

    /// It looks far enough for the largest board with a line for each cell.
    pub(super) fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.lines.len() <= index.min(1 << 14) {
            let place = self.next;
            (place.offset < self.source.here.offset + MAX_LINE).then_some(())?;
            let line = self.source.line(&mut self.next)?.map(|text| self.cut(text));
            let line = line.unwrap_or_else(|error| Line { error: Some(error), ..Line::default() });
            self.lines.push_back(Line { place, ..line });
        }
        self.lines.get(index)
    }

    pub(super) fn pop(&mut self) -> Option<Line> {
        let line = self.lines.pop_front();
        self.source.here = self.lines.front().map_or(self.next, |line| line.place);
        line
    }

    fn cut(&mut self, whole: String) -> Line {
        let is_plain = whole.bytes().all(|byte| matches!(byte, b'/'..=b'9' | b' ' | b','));
        if is_plain && whole.ends_with(char::is_numeric) && !whole.contains("//") {
            return Line { is_indented: whole.starts_with(' '), text: whole, ..Line::default() };
        }
        let (code, comment) = self.split_comment(&whole);
        let item = code.trim_start().strip_prefix("- ").filter(|item| item.contains([':', '[']));
        let code = self.with_closed_brackets(item.unwrap_or(code));
        let is_mark = ["_", "*", "-", ".", "->"].contains(&code.trim());
        let is_frame = !is_mark && !code.contains(char::is_alphanumeric);
        let (key, text) = if is_frame { ("", "") } else { split_key(&code) };
        Line {
            is_empty: whole.trim_matches([' ', '\t', '\u{a0}', ',', ';', '"']).is_empty(),
            is_indented: item.is_some() || whole.starts_with([' ', '\t']),
            is_item: item.is_some(),
            key: key.trim().into(),
            text: if !key.is_empty() && text.is_empty() { self.dashed_list() } else { text.into() },
            comment: (!comment.is_empty()).then(|| comment.trim_end().into()),
            ..Line::default()
        }
    }

    /// Adds the lines that a list goes on over. One that starts with a word is no part of it.
    fn with_closed_brackets(&mut self, first: &str) -> String {
        let (mut text, mut depth, mut place) = (first.to_owned(), open_brackets(first), self.next);
        while depth > 0 && text.len() <= MAX_LINE {
            let Some(Ok(line)) = self.source.line(&mut place) else { break };
            let (code, _) = self.split_comment(&line);
            let is_word = tokens(code, None).first().is_some_and(|it| it.kind == Kind::Word);
            if is_word && code.trim_start().starts_with(char::is_alphabetic) {
                break;
            }
            text.extend(["\n", code]);
            (depth, self.next) = (depth + open_brackets(code), place);
        }
        text
    }

    /// The YAML list on the next lines, in brackets. It is empty if there is none.
    fn dashed_list(&mut self) -> String {
        let (mut list, mut place, mut outer) = (String::new(), self.next, None);
        while let Some(Ok(line)) = self.source.line(&mut place).filter(|_| list.len() <= MAX_LINE) {
            let item = self.split_comment(&line).0.trim().trim_start_matches("- ");
            let is_row = (2..5).contains(&numbers(item).count()) && !item.starts_with('[');
            if !line.trim_start().starts_with("- ") || item.contains(':') || is_row {
                break;
            }
            let is_outer = *outer.get_or_insert(line.find('-')) == line.find('-');
            list.extend([if is_outer { "],\n[" } else { " " }, item]);
            self.next = place;
        }
        list.strip_prefix("],").map_or(String::new(), |items| format!("[{items}]]"))
    }

    fn split_comment<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let is_start = |&(at, mark): &(usize, &str)| match mark {
            _ if Some(mark) == self.blank.as_deref() => false,
            "/" => line[at..].starts_with("//") && !line[..at].ends_with(':'),
            "%" => line[..at].trim().is_empty(),
            _ if Role::of(&line[..at]) < Role::Start => false,
            _ => !["#N/A", "#REF!", "#DIV/"].iter().any(|error| line[at..].starts_with(error)),
        };
        let start = line.match_indices(['#', '/', '%']).find(is_start);
        let (code, comment) = line.split_at(start.map_or(line.len(), |(at, _)| at));
        let body = comment.trim_start_matches(['#', '/', '%']).trim();
        if code.trim().is_empty() && is_statement(body) { (body, "") } else { (code, comment) }
    }
}

/// Whether a comment is nothing but `start`, `goal`, a size or a rule, and so counts.
fn is_statement(comment: &str) -> bool {
    let (key, text) = split_key(comment);
    let is_size = comment.contains('x') && sides(comment).len() == 2;
    let is_rule = Role::of(key).is_setting() && Role::of(key) != Role::Goal && !text.contains(' ');
    let is_label = matches!(comment.trim_end_matches(':'), "start" | "Start" | "goal" | "Goal");
    is_size || is_rule || is_label
}

/// A key stands before `:` or `=`. That of a setting needs no sign, as in `size 3` or `goal first`.
fn split_key(line: &str) -> (&str, &str) {
    let plain = line.trim_matches([' ', '\t', ',', ';']);
    if let Some((key, text)) = plain.split_once([':', '=', '：']) {
        let is_time = key.ends_with(char::is_numeric) && text.starts_with(char::is_numeric);
        let is_key = key.contains(char::is_alphabetic) && numbers(key).count() < 4;
        let has_key = is_key && !(is_time && numbers(text).count() < 3);
        return if has_key { (key, text.trim()) } else { ("", line) };
    }
    let (key, text) = plain.rsplit_once([' ', '\t', ',', ';']).unwrap_or_default();
    let has_key = match Role::of(if key.contains(char::is_numeric) { "" } else { key }) {
        Role::Goal => named_goal(text).is_some(),
        Role::Size | Role::Width | Role::Height => !sides(text).is_empty(),
        role => matches!(role, Role::Order | Role::Metric | Role::Colours | Role::Costs),
    };
    if has_key { (key, text) } else { ("", line) }
}
