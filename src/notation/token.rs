//! A line cut into tokens, each of which remembers what stood before it.
//!
//! No separator has a fixed meaning: a comma parts tiles in one file and columns in the next. So
//! this stage only records the strongest mark in each gap, and later stages compare the gaps.

use std::ops::Range;

/// Cells that look like comments. Skipping one would silently drop its row.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Saturates, as columns such as node counts can be huge.
    Number(u32),
    Blank,
    /// A blank written as a number other than 0, which leaves 0 free to be a tile.
    NumberedBlank,
    /// Nothing between two delimiters: the blank, or only padding.
    Empty,
    Word,
}

/// The marks between tokens, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    Space,
    Dash,
    Comma,
    Tab,
    Semicolon,
    Pipe,
    Label,
    /// The edge of several tokens in quotes.
    Quote,
    Bracket,
    Slash,
    /// `]], [[`: the next in a list of boards.
    NextItem,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub gap: Gap,
    /// A `:` or `=` is among the marks before it.
    pub is_labelled: bool,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn is_cell(&self) -> bool {
        self.kind != Kind::Word
    }

    /// A cell, other than an empty one.
    pub fn is_written(&self) -> bool {
        self.is_cell() && self.kind != Kind::Empty
    }

    pub fn is_blank(&self) -> bool {
        self.value() == Some(0)
    }

    pub fn number(&self) -> Option<usize> {
        if let Kind::Number(number) = self.kind { Some(number as usize) } else { None }
    }

    /// The number on a cell, with 0 for any blank.
    pub fn value(&self) -> Option<usize> {
        self.is_cell().then(|| self.number().unwrap_or(0))
    }
}

pub(super) fn count_cells(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_written()).count()
}

pub(super) fn has_blank(tokens: &[Token]) -> bool {
    tokens.iter().any(Token::is_blank)
}

/// What came last, which decides whether a delimiter leaves an empty cell behind it.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    RowStart,
    Open,
    Delimiter(Gap),
    Token,
    /// So many closing brackets.
    Close(usize),
}

#[derive(Default)]
pub(super) struct Lexer {
    pub tokens: Vec<Token>,
    /// The brackets opened less those closed.
    pub depth: isize,
    pub deepest: isize,
    /// Where a comment begins, or else the end of the text.
    pub end: usize,
    gap: Gap,
    is_labelled: bool,
    last: Last,
    quote_from: Option<usize>,
}

impl Lexer {
    /// `blank` is the user's own symbol for the blank.
    pub fn run(text: &str, blank: Option<&str>) -> Lexer {
        let tokens = Vec::with_capacity((text.len() / 2 + 1).min(128));
        let (mut lexer, mut at) = (Lexer { tokens, ..Lexer::default() }, 0);
        while at < text.len() {
            let rest = &text[at..];
            let touches = lexer.tokens.last().is_some_and(|last| last.start < at && last.end == at);
            let is_whole = |blank: &&str| {
                rest.strip_prefix(blank).is_some_and(|after| after.bytes().take(1).all(is_mark))
            };
            if rest.starts_with(' ') {
                at += 1;
            } else if let Some(blank) = blank.filter(|_| !touches).filter(is_whole) {
                let is_numbered = blank.parse().is_ok_and(|number: i64| number != 0);
                let kind = if is_numbered { Kind::NumberedBlank } else { Kind::Blank };
                at = lexer.push(kind, at..at + blank.len());
            } else if let length @ 1.. = token_length(rest, touches) {
                at = lexer.push(classify(&rest[..length]), at..at + length);
            } else if lexer.is_comment(rest) {
                break;
            } else {
                lexer.mark(text, at);
                at += 1;
            }
        }
        lexer.end_row(at);
        Lexer { end: at, ..lexer }
    }

    fn is_comment(&self, rest: &str) -> bool {
        match rest.as_bytes() {
            // As in "Case #1: ...".
            [b'#', b'0'..=b'9', ..] => self.tokens.last().is_none_or(Token::is_cell),
            [b'#', ..] => true,
            [b'%', ..] => self.tokens.is_empty(),
            bytes => bytes.starts_with(b"//"),
        }
    }

    fn push(&mut self, kind: Kind, Range { start, end }: Range<usize>) -> usize {
        let Lexer { gap, is_labelled, .. } = *self;
        self.tokens.push(Token { kind, gap, is_labelled, start, end });
        (self.gap, self.is_labelled, self.last) = (Gap::Space, false, Last::Token);
        end
    }

