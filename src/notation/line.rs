//! A line's text with its tokens, and the questions that the later stages ask of it.

use std::ops::Range;

use super::options::ReadOptions;
use super::packed;
use super::token::{Brackets, Gap, TextToken, TokenKind, tokenize};

/// Above the longest side, so that a grid that is too large is still one error.
pub(super) const MAX_ROW: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct InputLine {
    pub number: usize,
    pub text: String,
    /// Without empty cells. A line with no tokens is a gap between boards.
    pub tokens: Vec<TextToken>,
    /// The tokens with the empty cells among them, if there are any.
    pub padded: Vec<TextToken>,
    pub brackets: Brackets,
}

impl InputLine {
    pub fn new(number: usize, text: String, options: &ReadOptions) -> InputLine {
        let (mut tokens, brackets) = tokenize(&text, options.blank.as_deref());
        // One lone dash is the blank. Several are separators, as in "1 - 2 - 3".
        let is_dash =
            |token: &TextToken| token.kind == TokenKind::Blank && &text[token.span()] == "-";
        if tokens.iter().filter(|token| is_dash(token)).count() > 1 {
            tokens = without(&tokens, is_dash);
        }
        packed::unpack_line(&text, &mut tokens, options);
        let mut line = InputLine { number, text, brackets, ..InputLine::default() };
        line.set_tokens(tokens);
        line
    }

    pub fn set_tokens(&mut self, tokens: Vec<TextToken>) {
        let is_empty = |token: &TextToken| token.kind == TokenKind::Empty;
        (self.tokens, self.padded) = match tokens.iter().any(is_empty) {
            true => (without(&tokens, is_empty), tokens),
            false => (tokens, Vec::new()),
        };
    }

    pub fn all_tokens(&self) -> &[TextToken] {
        if self.padded.is_empty() { &self.tokens } else { &self.padded }
    }

    pub fn text_of(&self, token: &TextToken) -> &str {
        &self.text[token.span()]
    }

    pub fn is_gap(&self) -> bool {
        self.tokens.is_empty()
    }

    /// A comment, a bracket alone, or the frame of a drawn grid: it neither ends nor adds a row.
    pub fn is_decoration(&self) -> bool {
        match &self.tokens[..] {
            [] => self.text.contains(|mark: char| !mark.is_whitespace() && !",;\"".contains(mark)),
            [only] if only.span().len() == 1 && only.is_cell() => false,
            _ if self.text.starts_with('%') => true,
            tokens => tokens.iter().all(|token| {
                token.number().is_none() && !self.text_of(token).contains(char::is_alphanumeric)
            }),
        }
    }

    /// The tokens that would be a row of a grid: those after any label such as `board = [[`.
    pub fn row(&self) -> Option<&[TextToken]> {
        let tokens = &self.tokens[..];
        let after_label = |&index: &usize| match tokens[index].gap {
            Gap::Label => true,
            gap => gap == Gap::Bracket && !tokens[index - 1].is_cell(),
        };
        let starts_row = |index: &usize| tokens[*index].is_cell() && after_label(index);
        let row = &tokens[(1..tokens.len()).rfind(starts_row).unwrap_or(0)..];
        let is_note = |token: &TextToken| !token.is_cell() && token.gap == Gap::Bracket;
        let row = &row[..row.iter().skip(1).position(is_note).map_or(row.len(), |at| at + 1)];
        let gaps = || row.iter().skip(1).map(|token| token.gap);
        let is_one_row =
            gaps().all(|gap| gap < Gap::Quote) || gaps().all(|gap| gap == Gap::Bracket);
        (is_one_row && (1..=MAX_ROW).contains(&row.len())).then_some(row)
    }

    /// One line for each run of [`InputLine::all_tokens`] between the indices in `cuts`.
    pub fn split(&self, cuts: &[usize]) -> Vec<InputLine> {
        let starts = [0].into_iter().chain(cuts.iter().copied());
        let ends = cuts.iter().copied().chain([self.all_tokens().len()]);
        starts.zip(ends).map(|(start, end)| self.part(start..end)).collect()
    }

    fn part(&self, range: Range<usize>) -> InputLine {
        let tokens = &self.all_tokens()[range];
        let from = tokens.first().map_or(0, |first| first.start);
        let to = tokens.last().map_or(0, |last| last.end);
        let text = self.text[from as usize..to as usize].to_owned();
        let shift = |token: &TextToken| TextToken {
            start: token.start - from,
            end: token.end - from,
            ..*token
        };
        let brackets = Brackets { deepest: self.brackets.deepest, ..Brackets::default() };
        let mut part = InputLine { number: self.number, text, brackets, ..InputLine::default() };
        part.set_tokens(tokens.iter().map(shift).collect());
        part
    }

    /// Adds the tokens of `next`, the first of them after `gap`.
    pub fn append(&mut self, next: &InputLine, gap: Gap) {
        self.text.push(' ');
        let offset = self.text.len() as u32;
        self.text.push_str(&next.text);
        self.padded.clear();
        for (index, token) in next.tokens.iter().enumerate() {
            let gap = if index == 0 { gap } else { token.gap };
            let (start, end) = (token.start + offset, token.end + offset);
            self.tokens.push(TextToken { kind: token.kind, gap, start, end });
        }
    }
}

/// Drops tokens but keeps the strongest of the gaps around them.
fn without(tokens: &[TextToken], is_dropped: impl Fn(&TextToken) -> bool) -> Vec<TextToken> {
    let mut gap = Gap::Space;
    let keep = |token: &TextToken| {
        gap = gap.max(token.gap);
        (!is_dropped(token))
            .then(|| TextToken { gap: std::mem::replace(&mut gap, Gap::Space), ..*token })
    };
    tokens.iter().filter_map(keep).collect()
}
