//! Free text with no board in it: labels, settings, titles and comments.

use std::io::Read;

use super::boards::id;
use super::{Habits, Label, Scanner, Statement};
use crate::notation::error::{Fault, quote};
use crate::notation::fact::{Fact, Target};
use crate::notation::field::Field;
use crate::notation::line::Line;
use crate::notation::phrase::{Clause, is_data};
use crate::notation::queue::Wait;
use crate::notation::record::ReadOptions;
use crate::notation::remark::{self, mentions_goal, named_goal};
use crate::notation::role::Role;
use crate::notation::size::Size;
use crate::notation::token::Token;

impl<R: Read> Scanner<R> {
    /// A line with no board: a label, settings, or a title.
    pub(super) fn scan_title(
        &mut self,
        line: &Line,
        tokens: &[Token],
        clauses: &[Clause],
        mut facts: Vec<Fact>,
    ) {
        let (number, text) = (line.number, line.words(tokens));
        let has_value = tokens.iter().skip(1).any(|token| token.is_labelled);
        let words: Vec<&str> = tokens.iter().map(|token| line.word(token)).collect();
        // A bare `END` closes a board.
        let is_label = !has_value && !line.content().eq_ignore_ascii_case("end");
        let role = if is_label { Role::of_label(&words.join(" ")) } else { Role::Unknown };
        let awaits_goal = self.above.label.as_ref().is_some_and(|label| label.role == Role::Goal);
        let ends_in_colon = line.ends_in_colon();
        if let Some(goal) = named_goal(text).filter(|_| awaits_goal || mentions_goal(text)) {
            self.above.label = None;
            facts.push(Fact::Goal(number, Ok(Target::Named(goal))));
        } else if !role.is_goal() {
            facts.extend(clauses.iter().flat_map(|clause| self.field(line, clause, false)));
            let opens_with_goal =
                words.first().is_some_and(|first| mentions_goal(first)) && !has_value;
            let may_label = mentions_goal(text)
                && (ends_in_colon
                    || opens_with_goal
                    || self.above.last_role.is_some() && !has_value);
            let is_over_board = may_label
                && self
                    .queue
                    .content(0, [Wait::Yes; 2])
                    .is_some_and(|next| is_data(next.line, &next.line.tokens));
            if is_over_board
                || awaits_goal && role == Role::Unknown && !tokens.is_empty() && !has_value
            {
                facts.push(Fact::Doubt(quote(text), number));
                self.above.label = None;
            }
        }
        let is_marked = ends_in_colon || has_value || role.is_goal() || !facts.is_empty();
        if self.above.in_batch && !self.above.has_titles && !is_marked {
            let fault = remark::foreign(text).unwrap_or(Fault::NotABoard(quote(line.content())));
            return self.fail(fault.at(number));
        }
        facts.extend(remark::sides(text));
        let is_setting = has_value
            || tokens.is_empty()
            || facts.iter().any(Fact::is_goal)
            || clauses.iter().any(|it| it.role < Role::Goal);
        if !is_setting {
            self.ready.push_back(Statement::Title);
            if !awaits_goal
                && is_label
                && (role != Role::Unknown
                    || self.above.label.as_ref().is_none_or(|it| it.role == Role::Unknown))
            {
                self.above.label =
                    Some(Label { role, text: text.to_owned(), line: number, is_title: true });
            }
        }
        let lower = text.to_lowercase();
        let lists_positions = lower.contains("position") && lower.contains("each tile");
        if !role.is_goal()
            && !lists_positions
            && facts.iter().all(|it| matches!(it, Fact::Number(_)))
        {
            self.note(number, || format!("skipped {}", quote(line.content())));
        }
        if self.skipped.len() < 1000 {
            self.skipped.extend([line.content(), "\n"]);
        }
        self.above.lists_positions |= lists_positions;
        self.above.has_titles |= !tokens.is_empty();
        (self.above.in_batch, self.above.layout) = (false, None);
        facts.into_iter().for_each(|fact| self.state(number, fact));
    }

    /// A comment that only says "goal" labels the board under it.
    pub(super) fn scan_comment(&mut self, line: &Line) {
        let (text, role) = (line.comment(), Role::of_label(line.comment()));
        if text.is_empty() {
            return;
        }
        self.note(line.number, || format!("skipped the comment {}", quote(text)));
        let is_label =
            (role.is_goal() || role == Role::Start) && text.matches(char::is_numeric).count() < 3;
        match self.queue.peek(0, Wait::only_if(is_label)) {
            Some(next) if is_label && (next.comment().is_empty() || !next.tokens.is_empty()) => {
                self.above.label =
                    Some(Label { role, text: text.to_owned(), line: line.number, is_title: true });
            }
            Some(_) if is_label && role == Role::Goal => {
                self.state(line.number, Fact::Doubt(quote(text), line.number))
            }
            _ => {}
        }
    }

    /// A number alone: the side of a square, a count of boards, or an id.
    pub(super) fn scan_count(&mut self, line: &Line, count: usize) {
        let heads_grid = self.queue.peek(0, Wait::No).is_some_and(|row| row.tokens.len() == count);
        // Contest files end with a 0.
        if self.above.in_batch && !self.above.has_counts && !heads_grid && count > 0 {
            return self.fail(Fault::NotABoard(quote(line.content())).at(line.number));
        }
        self.note(line.number, || format!("skipped the number {count}"));
        self.above = Habits {
            has_counts: true,
            in_batch: false,
            layout: None,
            likely: Some(Size::Side(count)),
            ..std::mem::take(&mut self.above)
        };
        self.state(line.number, Fact::Number(count));
    }

    /// The facts of a clause that has no board.
    pub(super) fn field(&self, line: &Line, clause: &Clause, is_beside_board: bool) -> Vec<Fact> {
        let (name, text) = (line.words(clause.label), line.words(clause.value));
        let is_field = clause.value.first().is_some_and(|value| value.is_labelled)
            || clause.value.len() == 1 && !name.is_empty();
        let is_prose = clause.role == Role::Goal
            && clause.value.len() > 1
            && named_goal(text).is_none()
            && !is_beside_board;
        match clause.role {
            Role::Unknown
                if name.is_empty()
                    && !text.is_empty()
                    && line.tokens.len() > clause.all.len()
                    && is_data(line, &line.tokens) =>
            {
                let id = id(line, &[], clause.value).map(Fact::Id);
                id.into_iter().chain(remark::doubt(line, clause.all)).collect()
            }
            _ if !is_field || is_prose => Vec::from_iter(remark::doubt(line, clause.all)),
            Role::Unknown if mentions_goal(name) => Vec::from_iter(remark::doubt(line, clause.all)),
            role => {
                Field { name, role, text: text.to_owned() }.facts(line.number, &self.queue.options)
            }
        }
    }

    pub(super) fn comment_facts(&mut self) -> Vec<(usize, Fact)> {
        let facts = |(number, text): (usize, String)| {
            let facts = remark::aside(&Line::new(number, text, &ReadOptions::default()));
            facts.into_iter().map(move |fact| (number, fact))
        };
        self.queue.comments.drain(..).flat_map(facts).collect()
    }
}
