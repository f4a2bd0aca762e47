//! Prose: titles, comments and notes. It is skipped only if it cannot bear on the answer.

use itertools::Itertools;

use super::error::{Fault, quote};
use super::fact::{Fact, Rule, Topic};
use super::line::Line;
use super::measure::take_sizes;
use super::role::{Role, words_of};
use super::token::Token;
use crate::board::Goal;

/// Words that describe a goal other than the usual one, or may.
const ARRANGEMENT: &str =
    "first top upper left centre center middle clockwise reverse reversed descending";
const BY_COLUMNS: [&str; 4] = ["columnmajor", "columnbycolumn", "transpose(", "order=f)"];
const OBLONG_SIDES: &str = "two three eight nine twelve";
const USUAL: &str = "last bottom standard usual default";
const EFFORT: &str = "moves steps fewest shortest optimal reached found";

/// A goal's name, alone or in words such as "the goal is blank first".
pub(super) fn named_goal(text: &str) -> Option<Goal> {
    let is_name = |word: &String| {
        !matches!(Role::of_word(word), Role::Goal | Role::Blank | Role::Tiles | Role::Filler)
    };
    let names: Vec<String> = words_of(text).into_iter().filter(is_name).collect();
    let named = Goal::NAMED.iter().find(|goal| names == [goal.to_string()]);
    named.filter(|_| !text.contains(char::is_numeric)).cloned()
}

pub(super) fn mentions_goal(text: &str) -> bool {
    words_of(text).iter().any(|word| Role::of_word(word) == Role::Goal)
}

/// What prose says that bears on the answer: a metric, a size in words, or a doubt about the goal.
pub(super) fn bearing(line: &Line, tokens: &[Token]) -> Option<Fact> {
    let text = Some(line.words(tokens)).filter(|text| !text.is_empty())?;
    let words = words_of(text);
    let has = |list: &str| list.split(' ').any(|listed| words.iter().any(|word| word == listed));
    if let [name] = &words.iter().filter(|word| *word != "metric").collect::<Vec<_>>()[..]
        && let Ok(metric) = name.parse()
    {
        return Some(Fact::Rule(Topic::Metric, Ok(Rule::Metric(metric))));
    }
    let goal = words.iter().position(|word| Role::of_word(word) == Role::Goal);
    let about_goal = &words[goal.unwrap_or(0).saturating_sub(1)..];
    let tiles: Vec<usize> = tokens.iter().filter_map(Token::value).collect();
    let is_usual = tiles.starts_with(&[1, 2, 3]) && tiles[..tiles.len() - 1].is_sorted();
    let is_stated =
        tokens.windows(2).any(|pair| pair[1].is_labelled && mentions_goal(line.word(&pair[0])));
    let describes = match goal.is_some() {
        true if about_goal.iter().any(|word| ARRANGEMENT.split(' ').any(|it| it == word)) => true,
        true if tiles.len() > 2 => !is_usual,
        true => (is_stated || has("blank zero empty")) && !has(USUAL) && !has(EFFORT),
        false => words.windows(2).any(|pair| pair == ["blank", "first"]),
    };
    if describes || has("snail spiral") {
        return Some(Fact::Doubt(quote(text), line.number));
    }
    (has("rows columns wide") && has(OBLONG_SIDES)).then(|| Fact::UnreadSize(quote(text)))
}

/// A refusal, if the line says that the cells are listed column by column.
pub(super) fn by_columns(line: &Line) -> Option<Fact> {
    line.tokens.iter().find(|token| !token.is_cell())?;
    let text = line.content().to_lowercase().replace([' ', '-', '_', '\'', '"'], "");
    // R fills a matrix by columns unless it is told otherwise.
    let is_r_matrix = text.contains("matrix(c(") && !text.contains("byrow=t");
    (is_r_matrix || BY_COLUMNS.iter().any(|words| text.contains(words)) || text.ends_with(").t"))
        .then_some(Fact::Refusal(Fault::Foreign("a board written column by column")))
}

/// Two numbers close together, as in `set_8x2` or `W8 H2`, which may be a board's sides.
pub(super) fn sides(text: &str) -> Vec<Fact> {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let pair = text.trim_matches(|symbol| !is_digit(symbol));
    let between = pair.trim_matches(is_digit);
    if !(1..=4).contains(&between.len()) || between.contains(is_digit) || between == "." {
        return Vec::new();
    }
    pair.split(between).flat_map(str::parse).map(Fact::Number).collect()
}

/// The facts in a comment or a note. A size there may be out of date, so it binds no board.
pub(super) fn aside(line: &Line) -> Vec<Fact> {
    let (tokens, sizes) = take_sizes(line);
    let defined = line.text.strip_prefix("define ").and_then(|it| it.split_whitespace().last());
    // "#define W 8" is no comment in C.
    let number = defined.and_then(|value| value.parse().ok()).map(Fact::Number);
    let colours =
        line.text.split_once([':', '=']).filter(|it| Role::of_label(it.0) == Role::Colours);
    let colours = colours.and_then(|(_, value)| value.parse().ok()).map(Rule::Colours);
    let colours = colours.map(|rule| Fact::Rule(Topic::Colours, Ok(rule)));
    let said = [bearing(line, &tokens), by_columns(line), number, colours];
    let hints = sizes.into_iter().filter_map(Fact::inherited);
    hints.chain(said.into_iter().flatten()).chain(sides(line.words(&tokens))).collect()
}

/// What text that holds no board is instead, if that can be told.
pub(super) fn foreign(text: &str) -> Option<Fault> {
    let mut letters = text.chars().filter(char::is_ascii_alphabetic);
    let (count, words) = (letters.clone().count(), words_of(text));
    let is_move = |word: &String| {
        word.chars().all(|letter| "udlrfb".contains(letter))
            || ["up", "down", "left", "right", "moves", "scramble"].contains(&&**word)
    };
    if count > 1 && words.iter().all(is_move) {
        Some(Fault::Moves)
    } else {
        let are_single = words.iter().filter(|word| word.len() == 1).count() >= 8;
        let are_tiles = are_single || count >= 8 && letters.all_unique();
        are_tiles.then_some(Fault::Foreign("a board with letters for tiles"))
    }
}
