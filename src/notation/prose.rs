//! Titles, comments and notes. They are skipped only if they cannot bear on the answer.

use std::borrow::Cow;

use itertools::{Itertools, chain};

use super::error::{Fault, quote};
use super::fact::{Fact, Rule, Size, Topic};
use super::line::Line;
use super::role::{Role, words_of};
use super::token::{Gap, Kind, Token};
use crate::board::Goal;

/// Words that describe a goal other than the usual one, or may.
const ARRANGEMENT: &str =
    "first top upper left centre center middle clockwise reverse reversed descending";
/// Words for kinds of puzzle that are not offered.
const VARIANTS: &str = "walls obstacle obstacles barriers immovable torus toroidal wrap wraparound";
/// These mean the same only of tiles, since a level may be "locked", and a clock a "wall" one.
const VARIANTS_OF_TILES: &str = "wall blocked locked fixed frozen pinned weights costs";
const OBLONG_SIDES: &str = "two three eight nine twelve";

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A goal's name, alone or in words such as "the goal is blank first".
pub(super) fn named_goal(text: &str) -> Option<Goal> {
    let mut names = words_of(text);
    names.retain(|it| {
        !matches!(Role::of_word(it), Role::Goal | Role::Blank | Role::Tiles | Role::Filler)
    });
    let named = Goal::NAMED.iter().find(|goal| names == [goal.to_string()]);
    named.filter(|_| !text.contains(char::is_numeric)).cloned()
}

pub(super) fn mentions_goal(text: &str) -> bool {
    words_of(text).iter().any(|word| Role::of_word(word) == Role::Goal)
}

/// A word such as `4x3`.
pub(super) fn size_of(word: &str) -> Option<Size> {
    let (width, height) = word.trim_end_matches(['.', '!']).split_once(['x', 'X', '*'])?;
    Some(Size::Exact(width.parse().ok().filter(|&width| width > 0)?, height.parse().ok()?))
}

/// `line` without the sizes that need no label, such as `4x3`, `4 by 3` and `3 rows`, and those.
pub(super) fn take_sizes(line: &Line) -> (Cow<'_, Line>, Vec<Fact>) {
    let (mut spans, mut sizes, mut from) = (Vec::new(), Vec::new(), 0);
    for (at, first) in line.tokens.iter().enumerate().filter(|(_, it)| it.gap != Gap::Slash) {
        let is_value = || first.is_labelled || at > from && role_at(line, at - 1) < Role::End;
        if let Some((size, count)) = size_at(line, at).filter(|_| at >= from && !is_value()) {
            spans.push(first.start..line.tokens[at + count - 1].end);
            sizes.push(size);
            from = at + count;
        }
    }
    if sizes.is_empty() {
        return (Cow::Borrowed(line), Vec::new());
    }
    let mut text = line.text.clone();
    spans.into_iter().for_each(|span| text.replace_range(span.clone(), &" ".repeat(span.len())));
    // A size binds where the line says nothing else that is unknown.
    let rest = line.with(regex!(r"\( +\)").replace_all(&text, " "));
    let is_known = |it: &Token| Role::of_word(&rest.word(it).to_lowercase()) != Role::Unknown;
    let binds = rest.tokens.iter().all(|token| token.is_cell() || is_known(token));
    (Cow::Owned(rest), sizes.into_iter().map(if binds { Fact::Size } else { Fact::Hint }).collect())
}

fn role_at(line: &Line, at: usize) -> Role {
    let word = line.tokens.get(at).filter(|token| !token.is_cell());
    word.map_or(Role::Unknown, |word| Role::of_label(line.word(word)))
}

