//! A line of free text, cut into its sizes and its labelled values.

use super::cells::is_complete;
use super::fact::Fact;
use super::line::{Line, without};
use super::packed;
use super::remark::named_goal;
use super::role::Role;
use super::size::Size;
use super::token::{Gap, Token, count_cells, is_evenly_spaced};

/// A value and the words that name it, as in `goal state: 1 2/3 0`. Either may be empty.
pub(super) struct Clause<'a> {
    pub label: &'a [Token],
    pub role: Role,
    pub value: &'a [Token],
    /// The label and the value.
    pub all: &'a [Token],
}

/// Whether tokens are meant as a board or a row, sound or not. To skip a damaged board as a title
/// would put every later answer out of step, so a title's words must outweigh its numbers.
pub(super) fn is_data(line: &Line, tokens: &[Token]) -> bool {
    let [first, .., last] = tokens else {
        return tokens.iter().any(|token| packed::resembles_board(line.word(token)));
    };
    // As in "Blank is 0".
    if line.word(first).eq_ignore_ascii_case("blank") && !tokens[1].is_cell() {
        return false;
    }
    let mut runs =
        tokens.chunk_by(|one, next| one.is_cell() && next.is_cell() && !next.is_labelled);
    let is_delimited = (Gap::Comma..=Gap::Pipe).contains(&last.gap) && last.value() < Some(256);
    count_cells(tokens) * 2 > tokens.len()
        && tokens.iter().any(|token| token.number().is_some())
        && (first.is_cell() || is_evenly_spaced(tokens) || is_delimited)
        || runs.any(|run| run.len() > 4 || is_complete(run))
        || tokens.iter().any(|token| packed::resembles_board(line.word(token)))
}

impl Clause<'_> {
    /// Parts a label with its one value from an unlabelled board that follows.
    pub fn split_scalar(&self, line: &Line) -> Option<(Self, Self)> {
        let (first, value) = self.value.split_at_checked(1)?;
        let is_scalar = match self.role {
            Role::Goal => named_goal(line.words(first)).is_some(),
            role => {
                role < Role::End
                    && !self.label.last()?.is_cell()
                    && !is_complete(self.value)
                    && first[0].gap < Gap::Quote
            }
        };
        let board = Clause { label: &[], role: Role::Unknown, value, all: value };
        is_scalar.then_some((Clause { value: first, ..*self }, board))
    }

    /// Whether the value is a board, or its first row.
    pub fn has_board(&self, line: &Line, is_alone: bool) -> bool {
        let cells = count_cells(self.value);
        let is_scalar = self.role < Role::End && self.role != Role::Goal;
        // Colours may be digits.
        if self.role == Role::Colours && self.value.first().is_some_and(Token::is_cell) {
            return false;
        }
        let is_row = cells > 1
            && cells == self.value.len()
            && self.value[0].is_labelled
            && self.value[1..].iter().all(|token| token.gap < Gap::Label);
        (cells > 3 || is_alone && !is_scalar) && (is_row || is_data(line, self.all))
    }
}

pub(super) fn clauses<'a>(line: &Line, tokens: &'a [Token]) -> Vec<Clause<'a>> {
    let role = |token: &Token| Role::of_label(line.word(token));
    let is_known = |token: &Token| Role::of_word(&line.word(token).to_lowercase()) != Role::Unknown;
    // Where each label starts and ends.
    let mut labels = vec![(0, 0)];
    for end in 1..tokens.len() {
        let (last, next) = (&tokens[end - 1], &tokens[end]);
        let (_, value_from) = labels[labels.len() - 1];
        // As in "Puzzle 3: …".
        let is_numbered =
            last.is_cell() && end > 1 && !tokens[end - 2].is_cell() && last.gap == Gap::Space;
        if is_numbered && next.is_labelled && value_from == end - 1 {
            let label = labels.len() - 1;
            labels[label].1 = end;
            continue;
        }
        // In "goal = Board([…])" the second word only wraps the value.
        let is_wrapper = last.is_labelled && !next.is_labelled;
        let is_label = match next.is_labelled {
            true => !last.is_cell() || is_numbered,
            false => !last.is_cell() && next.is_cell() && !is_wrapper && role(last) < Role::W,
        };
        if is_label {
            let first_of = |joins: &dyn Fn(&Token) -> bool| {
                let joins = |&at: &usize| {
                    !tokens[at].is_cell() && tokens[at + 1].gap == Gap::Space && joins(&tokens[at])
                };
                (value_from..end - 1).rev().take_while(joins).last().unwrap_or(end - 1)
            };
            // Words that no mark sets off from the value before are that value's, unless known.
            let start = first_of(&|_| true);
            let is_set_off =
                start == 0 || tokens[start].gap > Gap::Space && !tokens[start].is_labelled;
            let start = if is_set_off { start } else { first_of(&is_known) };
            // In "goal: number[] = …" the first name is the one that tells.
            match labels
                .last_mut()
                .filter(|it| it.1 == start && start > 0 && role(&tokens[start - 1]).is_goal())
            {
                Some(outer) => outer.1 = end,
                None => labels.push((start, end)),
            }
        }
    }
    let ends = labels.iter().skip(1).map(|label| label.0).chain([tokens.len()]);
    let clause = |(&(start, middle), end): (&(usize, usize), usize)| {
        let (label, value) = (&tokens[start..middle], &tokens[middle..end]);
        Clause { label, role: Role::of_label(line.words(label)), value, all: &tokens[start..end] }
    };
    labels.iter().zip(ends).map(clause).filter(|clause| !clause.all.is_empty()).collect()
}

