//! A line cut into tokens, each of which remembers what stood before it.
//!
//! No separator has a fixed meaning: a comma parts tiles in one file and columns in the next. So
//! this stage only records the strongest mark in each gap, and later stages compare the gaps.

use std::cell::LazyCell;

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
    /// The last bracket, delimiter or slash since the last token, and how many brackets closed.
    last: Option<u8>,
    closed: usize,
    quote_from: Option<usize>,
}

impl Lexer {
    /// `blank` is the user's own symbol for the blank.
    pub fn run(text: &str, blank: Option<&str>) -> Lexer {
        let tokens = Vec::with_capacity((text.len() / 2 + 1).min(128));
        let mut lexer = Lexer { tokens, last: Some(b'/'), ..Lexer::default() };
        // One lone dash is the blank. Several are separators, as in "1 - 2 - 3".
        let has_dashes = LazyCell::new(|| text.split(' ').filter(|it| *it == "-").count() > 1);
        while let rest = &text[lexer.end..]
            && let Some(&byte) = rest.as_bytes().first()
        {
            let touches =
                lexer.last.is_none() && lexer.tokens.last().is_some_and(|it| it.end == lexer.end);
            let is_whole = |blank: &&str| {
                rest.strip_prefix(blank).is_some_and(|after| after.bytes().take(1).all(is_mark))
            };
            if byte == b' ' || rest.starts_with("- ") && *has_dashes {
                lexer.end += 1;
            } else if let Some(blank) = blank.filter(|_| !touches).filter(is_whole) {
                let is_numbered = blank.parse().is_ok_and(|number: i64| number != 0);
                lexer
                    .push(if is_numbered { Kind::NumberedBlank } else { Kind::Blank }, blank.len());
            } else if let length @ 1.. = token_length(rest, touches) {
                lexer.push(classify(&rest[..length]), length);
            } else if lexer.is_comment(rest) {
                break;
            } else {
                lexer.mark(byte, &text[..lexer.end]);
                lexer.end += 1;
            }
        }
        lexer.separate(b'/');
        lexer
    }

    fn is_comment(&self, rest: &str) -> bool {
        match rest.as_bytes() {
            // As in "Case #1: ...".
            [b'#', b'0'..=b'9', ..] => self.tokens.last().is_none_or(Token::is_cell),
            [b'%', ..] => self.tokens.is_empty(),
            bytes => matches!(bytes, [b'#', ..] | [b'/', b'/', ..]),
        }
    }

    fn push(&mut self, kind: Kind, length: usize) {
        let Lexer { gap, is_labelled, end: start, .. } = *self;
        self.end += length;
        self.tokens.push(Token { kind, gap, is_labelled, start, end: self.end });
        (self.gap, self.is_labelled, self.last, self.closed) = Default::default();
    }

    fn mark(&mut self, mark: u8, before: &str) {
        let (gap, separator) = match mark {
            b'-' => (Gap::Dash, None),
            b':' | b'=' => (self.label(before), None),
            b'"' | b'\'' | b'`' => (self.quote(), None),
            b',' => (Gap::Comma, Some(mark)),
            b'\t' => (Gap::Tab, Some(mark)),
            b';' => (Gap::Semicolon, Some(mark)),
            b'|' | b'&' if !before.ends_with('|') => (Gap::Pipe, Some(b'|')),
            b'/' | b'\\' | b'\n' => (Gap::Slash, Some(b'/')),
            b'[' | b'(' | b'{' if self.closed > 1 => (Gap::NextItem, Some(b'[')),
            b'[' | b'(' | b'{' => (Gap::Bracket, Some(b'[')),
            b']' | b')' | b'}' => (Gap::Bracket, Some(b']')),
            _ => (Gap::Space, None),
        };
        separator.into_iter().for_each(|separator| self.separate(separator));
        self.gap = self.gap.max(gap);
    }

    /// Adds the empty cell, if any, that `mark` and the last one enclose. Pipes frame a row, where
    /// the other delimiters only part its cells.
    fn separate(&mut self, mark: u8) {
        match (self.last, mark) {
            (Some(b']'), b',' | b';' | b'\t' | b'|') => return,
            (Some(b'/' | b'['), b',' | b';' | b'\t')
            | (Some(b',' | b';' | b'\t'), b'/' | b']')
            | (Some(b'['), b']') => self.push(Kind::Empty, 0),
            (Some(last @ (b',' | b';' | b'\t' | b'|')), _) if last == mark => {
                self.push(Kind::Empty, 0)
            }
            _ => {}
        }
        self.last = Some(mark);
        self.closed += usize::from(mark == b']');
        self.depth += isize::from(mark == b'[') - isize::from(mark == b']');
        self.deepest = self.deepest.max(self.depth);
    }

