//! Boards with one character for each cell: `812043765`, `573421c69ab8def0`, `123/456/78_`.
//!
//! What tells them from plain numbers is that hardly any character repeats. They are unpacked into
//! ordinary tokens, so nothing later needs to know of them.

use super::options::ReadOptions;
use super::token::{Gap, TextToken, TokenKind};
use crate::board::Shape;

/// No count of boards has this many digits.
const SURELY_PACKED: usize = 8;

/// The digits and the alphabet.
const MAX_PACKED: usize = 36;

pub(super) fn unpack_line(text: &str, tokens: &mut Vec<TextToken>, options: &ReadOptions) {
    read_hex_letters(text, tokens);
    if tokens.iter().filter(|token| token.number().is_some()).count() >= SURELY_PACKED {
        return;
    }
    let area = options.size.map(|size| size.area());
    // A dash for the blank has cut the board in two.
    if let [left, right] = tokens[..] {
        let whole = TextToken { end: right.end, ..left };
        if right.gap == Gap::Dash && fills_board(&text[whole.span()], area) {
            *tokens = vec![whole];
        }
    }
    let is_alone = tokens.len() == 1;
    let is_board = |token: &TextToken| {
        let word = &text[token.span()];
        fills_board(word, area) || is_alone && is_meant_as_board(word)
    };
    if are_rows(text, tokens) {
        let row =
            |token: &TextToken| unpack(text, TextToken { gap: Gap::Slash, ..*token }, options);
        *tokens = tokens.iter().flat_map(row).collect();
    } else if tokens.iter().any(is_board) {
        let mut unpacked: Vec<TextToken> = Vec::new();
        let mut boards = 0;
        for token in tokens.iter() {
            // After the first board, a near miss is more likely a count of nodes.
            if is_board(token) && (boards == 0 || is_permutation(&text[token.span()])) {
                unpacked.extend(unpack(text, TextToken { gap: Gap::Quote, ..*token }, options));
                boards += 1;
            } else {
                unpacked.push(TextToken { gap: token.gap.max(Gap::Tab), ..*token });
            }
        }
        *tokens = unpacked;
    }
}

/// A token for each character.
pub(super) fn unpack(text: &str, token: TextToken, options: &ReadOptions) -> Vec<TextToken> {
    let word = &text[token.span()];
    let radix = word.len().clamp(16, MAX_PACKED) as u32;
    let cell = |(offset, symbol): (usize, char)| {
        let is_own_blank = options.blank.as_ref().is_some_and(|blank| blank.chars().eq([symbol]));
        let kind = match symbol.to_digit(radix) {
            _ if is_own_blank => TokenKind::Blank,
            Some(number) => TokenKind::Number(number),
            None if "xX_.*-".contains(symbol) => TokenKind::Blank,
            None => TokenKind::Word,
        };
        let start = token.start + offset as u32;
        let gap = if offset == 0 { token.gap } else { Gap::Space };
        TextToken { kind, gap, start, end: start + symbol.len_utf8() as u32 }
    };
    word.char_indices().map(cell).collect()
}

/// Whether `word` could be one row of a packed grid.
pub(super) fn is_row(word: &str) -> bool {
    let is_cell = |byte: u8| byte.is_ascii_hexdigit() || b"xX_.*".contains(&byte);
    (3..=4).contains(&word.len()) && word.bytes().all(is_cell)
}

/// Whether `word` has too many different digits to be a name or a date.
pub(super) fn resembles_board(word: &str) -> bool {
    word.len() <= MAX_PACKED && ('0'..='9').filter(|&digit| word.contains(digit)).count() >= 7
}

fn are_rows(text: &str, tokens: &[TextToken]) -> bool {
    let Some(first) = tokens.first().filter(|_| (2..=8).contains(&tokens.len())) else {
        return false;
    };
    let width = first.span().len();
    let slashed = tokens[1..].iter().all(|token| token.gap == Gap::Slash);
    if width < if slashed { 2 } else { 3 } || tokens.iter().any(|row| row.span().len() != width) {
        return false;
    }
    is_permutation(&tokens.iter().map(|row| &text[row.span()]).collect::<String>())
}

fn fills_board(word: &str, area: Option<usize>) -> bool {
    match area {
        Some(area) if area == word.len() && area < SURELY_PACKED => is_permutation(word),
        _ if area == Some(word.len()) || [9, 16, 25].contains(&word.len()) => {
            resembles_board(word) && different_cells(word) + 2 >= word.len()
        }
        _ => false,
    }
}

fn is_meant_as_board(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    match word.len() {
        // Without a blank, "1234" is as likely the top row of a 4x4 board.
        4 => is_permutation(word) && !word.contains('4') && word.parse::<Shape>().is_err(),
        6 => is_permutation(word),
        SURELY_PACKED..=MAX_PACKED => digits == word.len() || resembles_board(word),
        _ => false,
    }
}

fn is_permutation(word: &str) -> bool {
    word.len() <= MAX_PACKED && different_cells(word) == word.len()
}

/// How many different cells of a board of its length `word` names.
fn different_cells(word: &str) -> usize {
    let value = |symbol: char| match symbol.to_digit(MAX_PACKED as u32) {
        Some(number) if (number as usize) < word.len() => Some(number),
        Some(number) => (number as usize == word.len() || "xX".contains(symbol)).then_some(0),
        None => Some(0),
    };
    word.chars().filter_map(value).fold(0u64, |seen, value| seen | 1 << value).count_ones() as usize
}

/// Reads `a` to `f` as tiles in a row or the whole of a 4x4 board of single characters.
fn read_hex_letters(text: &str, tokens: &mut [TextToken]) {
    if ![4, 16].contains(&tokens.len()) || tokens.iter().any(|token| token.span().len() != 1) {
        return;
    }
    let symbol = |token: &TextToken| char::from(text.as_bytes()[token.span().start]);
    let names_columns = tokens.iter().map(|token| symbol(token).to_ascii_lowercase()).eq('a'..='d');
    for token in tokens.iter_mut().filter(|token| !names_columns && !token.is_cell()) {
        token.kind = symbol(token).to_digit(16).map_or(TokenKind::Word, TokenKind::Number);
    }
}
