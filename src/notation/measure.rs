//! Sizes in free text, such as `4x3`, `size: 4 by 3`, `width 4` and `3 rows`.

use std::ops::Range;

use super::cells::is_complete;
use super::fact::Fact;
use super::line::{Line, without};
use super::role::Role;
use super::size::Size;
use super::token::{Gap, Token};

/// The tokens of `line` that are no part of a size, and the sizes.
pub(super) fn take_sizes(line: &Line) -> (Vec<Token>, Vec<Fact>) {
    let tokens = &line.tokens[..];
    let role =
        |it: &Token| if it.is_cell() { Role::Unknown } else { Role::of_label(line.word(it)) };
    let words = Words { line, roles: tokens.iter().map(role).collect() };
    let (mut taken, mut sizes, mut index) = (vec![false; tokens.len()], Vec::new(), 0);
    let numbers_lead = words.numbers_lead();
    while index < tokens.len() {
        let found = words.size_at(index, numbers_lead);
        index += 1;
        let Some((size, Range { start, end })) = found else { continue };
        let is_field = end > start + 1 && tokens[start + 1].is_labelled;
        // "Board size: 4" is a field, where "beam width: 4" is about something else.
        let is_qualified =
            start > 0 && tokens[start].gap == Gap::Space && !tokens[start - 1].is_cell();
        let is_of_board = is_qualified && is_field && words.roles[start - 1] == Role::Tiles;
        sizes.push((size, is_of_board || is_field && !is_qualified));
        taken[start - usize::from(is_of_board)..end].fill(true);
        index = end;
    }
    let rest = without(tokens, |index| taken[index]);
    // A size binds where it is a field, or where the line says nothing else that is unknown.
    let is_plain = || rest.iter().all(|token| token.is_cell() || Role::is_known(line.word(token)));
    let is_plain = !sizes.is_empty() && is_plain();
    let fact =
        |(size, is_field)| if is_field || is_plain { Fact::Size(size) } else { Fact::Hint(size) };
    (rest, sizes.into_iter().map(fact).collect())
}

struct Words<'a> {
    line: &'a Line,
    roles: Vec<Role>,
}

impl Words<'_> {
    fn word(&self, at: usize) -> &str {
        self.line.tokens.get(at).map_or("", |token| self.line.word(token))
    }

    fn number(&self, at: usize) -> Option<usize> {
        self.line.tokens.get(at)?.number()
    }

    /// Whether a run of numbers is over at `at`, so that they are no part of a board.
    fn ends(&self, at: usize) -> bool {
        let Some([next, after @ ..]) = self.line.tokens.get(at..) else { return true };
        next.number().is_none()
            || next.is_labelled
            || after.first().is_some_and(|it| it.gap < next.gap)
    }

    /// "2 rows, 8 columns", as opposed to "rows 2, columns 8".
    fn numbers_lead(&self) -> bool {
        let sides = || (0..self.roles.len()).filter(|&at| self.roles[at].is_side());
        let Some((first @ 1.., last)) = sides().next().zip(sides().next_back()) else {
            return false;
        };
        let is_led = self.number(first - 1).is_some() && self.line.tokens[first].gap <= Gap::Dash;
        is_led && (self.number(last + 1).is_none() || !self.ends(last + 2))
    }

    /// `4x3`, `4 by 3`, `4 3` or `4`, and where it ends.
    fn value(&self, at: usize) -> Option<(Size, usize)> {
        let Some(one) = self.number(at) else {
            return Some((Size::of_word(self.word(at))?, at + 1));
        };
        let is_apart = at == 0 || !self.line.tokens[at - 1].is_cell();
        let is_times = is_apart && ["x", "X", "by", "*"].contains(&self.word(at + 1));
        Some(match (self.number(at + 1), self.number(at + 2)) {
            (_, Some(other)) if is_times && self.ends(at + 3) => (Size::Exact(one, other), at + 3),
            (Some(other), _) if self.ends(at + 2) => (Size::EitherWay(one, other), at + 2),
            _ => (Size::Side(one), at + 1),
        })
    }

    /// The size that the token at `index` names or begins, and the tokens that it takes.
    fn size_at(&self, index: usize, numbers_lead: bool) -> Option<(Size, Range<usize>)> {
        let (tokens, role) = (&self.line.tokens, self.roles[index]);
        let side = if role == Role::Width { Size::Width } else { Size::Height };
        let at = index + 1 + usize::from(["is", "of"].contains(&self.word(index + 1)));
        if role == Role::Size {
            return self.value(at).map(|(size, end)| (size, index..end));
        } else if !role.is_side() {
            let (size @ Size::Exact(one, other), end) = self.value(index)? else { return None };
            // After a label, "7 x 4" is rather the first row of a grid.
            let is_row = self.word(index + 1) != "by"
                && (tokens[index].is_labelled || index == 0)
                && end == tokens.len();
            return match end - index {
                1 => Some((size, index..end)),
                _ => (!is_row).then_some((Size::EitherWay(one, other), index..end)),
            };
        } else if numbers_lead {
            return Some((side(self.number(index - 1)?), index - 1..index + 1));
        }
        let Some(number) = self.number(at) else {
            // As in "rows, cols = 2, 8" and "rows x cols: 2x8".
            let is_other =
                |at: &usize| self.roles.get(*at).is_some_and(|it| it.is_side() && *it != role);
            let (size, end) = self.value((at..at + 2).find(is_other)? + 1)?;
            let [one, other] = size.numbers()[..] else { return None };
            let (width, height) = if role == Role::Width { (one, other) } else { (other, one) };
            return Some((Size::Exact(width, height), index..end));
        };
        // In "rows: [[1, 2], …]" and "wide: 1 2 3 0" the word names a board.
        let is_list = tokens[at].gap >= Gap::Quote && !self.ends(at + 1);
        let is_board = is_list || index < 4 && is_complete(&tokens[at..]);
        (!is_board).then_some((side(number), index..at + 1))
    }
}
