//! A line of free text, cut into labelled values such as `goal state: 1 2/3 0`.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::cells::is_complete;
use super::fact::Fact;
use super::field::Field;
use super::line::Line;
use super::packed;
use super::prose::{self, mentions_goal, named_goal};
use super::role::Role;
use super::token::{Gap, Token, count_cells};

/// Whether tokens are meant as a board or a row, sound or not. To skip a damaged board as a title
/// would put every later answer out of step, so a title's words must outweigh its numbers.
pub(super) fn is_data(line: &Line, tokens: &[Token]) -> bool {
    let is_row = |token: &Token| packed::is_row(line.word(token));
    let joined = |run: &[Token]| run.iter().map(|token| line.word(token)).join("");
    let words = || {
        tokens
            .chunk_by(|one, next| {
                is_row(one) && is_row(next) && one.end - one.start == next.end - next.start
            })
            .map(joined)
    };
    let is_packed = || words().any(|word| packed::resembles_board(&word));
    let [first, .., last] = tokens else { return is_packed() };
    // As in "Blank is 0".
    if line.word(first).eq_ignore_ascii_case("blank") && !tokens[1].is_cell() {
        return false;
    }
    let mut runs =
        tokens.chunk_by(|one, next| one.is_cell() && next.is_cell() && !next.is_labelled);
    let is_delimited = (Gap::Comma..=Gap::Pipe).contains(&last.gap) && last.value() < Some(256);
    count_cells(tokens) * 2 > tokens.len()
        && tokens.iter().any(|token| token.number().is_some())
        && (first.is_cell() || tokens[1..].iter().map(|it| it.gap).all_equal() || is_delimited)
        || runs.any(|run| run.len() > 4 || is_complete(run))
        || is_packed()
}

/// Whether a label ends before the token at `end`.
fn ends_label(line: &Line, end: usize) -> bool {
    let (last, next) = (&line.tokens[end - 1], &line.tokens[end]);
    if last.is_cell() {
        // As in "Puzzle 3: …".
        return next.is_labelled
            && last.gap == Gap::Space
            && end > 1
            && !line.tokens[end - 2].is_cell();
    }
    let is_row = |token: &Token| packed::is_row(line.word(token));
    let is_last_row =
        last.gap == Gap::Slash || end > 1 && line.tokens[end - 2..end].iter().all(is_row);
    match Role::of_label(line.word(last)) {
        _ if next.is_labelled => !is_last_row,
        // In "goal = Board([…])" the second word only wraps the value.
        _ if last.is_labelled => false,
        Role::Goal | Role::End if named_goal(line.word(next)).is_some() => true,
        Role::Size if !next.is_cell() => prose::size_of(line.word(next)).is_some(),
        role => {
            role < Role::W
                && (next.is_cell() || is_row(next) && line.word(next).contains(char::is_numeric))
        }
    }
}

/// The tokens of each label. The first is empty, for any value that comes before the others.
fn labels(line: &Line) -> Vec<Range<usize>> {
    let (tokens, mut labels, mut outer) = (&line.tokens, Vec::new(), 0..0);
    for end in (1..tokens.len()).filter(|&end| ends_label(line, end)) {
        let is_joined = |&at: &usize| {
            let word = line.word(&tokens[at]);
            let is_value = word.contains(char::is_numeric) || packed::is_row(word);
            let is_word = !tokens[at].is_cell() && !is_value && tokens[at].gap != Gap::Slash;
            is_word && tokens[at + 1].gap == Gap::Space
        };
        let first_free = outer.end + usize::from(outer.end > 0);
        let start = (first_free..end - 1).rev().take_while(is_joined).last().unwrap_or(end - 1);
        // In "goal: number[] = …" the first name is the one that tells.
        let is_goal = || Role::of_label(line.word(&tokens[start - 1])).is_goal();
        if start > 0 && start == outer.end && (tokens[start].is_cell() || is_goal()) {
            outer.end = end;
        } else {
            labels.push(std::mem::replace(&mut outer, start..end));
        }
    }
    labels.push(outer);
    labels
}