/// The size that begins at a token, and how many tokens it takes.
fn size_at(line: &Line, at: usize) -> Option<(Size, usize)> {
    let tokens = &line.tokens[at..];
    let word = |index: usize| tokens.get(index).map_or("", |token| line.word(token));
    let role = |index: usize| role_at(line, at + index);
    let Some(one) = tokens[0].number() else {
        // As in "rows, cols = 2, 8" and "rows x cols: 2x8".
        let second = 1 + usize::from(word(1).eq_ignore_ascii_case("x"));
        if !role(0).is_side() || !role(second).is_side() {
            return size_of(word(0)).zip(Some(1));
        }
        let count = 2 - usize::from(size_of(word(second + 1)).is_some());
        let pair = (1..=count).map(|index| word(second + index)).join("x");
        let pair =
            if role(0) == Role::Height { pair.rsplit(['x', 'X', '*']).join("x") } else { pair };
        return size_of(&pair).zip(Some(second + 1 + count));
    };
    let is_apart = at == 0 || !line.tokens[at - 1].is_cell() || tokens.len() == 2;
    let [_, middle, rest @ ..] = tokens else { return None };
    match (word(1), rest) {
        _ if !is_apart || middle.gap > Gap::Dash => None,
        // Among cells, or as the first row of a grid, "7 x 4" has the blank in it.
        (times @ ("by" | "x" | "X" | "*"), [other, after @ ..]) => {
            let is_size = |&other: &usize| match after.first() {
                Some(next) => !next.is_cell() || next.is_labelled || one == other,
                None => at > 0 || times == "by",
            };
            Some((Size::EitherWay(one, other.number().filter(is_size)?), 3))
        }
        ("width" | "height", _) | (_, [Token { is_labelled: true, .. }, ..]) => None,
        _ if role(1) == Role::Width => Some((Size::Width(one), 2)),
        _ => (role(1) == Role::Height).then_some((Size::Height(one), 2)),
    }
}

/// What words say that bears on the answer: a metric, a size in words, or a doubt about the goal.
pub(super) fn bearing(text: &str, line: usize) -> Option<Fact> {
    let words = words_of(text);
    let name = words.iter().filter(|word| !is_in(word, "in the metric move moves")).join("");
    if let Ok(metric) = name.replace("multitile", "mtm").replace("singletile", "stm").parse() {
        return Some(Fact::Rule(Topic::Metric, Ok(Rule::Metric(metric))));
    }
    let has = |list: &str| words.iter().any(|word| is_in(word, list));
    let tiles: Vec<u32> = text.split(|it: char| !it.is_numeric()).flat_map(str::parse).collect();
    let is_placed = |from: usize| words[from..].iter().any(|word| is_in(word, ARRANGEMENT));
    let describes = match words.iter().position(|word| Role::of_word(word) == Role::Goal) {
        Some(at) if is_placed(at.saturating_sub(1)) => true,
        Some(_) if tiles.len() > 2 => {
            tiles[..3] != [1, 2, 3] || !tiles[..tiles.len() - 1].is_sorted()
        }
        Some(_) => {
            let is_stated = text.rsplit_once([':', '=']).is_some_and(|it| mentions_goal(it.0));
            (is_stated || has("blank zero empty") || Role::of_label(text) == Role::Goal)
                && !has("last bottom standard usual default")
                && !has("moves steps fewest shortest optimal reached found")
        }
        None if words.windows(2).any(|pair| pair == ["blank", "first"]) => true,
        None => has("blank") && is_placed(0) && (words.len() < 4 || has("ends end solved")),
    };
    if describes || has("snail spiral") {
        return Some(Fact::doubt(text, line));
    }
    let is_pair = |it: &[String]| it[1] == "by" && is_in(&it[0], OBLONG_SIDES);
    let is_size = has("rows columns wide") && has(OBLONG_SIDES)
        || has("per") && has("row")
        || words.windows(3).any(is_pair);
    is_size.then(|| Fact::UnreadSize(quote(text)))
}

/// A refusal, if the text says that the cells are listed column by column.
pub(super) fn by_columns(text: &str) -> Option<Fact> {
    let text = text.to_lowercase().replace([' ', '-', '_', '\'', '"'], "");
    let says =
        ["columnmajor", "columnbycolumn", "transpose(", "order=f)"].map(|it| text.contains(it));
    // R fills a matrix by columns unless it is told otherwise.
    let is_r_matrix = text.contains("matrix(c(") && !text.contains("byrow=t");
    (is_r_matrix || says.contains(&true) || text.ends_with(").t"))
        .then_some(Fact::Refusal(Fault::Foreign("a board written column by column")))
}

/// A refusal, if a value's name asks for a kind of puzzle that is not offered.
pub(super) fn variant(name: &str, is_list: bool) -> Option<Fact> {
    let words = words_of(name);
    let has = |list: &str| words.iter().any(|word| is_in(word, list));
    let is_of_tiles = is_list || has("tile tiles cell cells");
    (has(VARIANTS) || is_of_tiles && has(VARIANTS_OF_TILES))
        .then(|| Fact::Refusal(Fault::Variant(quote(name))))
}

