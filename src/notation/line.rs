//! A line's text with its tokens.

use super::packed;
use super::record::ReadOptions;
use super::token::{Gap, Kind, Lexer, Token};

pub(super) const MAX_NESTING: isize = 64;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    /// With typographic marks made plain.
    pub text: String,
    /// The text as written, where that differs.
    written: Option<String>,
    /// Without the empty cells.
    pub tokens: Vec<Token>,
    /// With the empty cells, if there are any.
    pub padded: Vec<Token>,
    /// The brackets opened less those closed.
    pub depth: isize,
    pub deepest: isize,
    comment_from: usize,
}

impl Line {
    pub fn new(number: usize, text: String, options: &ReadOptions) -> Line {
        let (text, written) =
            if text.is_ascii() { (text, None) } else { (plain(&text), Some(text)) };
        let Lexer { mut tokens, depth, deepest, end: comment_from, .. } =
            Lexer::run(&text, options.blank.as_deref());
        // One lone dash is the blank. Several are separators, as in "1 - 2 - 3".
        let is_dash =
            |token: &Token| token.kind == Kind::Blank && &text[token.start..token.end] == "-";
        if tokens.iter().filter(|token| is_dash(token)).count() > 1 {
            tokens = without(&tokens, |index| is_dash(&tokens[index]));
        }
        packed::unpack_line(&text, &mut tokens, options);
        let (tokens, padded) = match tokens.iter().any(|token| token.kind == Kind::Empty) {
            true => (without(&tokens, |index| tokens[index].kind == Kind::Empty), tokens),
            false => (tokens, Vec::new()),
        };
        Line { number, text, written, tokens, padded, depth, deepest, comment_from }
    }

    pub fn written(&self) -> &str {
        self.written.as_ref().unwrap_or(&self.text)
    }

    /// The text before any comment.
    pub fn content(&self) -> &str {
        self.text[..self.comment_from].trim()
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    pub fn comment(&self) -> &str {
        self.text[self.comment_from..].trim_start_matches(['#', '/', '%']).trim()
    }

    pub fn word(&self, token: &Token) -> &str {
        &self.text[token.start..token.end]
    }

    /// The text from the first of `tokens` to the last.
    pub fn words(&self, tokens: &[Token]) -> &str {
        tokens.first().zip(tokens.last()).map_or("", |(from, to)| &self.text[from.start..to.end])
    }

    /// `tokens` with the empty cells among and beside them, if the line has any.
    pub fn with_empties(&self, tokens: &[Token]) -> &[Token] {
        let Some((first, last)) = tokens.first().zip(tokens.last()) else { return &[] };
        let is_written = |token: &Token| token.kind != Kind::Empty;
        let from = self.padded.partition_point(|token| token.start < first.start);
        let to = self.padded.partition_point(|token| token.start <= last.start);
        let from = self.padded[..from].iter().rposition(is_written).map_or(0, |index| index + 1);
        &self.padded[from..to + self.padded[to..].iter().take_while(|it| !is_written(it)).count()]
    }

    /// Whether it announces what is below, even where a spreadsheet has padded it.
    pub fn ends_in_colon(&self) -> bool {
        self.content().trim_end_matches([',', ';', '"', '*', '\t', ' ']).ends_with([':', '='])
    }

    /// An empty line, or an empty row of a spreadsheet.
    pub fn is_gap(&self) -> bool {
        self.text.chars().all(|mark| mark.is_whitespace() || ",;\"".contains(mark))
    }

    /// A comment, a bracket alone, or the frame of a drawn grid: it neither ends nor adds a row.
    pub fn is_decoration(&self) -> bool {
        let is_mark = |token: &Token| {
            !self.word(token).contains(|it: char| it.is_alphanumeric() || it == '>')
        };
        let is_lone_cell =
            matches!(self.tokens[..], [it] if it.is_cell() && it.end == it.start + 1);
        self.tokens.iter().all(is_mark) && !is_lone_cell && !self.is_gap()
    }

    /// Whether it begins a record with named values: an object, or an item of a YAML list.
    pub fn opens_record(&self) -> bool {
        let start = self.text.trim_start_matches([' ', '\t', '[', ',']);
        let has_name = |at: usize| self.tokens.get(at).is_none_or(|name| !name.is_cell());
        let has_value =
            || self.tokens.get(2).map_or_else(|| self.ends_in_colon(), |it| it.is_labelled);
        start.starts_with('{') && has_name(0)
            || start.starts_with("- ") && has_name(1) && has_value()
    }
}

/// Drops tokens by their index, but keeps the strongest of the gaps around them.
pub(super) fn without(tokens: &[Token], is_dropped: impl Fn(usize) -> bool) -> Vec<Token> {
    let mut before = (Gap::Space, false);
    let keep = |(index, token): (usize, &Token)| {
        // A colon between two dropped tokens was theirs.
        let is_inner = index > 0 && is_dropped(index - 1) && is_dropped(index);
        before = (before.0.max(token.gap), before.1 || token.is_labelled && !is_inner);
        let (gap, is_labelled) = (!is_dropped(index)).then(|| std::mem::take(&mut before))?;
        Some(Token { gap, is_labelled, ..*token })
    };
    tokens.iter().enumerate().filter_map(keep).collect()
}

pub(super) fn plain(text: &str) -> String {
    let mut in_word = false;
    let plain = |mark: char| {
        in_word = mark.is_alphabetic() || in_word && mark == char::REPLACEMENT_CHARACTER;
        match mark {
            '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
            '\u{2500}'..='\u{257f}' => '+',
            '\u{2010}'..='\u{2015}' | '−' => '-',
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '×' => 'x',
            '→' | '⇒' => '>',
            '·' | '•' | '□' | '■' | '█' => '_',
            '、' => ',',
            // The full-width forms of ASCII.
            '\u{ff01}'..='\u{ff5e}' => char::from((mark as u32 - 0xfee0) as u8),
            '\u{feff}' | '\u{200b}' | char::REPLACEMENT_CHARACTER if !in_word => ' ',
            _ if !mark.is_ascii() && mark.is_whitespace() => ' ',
            _ => mark,
        }
    };
    text.chars().map(plain).collect()
}