    fn mark(&mut self, text: &str, at: usize) {
        let gap = match text.as_bytes()[at] {
            b'-' => Gap::Dash,
            b':' | b'=' => {
                // In "blank: 9" the word is a name, and no cell.
                if let Some(name) = self.tokens.last_mut().filter(|it| it.kind == Kind::Blank) {
                    name.kind = Kind::Word;
                }
                self.is_labelled = true;
                Gap::Label
            }
            b',' => self.delimiter(Gap::Comma, at),
            b'\t' => self.delimiter(Gap::Tab, at),
            b';' => self.delimiter(Gap::Semicolon, at),
            b'|' | b'&' if !text[..at].ends_with('|') => self.delimiter(Gap::Pipe, at),
            b'"' | b'\'' | b'`' => self.quote(),
            b'/' | b'\\' | b'\n' => {
                self.end_row(at);
                self.last = Last::RowStart;
                Gap::Slash
            }
            b'[' | b'(' | b'{' => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
                let last = std::mem::replace(&mut self.last, Last::Open);
                if matches!(last, Last::Close(2..)) { Gap::NextItem } else { Gap::Bracket }
            }
            b']' | b')' | b'}' => {
                if self.last == Last::Open {
                    self.push(Kind::Empty, at..at);
                }
                self.end_row(at);
                self.depth -= 1;
                self.last = Last::Close(if let Last::Close(run) = self.last { run + 1 } else { 1 });
                Gap::Bracket
            }
            _ => Gap::Space,
        };
        self.gap = self.gap.max(gap);
    }

    fn delimiter(&mut self, gap: Gap, at: usize) -> Gap {
        // Pipes frame a row, where the other delimiters only part its cells.
        let opens_row = matches!(self.last, Last::RowStart | Last::Open) && gap != Gap::Pipe;
        if opens_row || self.last == Last::Delimiter(gap) {
            self.push(Kind::Empty, at..at);
        }
        if !matches!(self.last, Last::Close(_)) {
            self.last = Last::Delimiter(gap);
        }
        gap
    }

    fn end_row(&mut self, at: usize) {
        if matches!(self.last, Last::Delimiter(gap) if gap != Gap::Pipe) {
            self.push(Kind::Empty, at..at);
        }
    }

    fn quote(&mut self) -> Gap {
        match self.quote_from.take() {
            None => self.quote_from = Some(self.tokens.len()),
            Some(first) if self.tokens.len() > first + 1 => {
                self.tokens[first].gap = self.tokens[first].gap.max(Gap::Quote);
                return Gap::Quote;
            }
            Some(_) => {}
        }
        Gap::Space
    }
}

fn is_mark(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a | b',' | b';' | b'|' | b':' | b'=' | b'/' | b'%')
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'"' | b'\'' | b'`')
        || matches!(byte, b'-' | b'+' | b'#' | b'&' | b'\\')
}

/// A dash that `touches` the last token is a separator. Any other is a sign, or the blank.
fn token_length(text: &str, touches: bool) -> usize {
    let bytes = text.as_bytes();
    let error = |error: &&&str| bytes[0] == b'#' && text.starts_with(**error);
    if let Some(error) = SPREADSHEET_ERRORS.iter().find(error) {
        return error.len();
    }
    let mut end = if touches { 0 } else { bytes.iter().take_while(|&&byte| byte == b'-').count() };
    while let Some(&byte) = bytes.get(end) {
        let is_inside = match (&bytes[..end], byte) {
            ([b'0'..=b'9', .., b'e' | b'E'], b'+') | ([b'n' | b'N'], b'/') => true,
            ([first, _, ..], b'-') if first.is_ascii_alphabetic() => true,
            ([b'0'..=b'9', ..], b'-' | b'/' | b':') => return date_length(text).unwrap_or(end),
            _ => !is_mark(byte),
        };
        if !is_inside {
            break;
        }
        end += 1;
    }
    end
}

/// A date or a time is one word, so that its numbers are not taken for tiles.
fn date_length(text: &str) -> Option<usize> {
    let stamp = |from: usize| {
        let is_part = |byte: &u8| byte.is_ascii_digit() || b"-/:TZ".contains(byte);
        &text[from..from + text.bytes().skip(from).take(32).take_while(is_part).count()]
    };
    let first = stamp(0);
    let is_time = first.len() == 8 && first.split(':').map(str::len).eq([2; 3]);
    let day = || first.split('T').take(1).flat_map(|day| day.split(['-', '/']));
    let is_year = |part: &str| part.parse().is_ok_and(|year| (1900..2200).contains(&year));
    if !is_time && (day().count() != 3 || !day().any(is_year)) {
        return None;
    }
    let time = text[first.len()..].starts_with(' ').then(|| stamp(first.len() + 1));
    let time = time.filter(|time| time.find(':').is_some_and(|at| at + 2 < time.len()));
    Some(first.len() + time.map_or(0, |time| time.len() + 1))
}

fn classify(text: &str) -> Kind {
    const BLANK_WORDS: [&str; 8] = ["null", "none", "nil", "nan", "na", "blank", "empty", "space"];
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Kind::Number(text.parse().unwrap_or(u32::MAX));
    }
    // Spreadsheets and numpy write whole numbers as 7.0, 7. and 7.000e+00.
    match text.parse::<f64>() {
        Ok(-1.0) => return Kind::NumberedBlank,
        Ok(number) if number >= 0.0 && number.fract() == 0.0 && text.contains(['.', '+']) => {
            return Kind::Number(number as u32);
        }
        _ => {}
    }
    let is_symbol = text.len() <= 5 && text.bytes().all(|byte| b"xX_.*-".contains(&byte));
    if is_symbol || BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Kind::Blank;
    }
    // Markdown's bold and italics.
    let is_wrapped = |&mark: &char| text.starts_with(mark) && text.ends_with(mark);
    let inner = ['*', '_'].into_iter().find(is_wrapped).map(|mark| text.trim_matches(mark));
    inner.and_then(|inner| inner.parse().ok()).map_or(Kind::Word, Kind::Number)
}