/// The values on `line`, each with whether it is a board or the first row of one.
pub(super) fn fields(line: &Line) -> Vec<(Field<'_>, bool)> {
    let (labels, mut fields) = (labels(line), Vec::new());
    let ends = chain(labels[1..].iter().map(|label| label.start), [line.tokens.len()]);
    let clauses = labels.iter().zip(ends).filter(|(label, end)| label.start < *end).collect_vec();
    for &(label, end) in &clauses {
        let field = field(line, &line.tokens[label.clone()], line.tokens.get(end));
        let (Field { name, role, value }, all) = (&field, &line.tokens[label.start..end]);
        let (cells, is_scalar) = (value.cell_count(), *role < Role::End && *role != Role::Goal);
        let is_row = cells > 1 && cells == value.tokens.len() && line.tokens[label.end].is_labelled;
        // Colours may be digits, and a row may be one cell beside an empty one.
        let is_colours = *role == Role::Colours && value.tokens.first().is_some_and(Token::is_cell);
        let has_board = (cells.max(count_cells(&all[label.len()..])) > 3
            || clauses.len() == 1 && !is_scalar)
            && (is_row || is_data(line, all) || cells > all.len())
            && !is_colours
            && (prose::variant(name, true).is_none() || cells > 5 && is_complete(&value.tokens))
            || line.padded.len() == 2 && line.tokens.len() == 1 && cells == 1;
        match one_token(&field, has_board) {
            Some((first, rest)) => {
                let rest = Field { name: "", role: Role::Unknown, value: line.with(rest) };
                fields.extend([
                    (Field { value: line.with(first), ..field }, false),
                    (rest, has_board),
                ]);
            }
            None => fields.push((field, has_board)),
        }
    }
    fields
}

/// The value that lies between `label` and the `next` one. An array's lengths are part of its name.
fn field<'a>(line: &'a Line, label: &[Token], next: Option<&Token>) -> Field<'a> {
    let text = &line.text[..next.map_or(line.text.len(), |next| next.start)];
    // The delimiter before the next label leaves no empty cell.
    let text = next.and(text.trim_end().strip_suffix([',', ';'])).unwrap_or(text);
    let Some((first, last)) = label.first().zip(label.last()) else {
        return Field { name: "", role: Role::Unknown, value: line.with(text) };
    };
    let sign = regex!(r#"^((?:\[\w*\])+) *=|^["' ]*[:=]* *(?:#\b)?"#).captures(&text[last.end..]);
    let end = |part| last.end + sign.as_ref().and_then(|it| it.get(part)).map_or(0, |it| it.len());
    let role = Role::of_label(line.words(label));
    Field { name: &text[first.start..end(1)], role, value: line.with(&text[end(0)..]) }
}

/// Cuts a value whose label is only for its first token: "goal=first 1 2 3 …", "width 4, by Ann".
fn one_token<'a>(field: &'a Field, has_board: bool) -> Option<(&'a str, &'a str)> {
    let Field { name, role, value } = field;
    let [first, second, ..] = &value.tokens[..] else { return None };
    let has_more = has_board && !is_complete(&value.tokens)
        || second.number().is_none() && second.gap > Gap::Dash;
    let is_cut = match role {
        Role::Goal => has_board && named_goal(value.word(first)).is_some(),
        Role::Colours => false,
        _ if name.ends_with(char::is_numeric) || first.gap >= Gap::Quote => false,
        _ => has_more && (*role < Role::End || matches!(role, Role::W | Role::H)),
    };
    is_cut.then(|| value.text.split_at(first.end))
}

/// The facts of a value that has no board. In free text, a label may only be the start of prose.
pub(super) fn facts(field: &Field, is_beside_board: bool) -> Vec<Fact> {
    let Field { name, role, value } = field;
    let is_prose = match role {
        Role::Goal => {
            value.tokens.len() > 1 && named_goal(&value.text).is_none() && !is_beside_board
        }
        Role::Unknown => name.is_empty() || mentions_goal(name),
        _ => false,
    };
    if is_prose {
        let text = format!("{name}: {}", value.all_words());
        return Vec::from_iter(prose::bearing(text.trim_start_matches(": "), value.number));
    }
    match Role::of_name(name) {
        // "Grid width in tiles: 8" may be about something else.
        likely if *role == Role::Unknown && likely.is_setting() => {
            hints(&Field { role: likely, ..field.clone() })
        }
        _ if *role == Role::Id => Field { value: value.with(value.all_words()), ..*field }.facts(),
        _ => field.facts(),
    }
}

/// The sizes and rules that a field states soundly, of which the sizes bind no board.
fn hints(field: &Field) -> Vec<Fact> {
    let is_sound = |fact: &Fact| match fact {
        Fact::Rule(_, rule) => rule.is_ok(),
        _ => matches!(fact, Fact::Size(_) | Fact::Initial(_)),
    };
    field.facts().into_iter().filter(is_sound).filter_map(Fact::inherited).collect()
}

/// The facts in a comment or a note. A size there may be out of date, so it is only a hint.
pub(super) fn aside(line: &Line) -> Vec<Fact> {
    let (line, sizes) = prose::take_sizes(line);
    let text = line.all_words();
    let by_any_word = |(field, _): (Field, _)| match Role::of_name(field.name) {
        role if role.is_setting() || matches!(role, Role::W | Role::H) => {
            hints(&Field { role, ..field })
        }
        _ => Vec::new(),
    };
    let settings = fields(&line).into_iter().flat_map(by_any_word);
    let sizes = sizes.into_iter().filter_map(Fact::inherited);
    let said = [prose::bearing(text, line.number), prose::by_columns(text)];
    chain!(sizes, settings, said.into_iter().flatten(), prose::sides(text)).collect()
}
