//! A line cut into tokens, each of which remembers what stood before it.
//!
//! No separator has a fixed meaning: a comma parts tiles in one file and columns in the next. So
//! this stage only records the strongest mark in each gap, and later stages compare the gaps.

use std::ops::Range;

/// Cells that look like comments. Skipping one would silently drop its row.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// What a token can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Dash,
    Comma,
    Tab,
    Semicolon,
    Pipe,
    /// `:` or `=`.
    Label,
    /// The edge of several tokens in quotes.
    Quote,
    Bracket,
    Slash,
    /// `]], [[` or `}, {`: the next item in a list of boards.
    NextItem,
}

impl Gap {
    pub const COUNT: usize = Gap::NextItem as usize + 1;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TextToken {
    pub kind: TokenKind,
    pub gap: Gap,
    pub start: u32,
    pub end: u32,
}

impl TextToken {
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_cell(&self) -> bool {
        self.kind != TokenKind::Word
    }

    pub fn is_blank(&self) -> bool {
        matches!(
            self.kind,
            TokenKind::Number(0) | TokenKind::Blank | TokenKind::NumberedBlank | TokenKind::Empty
        )
    }

    pub fn number(&self) -> Option<u32> {
        match self.kind {
            TokenKind::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The number on a cell, with 0 for any blank.
    pub fn value(&self) -> Option<u32> {
        if self.is_blank() { Some(0) } else { self.number() }
    }
}

/// How a line opens and closes brackets.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Brackets {
    pub opened: usize,
    pub closed: usize,
    pub deepest: usize,
    /// The index of the first token in a bracket that is the line's last and stays open.
    pub unclosed_from: Option<usize>,
    /// How many close after the last token.
    pub trailing: usize,
}

/// What came last, which decides whether a delimiter leaves an empty cell behind it.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    LineStart,
    Open,
    Delimiter(Gap),
    TextToken,
    Close,
}

struct Lexer<'a> {
    text: &'a str,
    tokens: Vec<TextToken>,
    brackets: Brackets,
    gap: Gap,
    last: Last,
    quote_from: Option<usize>,
}

/// Cuts `text` up to any comment. `blank` is the user's own symbol for the blank.
pub(super) fn tokenize(text: &str, blank: Option<&str>) -> (Vec<TextToken>, Brackets) {
    let mut lexer = Lexer {
        text,
        tokens: Vec::with_capacity((text.len() / 2 + 1).min(128)),
        brackets: Brackets::default(),
        gap: Gap::Space,
        last: Last::LineStart,
        quote_from: None,
    };
    let mut at = 0;
    while at < text.len() {
        if text.as_bytes()[at] == b' ' {
            at += 1;
        } else if let Some(end) = blank.and_then(|blank| lexer.symbol_end(at, blank)) {
            let numbered = text[at..end].parse().is_ok_and(|number: i64| number != 0);
            lexer.push(if numbered { TokenKind::NumberedBlank } else { TokenKind::Blank }, at..end);
            at = end;
        } else if let Some(end) = lexer.token_end(at) {
            lexer.push(classify(&text[at..end]), at..end);
            at = end;
        } else if lexer.starts_comment(at) {
            break;
        } else {
            lexer.mark(at);
            at += 1;
        }
    }
    lexer.end_row(at);
    (lexer.tokens, lexer.brackets)
}

fn is_mark(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c | 0x1a | b',' | b';' | b'|' | b':' | b'=' | b'/')
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'"' | b'\'' | b'`')
        || matches!(byte, b'-' | b'+' | b'#' | b'&' | b'\\')
}