/// Two numbers close together, as in `set_8x2` or `W8 H2`, which may be a board's sides. So may a
/// `#define` of C, which looks like a comment.
pub(super) fn sides(text: &str) -> Vec<Fact> {
    let pair = regex!(r"^\D*(\d+)(?:[^\d.]|\D{2,4})(\d+)\D*$|(\d+)x(\d+)|^define \w+ +(\d+)");
    let found = text.contains(char::is_numeric).then(|| pair.captures(text)).flatten();
    let numbers = found.iter().flat_map(|found| found.iter().skip(1).flatten());
    numbers.flat_map(|it| it.as_str().parse()).map(Fact::Number).collect()
}

/// The size that a name such as `8x2` or `set_8x2` gives, or may give.
pub(super) fn in_name(name: &str) -> Vec<Fact> {
    size_of(name).map_or_else(|| sides(name), |size| vec![Fact::Hint(size)])
}

/// The facts on both sides of a board: its id, its length, and what else may count.
pub(super) fn beside(line: &Line, before: &[Token], after: &[Token]) -> Vec<Fact> {
    if before.is_empty() && after.is_empty() {
        return Vec::new();
    }
    let [before, after] = [before, after]
        .map(|side| side.iter().copied().filter(|it| it.kind != Kind::Empty).collect_vec());
    let name = match before[..] {
        [first, .., last] if first.is_cell() && last.gap != Gap::Dash => &before[..1],
        // A word that opens a bracket is code.
        [.., last] if line.text[last.end..].starts_with(['(', '[', '{']) => &[],
        _ => &before,
    };
    let mut facts = Vec::from_iter(id(line.words(name)));
    facts.extend(after.first().and_then(Fact::of_length));
    // An id and a length are no pair of sides.
    let others = if before.len() == 1 && after.len() == 1 { &[][..] } else { &after };
    facts.extend(chain(&before, others).filter_map(Token::number).map(Fact::Number));
    if chain(&before, &after).all(Token::is_cell) {
        return facts;
    }
    // A word after the board may name its goal, or describe one.
    let words = after.iter().filter(|it| !it.is_cell()).map(|it| line.word(it)).collect_vec();
    facts.extend(match named_goal(&words.join(" ")) {
        Some(goal) => Some(Fact::goal(goal)),
        None if words.iter().any(|word| named_goal(word).is_some() || mentions_goal(word)) => {
            Some(Fact::doubt(line.words(&after), line.number))
        }
        None => bearing(line.words(&after), line.number),
    });
    facts.extend(before.get(1).and_then(|_| bearing(line.words(&before), line.number)));
    facts.extend(sides(line.words(&before)));
    facts
}

/// The id in the words before a board. A variable's name or a field's is none.
pub(super) fn id(text: &str) -> Option<Fact> {
    let numbered = text.rsplit_once([' ', '#']).filter(|it| Role::of_label(it.0) == Role::Id);
    let number = numbered.map(|it| it.1).filter(|it| it.parse::<u64>().is_ok());
    let id = number.unwrap_or(text.trim_end_matches('.'));
    let is_name = !id.contains(char::is_numeric)
        && matches!(Role::of_label(id), Role::Start | Role::Tiles | Role::Id);
    (!id.is_empty() && !is_name && !id.contains(['[', '=', '('])).then(|| Fact::Id(id.to_owned()))
}

/// What text that holds no board is instead, if that can be told.
pub(super) fn foreign(text: &str) -> Option<Fault> {
    let letters = text.chars().filter(char::is_ascii_alphabetic).collect_vec();
    let moves = regex!(r"(?i)^(?:[udlrfb\d\W_]|up|down|left|right|moves|scramble)*$");
    let are_single = words_of(text).iter().filter(|word| word.len() == 1).count() >= 8;
    if letters.len() > 1 && moves.is_match(text) {
        return Some(Fault::Moves);
    }
    let are_tiles = are_single || letters.len() >= 8 && letters.iter().all_unique();
    are_tiles.then_some(Fault::Foreign("a board with letters for tiles"))
}
