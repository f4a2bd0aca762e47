//! Boards with one character for each cell: `812043765`, `573421c69ab8def0`, `123/456/78_`.
//!
//! What tells them from plain numbers is that hardly any character repeats. They are unpacked into
//! ordinary tokens, so nothing later needs to know of them.

use super::record::ReadOptions;
use super::token::{Gap, Kind, Token};
use crate::board::Shape;

/// No count of boards has this many digits.
const SURELY_PACKED: usize = 8;

/// The digits and the alphabet.
const MAX_PACKED: usize = 36;

pub(super) fn unpack_line(text: &str, tokens: &mut Vec<Token>, options: &ReadOptions) {
    let word = |token: &Token| &text[token.start..token.end];
    let is_hex = |token: &Token| word(token).len() == 1 && is_symbols(word(token));
    // "A B C D" rather names the columns of a grid.
    let names_columns = || tokens.iter().map(|it| word(it).to_lowercase()).eq(["a", "b", "c", "d"]);
    if [4, 16].contains(&tokens.len()) && tokens.iter().all(is_hex) && !names_columns() {
        *tokens = tokens.iter().flat_map(|&token| unpack(text, token, options)).collect();
    }
    let is_short = |token: &&Token| token.number().is_some() && word(token).len() < SURELY_PACKED;
    if tokens.iter().filter(is_short).count() >= SURELY_PACKED {
        return;
    }
    let area = options.size.map(Shape::area);
    // A dash for the blank has cut the board in two.
    if let [left, right] = tokens[..]
        && right.gap == Gap::Dash
        && fills_board(&text[left.start..right.end], area)
    {
        *tokens = vec![Token { end: right.end, ..left }];
    }
    let is_alone = tokens.len() == 1;
    let is_board = |token: &Token| {
        fills_board(word(token), area) || is_alone && is_meant_as_board(word(token))
    };
    if are_rows(text, tokens) {
        let row = |token: &Token| unpack(text, Token { gap: Gap::Slash, ..*token }, options);
        *tokens = tokens.iter().flat_map(row).collect();
    } else if let Some(first) = tokens.iter().position(is_board) {
        let has_blank = |token: &Token| word(token).contains(['0', '_', '.', '*', 'x', 'X']);
        let (first_has_blank, mut after_board) = (has_blank(&tokens[first]), false);
        for (index, token) in std::mem::take(tokens).into_iter().enumerate() {
            let least = if after_board { Gap::Quote } else { Gap::Space };
            // After the first board, a near miss is more likely a count of nodes.
            let is_second = is_permutation(word(&token)) && has_blank(&token) == first_has_blank;
            after_board = is_board(&token) && (index == first || is_second);
            let gap = token.gap.max(if after_board { Gap::Quote } else { least });
            match after_board {
                true => tokens.extend(unpack(text, Token { gap, ..token }, options)),
                false => tokens.push(Token { gap, ..token }),
            }
        }
    }
}

/// A token for each character.
fn unpack(text: &str, token: Token, options: &ReadOptions) -> impl Iterator<Item = Token> {
    let word = &text[token.start..token.end];
    let radix = word.len().clamp(16, MAX_PACKED) as u32;
    word.char_indices().map(move |(offset, symbol)| {
        let is_own_blank = options.blank.as_ref().is_some_and(|blank| blank.chars().eq([symbol]));
        let kind = match symbol.to_digit(radix) {
            _ if word.len() == 1 && token.is_cell() => token.kind,
            _ if is_own_blank => Kind::Blank,
            Some(number) => Kind::Number(number),
            None if "xX_.*-".contains(symbol) => Kind::Blank,
            None => Kind::Word,
        };
        let (start, end) = (token.start + offset, token.start + offset + symbol.len_utf8());
        let inner = Token { gap: Gap::Space, is_labelled: false, ..token };
        Token { kind, start, end, ..if offset == 0 { token } else { inner } }
    })
}

/// Whether `word` could be a row of three cells or more.
pub(super) fn is_row(word: &str) -> bool {
    word.len() > 2 && is_symbols(word)
}

fn is_symbols(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit() || b"xX_.*".contains(&byte))
}

/// Whether `word` has too many different digits to be a name or a date.
pub(super) fn resembles_board(word: &str) -> bool {
    let digits = || ('0'..='9').filter(|&digit| word.contains(digit)).count();
    word.len() <= MAX_PACKED && !word.contains(':') && digits() >= 7
}

fn are_rows(text: &str, tokens: &[Token]) -> bool {
    let rows = || tokens.iter().map(|row| &text[row.start..row.end]);
    let Some(width) = rows().next().map(str::len) else { return false };
    let is_slashed = tokens[1..].iter().all(|token| token.gap == Gap::Slash);
    (2..=8).contains(&tokens.len())
        && width >= if is_slashed { 2 } else { 3 }
        && rows().all(|row| row.len() == width)
        && (is_slashed && rows().all(is_row) || is_permutation(&rows().collect::<String>()))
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
    match word.len() {
        // Without a blank, "1234" is as likely the top row of a 4x4 board.
        4 => is_permutation(word) && !word.contains('4') && word.parse::<Shape>().is_err(),
        6 => is_permutation(word),
        SURELY_PACKED..=MAX_PACKED => {
            word.bytes().all(|byte| byte.is_ascii_digit()) || resembles_board(word)
        }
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
