//! A line, a part of one, or several that are read as one, with its tokens.

use std::sync::Arc;

use itertools::Itertools;

use super::packed;
use super::record::ReadOptions;
use super::token::{Kind, Lexer, Token, count_cells};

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
    pub options: Arc<ReadOptions>,
}

impl Line {
    pub fn new(number: usize, text: String, options: Arc<ReadOptions>) -> Line {
        let (text, written) =
            if text.is_ascii() { (text, None) } else { (plain(&text), Some(text)) };
        let Lexer { mut tokens, depth, deepest, end: comment_from, .. } =
            Lexer::run(&text, options.blank.as_deref());
        packed::unpack_line(&text, &mut tokens, &options);
        let has_empties = tokens.iter().any(|token| token.kind == Kind::Empty);
        let (tokens, padded) =
            if has_empties { (without_empties(&tokens), tokens) } else { (tokens, Vec::new()) };
        Line { number, text, written, tokens, padded, depth, deepest, comment_from, options }
    }

    /// Other text in the place of this.
    pub fn with(&self, text: impl Into<String>) -> Line {
        Line::new(self.number, text.into(), self.options.clone())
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

    /// Whether a bracket opens just before `token`, unlike the one in `7) 1 2 3 …`.
    pub fn opens_list(&self, token: &Token) -> bool {
        self.text[..token.start].trim_end_matches([' ', '"', '\'']).ends_with(['[', '(', '{'])
    }

    /// The text from the first token to the last.
    pub fn all_words(&self) -> &str {
        self.words(&self.tokens)
    }

    pub fn cell_count(&self) -> usize {
        count_cells(&self.tokens)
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
        let first = self.text.trim_start_matches([' ', '\t', '[', ',']);
        first.starts_with('{') && self.tokens.first().is_none_or(|name| !name.is_cell())
            || first.starts_with("- ") && regex!(r#"^- +["']?[^\d\s:][^:,\[]*:"#).is_match(first)
    }
}

/// The token after an empty cell keeps the strongest of the gaps around that.
fn without_empties(tokens: &[Token]) -> Vec<Token> {
    let merge = |one: Token, next: Token| {
        let (gap, is_labelled) = (one.gap.max(next.gap), one.is_labelled || next.is_labelled);
        if one.kind == Kind::Empty {
            Ok(Token { gap, is_labelled, ..next })
        } else {
            Err((one, next))
        }
    };
    tokens.iter().copied().coalesce(merge).filter(|token| token.kind != Kind::Empty).collect()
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