    fn label(&mut self, before: &str) -> Gap {
        // In "blank: 9" the word is a name, and no cell.
        let is_name = before.trim_end_matches(['"', '\'', ' ']).ends_with(char::is_alphabetic);
        if let Some(name) = self.tokens.last_mut().filter(|it| is_name && it.kind == Kind::Blank) {
            name.kind = Kind::Word;
        }
        self.is_labelled = true;
        Gap::Label
    }

    fn quote(&mut self) -> Gap {
        let Some(first) = self.quote_from.take() else {
            self.quote_from = Some(self.tokens.len());
            return Gap::Space;
        };
        let [first, _, ..] = &mut self.tokens[first..] else { return Gap::Space };
        first.gap = first.gap.max(Gap::Quote);
        Gap::Quote
    }
}

fn is_mark(byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() && b" ,\t\n\x0b\x0c\r\x1a;|:=/%[](){}\"'`-+#&\\".contains(&byte)
}

/// A dash that `touches` the last token is a separator. Any other is a sign, or the blank.
fn token_length(text: &str, touches: bool) -> usize {
    let signs = if touches { 0 } else { text.bytes().take_while(|&byte| byte == b'-').count() };
    let end = text.bytes().skip(signs).position(is_mark).map_or(text.len(), |end| signs + end);
    let (word, rest) = text.as_bytes().split_at(end);
    // Some words hold marks. A date's numbers must not pass for tiles, nor `#N/A` for a comment.
    let longer = match (word, rest) {
        ([], [b'#', ..]) => regex!(r"^(#(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!))"),
        ([b'0'..=b'9', .., b'e' | b'E'], [b'+', ..]) => regex!(r"^([\d.]+[eE]\+\d+)"),
        ([b'a'..=b'z' | b'A'..=b'Z', ..], [b'-' | b'/', ..])
            if classify(&text[..end]) == Kind::Word =>
        {
            regex!(r"^([nN]/\w+|\w[\w.]+-[\w.-]*)")
        }
        ([b'0'..=b'9', ..], [b'-' | b'/' | b':', ..]) if may_be_date(text) => regex!(
            r"(?x)^( (?: (?:19|2[01])\d\d [-/]\d+[-/]\d+ | \d+[-/]\d+[-/] (?:19|2[01])\d\d )
                     (?: [T\x20] \d+:\d\d[\d:Z]* )?
                   | \d\d:\d\d:\d\d ) (?: [^-/:\d] | $ )"
        ),
        _ => return end,
    };
    longer.captures(text).map_or(end, |found| found[1].len())
}

/// Spares a list with dashes the search for dates.
fn may_be_date(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(10)];
    start.get(2) == Some(&b':') || start.windows(4).any(|year| year.iter().all(u8::is_ascii_digit))
}

fn classify(text: &str) -> Kind {
    const BLANK_WORDS: [&str; 8] = ["null", "none", "nil", "nan", "na", "blank", "empty", "space"];
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Kind::Number(text.parse().unwrap_or(u32::MAX));
    }
    let is_symbol = text.len() <= 5 && text.bytes().all(|byte| b"xX_.*-".contains(&byte));
    // Markdown's bold and italics.
    let is_wrapped = text.starts_with(['*', '_']) && text.ends_with(['*', '_']);
    match if is_wrapped { text.trim_matches(['*', '_']) } else { text }.parse::<f64>() {
        _ if is_symbol || BLANK_WORDS.iter().any(|it| it.eq_ignore_ascii_case(text)) => Kind::Blank,
        Ok(-1.0) => Kind::NumberedBlank,
        // Spreadsheets and numpy write whole numbers as 7.0, 7. and 7.000e+00.
        Ok(number @ 0.0..) if number.fract() == 0.0 && text.contains(['.', '+', '*', '_']) => {
            Kind::Number(number as u32)
        }
        _ => Kind::Word,
    }
}
