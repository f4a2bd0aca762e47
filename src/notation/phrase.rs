//! A line of free text, cut into its labelled values.

use itertools::Itertools;

use super::cells::is_complete;
use super::line::Line;
use super::packed;
use super::remark::named_goal;
use super::role::Role;
use super::token::{Gap, Token, count_cells};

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
        && (first.is_cell() || tokens[1..].iter().map(|it| it.gap).all_equal() || is_delimited)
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
    let is_known = |token: &Token| Role::is_known(line.word(token));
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
                let is_joined =
                    |at: usize| !tokens[at].is_cell() && tokens[at + 1].gap == Gap::Space;
                let words = (value_from..end - 1).rev();
                words
                    .take_while(|&at| is_joined(at) && joins(&tokens[at]))
                    .last()
                    .unwrap_or(end - 1)
            };
            // Words that no mark sets off from the value before are that value's, unless known.
            let start = first_of(&|_| true);
            let is_set_off =
                start == 0 || tokens[start].gap > Gap::Space && !tokens[start].is_labelled;
            let start = if is_set_off { start } else { first_of(&is_known) };
            // In "goal: number[] = …" the first name is the one that tells.
            let follows_goal = start > 0 && role(&tokens[start - 1]).is_goal();
            match labels.last_mut().filter(|outer| outer.1 == start && follows_goal) {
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