/// Takes out phrases such as `4x3`, `size: 4 by 3`, `width 4` and `3 rows`.
pub(super) fn take_sizes(line: &Line) -> (Vec<Token>, Vec<Fact>) {
    let tokens = &line.tokens[..];
    let word = |index: usize| tokens.get(index).map_or("", |token| line.word(token));
    let number = |index: usize| tokens.get(index).and_then(Token::number);
    let role = |index: usize| {
        if tokens[index].is_cell() { Role::Unknown } else { Role::of_label(word(index)) }
    };
    // Whether a run of numbers is over at `index`, so that they are no part of a board.
    let ends = |index: usize| {
        tokens.get(index).is_none_or(|next| {
            number(index).is_none()
                || next.is_labelled
                || tokens.get(index + 1).is_some_and(|after| after.gap < next.gap)
        })
    };
    let sides: Vec<usize> = (0..tokens.len()).filter(|&it| role(it).is_side()).collect();
    // "2 rows, 8 columns", as opposed to "rows 2, columns 8".
    let numbers_lead =
        sides.first().is_some_and(|&first| {
            first > 0 && number(first - 1).is_some() && tokens[first].gap <= Gap::Dash
        }) && sides.last().is_some_and(|&last| number(last + 1).is_none() || !ends(last + 2));
    let pair = |at: usize| {
        let is_times = ["x", "X", "by", "*"].contains(&word(at + 1));
        let is_apart = at == 0 || !tokens[at - 1].is_cell();
        Some((number(at)?, number(at + 2)?)).filter(|_| is_times && is_apart && ends(at + 3))
    };
    // The two numbers after the second side's name, and where they end.
    let both = |first: usize| {
        let at = sides[1] + 1;
        let is_next = sides[1] <= first + 2 && number(first + 1).is_none();
        match (Size::of_word(word(at)), pair(at)) {
            _ if !is_next || role(first) == role(sides[1]) => None,
            (Some(Size::Exact(one, other)), _) => Some((one, other, at + 1)),
            (_, Some((one, other))) => Some((one, other, at + 3)),
            _ => Some((number(at)?, number(at + 1)?, at + 2)).filter(|_| ends(at + 2)),
        }
    };
    let (mut taken, mut sizes, mut index) = (vec![false; tokens.len()], Vec::new(), 0);
    while index < tokens.len() {
        let side = if role(index) == Role::Width { Size::Width } else { Size::Height };
        let at = index + 1 + usize::from(["is", "of"].contains(&word(index + 1)));
        // In "rows: [[1, 2], …]" and "wide: 1 2 3 0" the word names a board.
        let is_list = || {
            tokens.get(at).is_some_and(|first| {
                first.gap >= Gap::Quote && !ends(at + 1) || index < 4 && is_complete(&tokens[at..])
            })
        };
        let found = match role(index) {
            // As in "rows, cols = 2, 8" and "rows x cols: 2x8".
            first
                if sides.len() == 2
                    && sides[0] == index
                    && !numbers_lead
                    && both(index).is_some() =>
            {
                both(index).map(|(one, other, end)| match first {
                    Role::Width => (Size::Exact(one, other), index..end),
                    _ => (Size::Exact(other, one), index..end),
                })
            }
            Role::Width | Role::Height if numbers_lead => {
                number(index - 1).map(|it| (side(it), index - 1..index + 1))
            }
            Role::Width | Role::Height => {
                number(at).filter(|_| !is_list()).map(|it| (side(it), index..at + 1))
            }
            Role::Size => match (pair(at), number(at), number(at + 1)) {
                (Some((width, height)), ..) => Some((Size::Exact(width, height), index..at + 3)),
                (_, Some(one), Some(other)) if ends(at + 2) => {
                    Some((Size::EitherWay(one, other), index..at + 2))
                }
                (_, Some(side), _) => Some((Size::Side(side), index..at + 1)),
                _ => Size::of_word(word(at)).map(|size| (size, index..at + 1)),
            },
            _ => Size::of_word(word(index)).map(|size| (size, index..index + 1)).or_else(|| {
                // After a label, "7 x 4" is rather the first row of a grid.
                let is_row = word(index + 1) != "by"
                    && (tokens[index].is_labelled || tokens.len() == 3)
                    && index + 3 == tokens.len();
                let (one, other) = pair(index).filter(|_| !is_row)?;
                Some((Size::EitherWay(one, other), index..index + 3))
            }),
        };
        index += 1;
        if let Some((size, mut span)) = found {
            let is_field =
                tokens.get(span.start + 1).is_some_and(|value| value.is_labelled) && span.len() > 1;
            let is_qualified = span.start > 0
                && tokens[span.start].gap == Gap::Space
                && !tokens[span.start - 1].is_cell();
            let is_of_board = is_qualified && is_field && role(span.start - 1) == Role::Tiles;
            span.start -= usize::from(is_of_board);
            sizes.push((size, is_field && (is_of_board || !is_qualified)));
            taken[span.clone()].fill(true);
            index = span.end;
        }
    }
    let rest = without(tokens, |index| taken[index]);
    // A size binds where it is a field, or where the line says nothing else that is unknown.
    let is_plain = rest.iter().all(|token| {
        token.is_cell() || Role::of_word(&line.word(token).to_lowercase()) != Role::Unknown
    });
    let fact =
        |(size, is_field)| if is_plain || is_field { Fact::Size(size) } else { Fact::Hint(size) };
    (rest, sizes.into_iter().map(fact).collect())
}
