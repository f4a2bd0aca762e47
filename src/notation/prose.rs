//! Skipped text. It is never interpreted, but a few words in it are a reason to refuse.

use itertools::Itertools;

use super::names::{Role, look_up, words_of};

/// The settings that `text` may speak of.
pub(super) fn topics(text: &str) -> Vec<Role> {
    let words = words_of(text);
    let phrases = words.windows(2).map(|pair| pair.concat()).chain(words.iter().cloned());
    let forms = phrases.flat_map(|phrase| [phrase.trim_end_matches('s').to_owned(), phrase]);
    forms.filter_map(|form| look_up("Warns", &form)).unique().collect()
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|mark: char| !mark.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// The number of cells, if `text` may give the sides of an oblong whose cells also fill a square.
pub(super) fn oblong_area(text: &str) -> Option<usize> {
    let (a, b) = numbers(text).filter(|number| (2..=100).contains(number)).collect_tuple()?;
    let is_date = numbers(text).count() > 2 && !text.contains(['x', 'X', '×']);
    Some(a * b).filter(|&area| a != b && area.isqrt().pow(2) == area && !is_date)
}

/// Whether two labels differ only by a number, or both name a start.
pub(super) fn are_alike(one: &str, other: &str) -> bool {
    words_of(one) == words_of(other) || Role::of(one).is_board() && Role::of(other).is_board()
}

pub(super) fn is_moves(text: &str) -> bool {
    let is_word = |word: &str| matches!(word, "up" | "down" | "left" | "right");
    let is_move = |word: &String| is_word(word) || word.chars().all(|it| "udlr".contains(it));
    words_of(text).concat().len() > 2 && words_of(text).iter().all(is_move)
}
