//! Text cut into cells and words, each with the separator before it.

use itertools::Itertools;

/// What stands between two tokens, the weakest first. The strongest in a board parts its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Comma,
    Bar,
    Quote,
    Slash,
    /// So many closing brackets.
    Brackets(u8),
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(u32),
    /// One letter, which may be a digit above 9.
    Letter(u32),
    Blank,
    /// A cell with nothing in it: the blank, or only padding.
    Empty,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Its offset in the whole text, and how many lines of that come before it.
    pub start: usize,
    pub line: usize,
    pub kind: Kind,
    pub gap: Gap,
}

/// More than any board may have, so a text that is cut short here is refused.
const MOST_TOKENS: usize = 40_000;
const BLANKS: [&str; 11] = ["x", "_", "__", ".", "*", "-", "-1", "null", "none", "nan", "na"];
/// Calls and types of source code that leave a list as it is.
const WRAPPERS: &str = "new array asarray list tuple str vec! tensor int uint float matrix \
                        board grid state puzzle node dtype=int dtype=uint";

impl Kind {
    /// `blank` is the user's own symbol for it.
    pub fn of(text: &str, blank: Option<&str>) -> Kind {
        let is_whole = |number: &f64| number.fract() == 0.0 && text.contains(['.', '+']);
        let first = text.chars().next().unwrap_or(' ');
        if Some(text) == blank {
            Kind::Blank
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            Kind::Number(text.parse().unwrap_or(u32::MAX))
        } else if BLANKS.iter().any(|symbol| symbol.eq_ignore_ascii_case(text)) {
            Kind::Blank
        } else if first.is_ascii_digit() {
            text.parse().ok().filter(is_whole).map_or(Kind::Word, |it| Kind::Number(it as u32))
        } else {
            first.to_digit(36).filter(|_| text.len() == 1).map_or(Kind::Word, Kind::Letter)
        }
    }

    pub fn tile(self) -> Option<usize> {
        if let Kind::Number(tile) | Kind::Letter(tile) = self { Some(tile as usize) } else { None }
    }
}

impl Gap {
    /// What `mark` separates, unless it is part of a word.
    fn of(mark: char) -> Option<Gap> {
        Some(match mark {
            ',' | '\t' | '&' => Gap::Comma,
            ';' | '|' | '│' | '┃' | '║' => Gap::Bar,
            '"' | '\'' => Gap::Quote,
            '/' | '\\' => Gap::Slash,
            ')' | ']' | '}' => Gap::Brackets(1),
            '(' | '[' | '{' | '`' | '\u{feff}' => Gap::Space,
            _ => return mark.is_whitespace().then_some(Gap::Space),
        })
    }
}

/// How many more brackets `text` opens than it closes.
pub(super) fn open_brackets(text: &str) -> isize {
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count() as isize;
    count(b"([{") - count(b")]}")
}

pub(super) fn tokens<'a>(text: &'a str, blank: Option<&str>) -> Vec<Token<'a>> {
    let mut found = Vec::with_capacity(32);
    let (mut start, mut line, mut gap, mut depth) = (0, 0, Gap::Line, 0_usize);
    // The last mark, which is a line end at first and a digit after any cell.
    let mut last = '\n';
    while let Some(mark) = text[start..].chars().next().or((last != '\n').then_some('\n'))
        && found.len() < MOST_TOKENS
    {
        let Some(own) = Gap::of(mark) else {
            let rest = &text[start..];
            let word = rest.split(|mark| Gap::of(mark).is_some()).next().unwrap_or(rest);
            if !is_wrapper(word, &rest[word.len()..]) {
                push(&mut found, Token { text: word, start, line, kind: Kind::Word, gap }, blank);
                (gap, last) = (Gap::Space, '0');
            }
            start += word.len();
            continue;
        };
        let is_empty_cell = match (last, mark) {
            ('\n', ',' | ';' | '\t') | (',' | ';' | '\t', '\n') => depth == 0,
            ('[', ']') => text[..start].ends_with(' '),
            ('"', '"') | ('\'', '\'') => depth > 0 || gap < Gap::Line,
            _ => last == mark && matches!(own, Gap::Comma | Gap::Bar),
        };
        let is_empty_cell = is_empty_cell && (depth > 0 || !matches!(gap, Gap::Brackets(_)));
        if is_empty_cell {
            found.push(Token { text: "", start, line, kind: Kind::Empty, gap });
        }
        gap = match (if is_empty_cell { Gap::Space } else { gap }, own) {
            _ if mark == '\n' && depth == 0 => Gap::Line,
            (Gap::Brackets(count), Gap::Brackets(_)) => Gap::Brackets(count.saturating_add(1)),
            (gap, own) => gap.max(own),
        };
        depth = depth.saturating_add_signed(open_brackets(mark.encode_utf8(&mut [0; 4])));
        last = if mark.is_whitespace() && !matches!(mark, '\t' | '\n') { last } else { mark };
        (start, line) = (text.len().min(start + mark.len_utf8()), line + usize::from(mark == '\n'));
    }
    found
}

fn is_wrapper(word: &str, after: &str) -> bool {
    let is_call = after.starts_with(['(', '[', '{']) || word == "new" || word.starts_with("dtype");
    let name = || word.trim_end_matches(char::is_numeric).replace("np.", "").to_lowercase();
    is_call && WRAPPERS.split(' ').contains(&&*name())
}

/// Adds a word, or the cells of one such as `7-2-4`. A date is a word.
fn push<'a>(found: &mut Vec<Token<'a>>, word: Token<'a>, blank: Option<&str>) {
    let bold = word.text.strip_prefix("**").and_then(|text| text.strip_suffix("**"));
    let text = bold.unwrap_or(word.text);
    let (kind, parts) = (Kind::of(text, blank), text.split('-'));
    let is_list = kind == Kind::Word
        && !matches!(parts.clone().map(str::len).collect_vec()[..], [_, _] | [4, _, _] | [_, _, 4])
        && parts.clone().all(|part| !part.is_empty() && Kind::of(part, blank) != Kind::Word);
    if !is_list {
        return found.push(Token { text, kind, ..word });
    }
    let (mut start, mut gap) = (word.start, word.gap);
    for text in parts {
        found.push(Token { text, start, kind: Kind::of(text, blank), gap, ..word });
        (start, gap) = (start + text.len() + 1, Gap::Space);
    }
}

/// Each character as a cell, and each token as a row.
pub(super) fn unpacked<'a>(tokens: &[Token<'a>], blank: Option<&str>) -> Vec<Token<'a>> {
    let cells_of = |token: Token<'a>| {
        token.text.char_indices().map(move |(at, symbol)| {
            let text = &token.text[at..at + symbol.len_utf8()];
            let gap = if at == 0 { Gap::Line } else { Gap::Space };
            Token { text, kind: Kind::of(text, blank), gap, ..token }
        })
    };
    tokens.iter().copied().flat_map(cells_of).collect()
}