impl Lexer<'_> {
    fn symbol_end(&self, at: usize, symbol: &str) -> Option<usize> {
        let end = at + symbol.len();
        let whole = self.text.as_bytes().get(end).is_none_or(|&next| is_mark(next));
        (whole && !self.follows_token(at) && self.text[at..].starts_with(symbol)).then_some(end)
    }

    fn follows_token(&self, at: usize) -> bool {
        self.last == Last::TextToken && self.tokens.last().is_some_and(|last| last.span().end == at)
    }

    fn token_end(&self, start: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut end = start;
        if bytes[start] == b'-' && !self.follows_token(start) {
            // A sign, or dashes that stand for the blank.
            end += bytes[start..].iter().take_while(|&&byte| byte == b'-').count();
        }
        while let Some(&byte) = bytes.get(end) {
            let in_exponent = || matches!(bytes[start..end], [b'0'..=b'9', .., b'e' | b'E']);
            let in_name = || end > start + 1 && bytes[start].is_ascii_alphabetic();
            if is_mark(byte) && !(byte == b'+' && in_exponent() || byte == b'-' && in_name()) {
                break;
            }
            end += 1;
        }
        (end > start).then_some(end)
    }

    fn starts_comment(&self, at: usize) -> bool {
        let after_word = || self.tokens.last().is_some_and(|last| !last.is_cell());
        match self.text.as_bytes()[at..] {
            // As in "Case #1: ...".
            [b'#', b'0'..=b'9', ..] => !after_word(),
            [b'#', ..] => {
                !SPREADSHEET_ERRORS.iter().any(|error| self.text[at..].starts_with(error))
            }
            [b'/', b'/', ..] => true,
            _ => false,
        }
    }

    fn push(&mut self, kind: TokenKind, span: Range<usize>) {
        let (start, end) = (span.start as u32, span.end as u32);
        self.tokens.push(TextToken { kind, gap: self.gap, start, end });
        self.gap = Gap::Space;
        self.last = Last::TextToken;
        self.brackets.trailing = 0;
    }

    fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn mark(&mut self, at: usize) {
        match self.text.as_bytes()[at] {
            b'-' => self.widen(Gap::Dash),
            b':' | b'=' => self.widen(Gap::Label),
            b',' => self.delimiter(Gap::Comma, at),
            b'\t' => self.delimiter(Gap::Tab, at),
            b';' => self.delimiter(Gap::Semicolon, at),
            b'|' | b'&' => self.delimiter(Gap::Pipe, at),
            b'"' | b'\'' | b'`' => self.quote(),
            b'/' | b'\\' => {
                self.end_row(at);
                self.widen(Gap::Slash);
                self.last = Last::Open;
            }
            b'[' | b'(' | b'{' => self.open(at),
            b']' | b')' | b'}' => self.close(at),
            _ => {}
        }
    }

    fn delimiter(&mut self, gap: Gap, at: usize) {
        // Pipes frame a row, where the other delimiters only part its cells.
        let leaves_empty = match self.last {
            Last::LineStart | Last::Open => gap != Gap::Pipe,
            Last::Delimiter(Gap::Pipe) => gap == Gap::Pipe && !self.text[..at].ends_with('|'),
            Last::Delimiter(last) => last == gap,
            Last::TextToken | Last::Close => false,
        };
        if leaves_empty {
            self.push(TokenKind::Empty, at..at);
        }
        self.widen(gap);
        if self.last != Last::Close {
            self.last = Last::Delimiter(gap);
        }
    }

    fn end_row(&mut self, at: usize) {
        if matches!(self.last, Last::Delimiter(gap) if gap != Gap::Pipe) {
            self.push(TokenKind::Empty, at..at);
        }
    }

    fn quote(&mut self) {
        match self.quote_from.take() {
            None => self.quote_from = Some(self.tokens.len()),
            Some(first) if self.tokens.len() > first + 1 => {
                self.tokens[first].gap = self.tokens[first].gap.max(Gap::Quote);
                self.widen(Gap::Quote);
            }
            Some(_) => {}
        }
    }

    fn open(&mut self, at: usize) {
        let brackets = &mut self.brackets;
        let is_object = |rest: &str| rest.trim_start().starts_with(['"', '\'']);
        let after_object =
            self.last == Last::Close && self.text[at..].strip_prefix('{').is_some_and(is_object);
        let next_item = brackets.trailing > 1 || after_object;
        brackets.opened += 1;
        brackets.deepest = brackets.deepest.max(brackets.opened.saturating_sub(brackets.closed));
        brackets.unclosed_from = Some(self.tokens.len());
        self.widen(if next_item { Gap::NextItem } else { Gap::Bracket });
        self.last = Last::Open;
    }

    fn close(&mut self, at: usize) {
        if self.last == Last::Open {
            self.push(TokenKind::Empty, at..at);
        }
        self.end_row(at);
        self.brackets.closed += 1;
        self.brackets.trailing += 1;
        self.brackets.unclosed_from = None;
        self.widen(Gap::Bracket);
        self.last = Last::Close;
    }
}

pub(super) fn classify(text: &str) -> TokenKind {
    const BLANK_WORDS: [&str; 8] = ["null", "none", "nil", "nan", "na", "blank", "empty", "space"];
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let add =
            |sum: u32, digit: u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        return TokenKind::Number(text.bytes().fold(0, add));
    }
    // Spreadsheets and numpy write whole numbers as 7.0, 7. and 7.000e+00.
    match text.parse::<f64>() {
        Ok(-1.0) => return TokenKind::NumberedBlank,
        Ok(number) if number >= 0.0 && number.fract() == 0.0 && text.contains(['.', '+']) => {
            return TokenKind::Number(number as u32);
        }
        _ => {}
    }
    let is_symbol = text.len() <= 4 && text.bytes().all(|byte| b"xX_.*-".contains(&byte));
    if is_symbol || BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        TokenKind::Blank
    } else {
        TokenKind::Word
    }
}
