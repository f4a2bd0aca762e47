//! Free text with no board in it: labels, settings, titles and comments.

use std::io::Read;

use itertools::Itertools;

use super::boards::id;
use super::{Scanner, Statement};
use crate::notation::error::{Fault, quote};
use crate::notation::fact::{self, Fact, Topic};
use crate::notation::field::Field;
use crate::notation::line::Line;
use crate::notation::phrase::{Clause, is_data};
use crate::notation::queue::{Ahead, Wait};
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
        // A bare `END` closes a board.
        let is_label = !has_value && !line.content().eq_ignore_ascii_case("end");
        let words = tokens.iter().map(|token| line.word(token)).join(" ");
        let role = if is_label { Role::of_label(&words) } else { Role::Unknown };
        let awaits_goal = self.above.awaits_goal();

        // What it says.
        if let Some(goal) = named_goal(text).filter(|_| awaits_goal || mentions_goal(text)) {
            self.above.label = None;
            facts.push(Fact::goal(goal));
        } else if !role.is_goal() {
            facts.extend(clauses.iter().flat_map(|clause| self.field(line, clause, false)));
            let is_prose = role == Role::Unknown && !tokens.is_empty() && !has_value;
            if awaits_goal && is_prose || self.may_label_goal(line, &words, has_value) {
                self.above.label = None;
                facts.push(Fact::Doubt(quote(text), number));
            }
        }
        if line.ends_in_colon() && (role == Role::Size || role.is_side()) {
            facts.push(Fact::UnreadSize(quote(line.content())));
        }

        // Among boards that have no titles, it is rather a bad board.
        let is_marked = line.ends_in_colon() || has_value || role.is_goal() || !facts.is_empty();
        if self.above.in_batch && !self.above.has_titles && !is_marked {
            let fault = remark::foreign(text).unwrap_or(Fault::NotABoard(quote(line.content())));
            return self.fail(fault.at(number));
        }
        facts.extend(remark::sides(text));

        // Unless it is a setting, it parts the boards and may name the next.
        let is_setting = has_value || tokens.is_empty() || fact::states(&facts, Topic::Goal);
        if !is_setting && clauses.iter().all(|clause| clause.role >= Role::Goal) {
            self.ready.push_back(Statement::Title);
            let takes_over = match self.above.label.as_ref().map(|label| label.role) {
                None | Some(Role::Unknown) => true,
                Some(Role::Goal) => role == Role::Start,
                Some(_) => role != Role::Unknown,
            };
            if is_label && takes_over {
                self.label(role, text, number, true);
            }
        }
        let lower = text.to_lowercase();
        if lower.contains("position") && lower.contains("each tile") {
            self.above.lists_positions = true;
        } else if !role.is_goal() && facts.iter().all(|it| matches!(it, Fact::Number(_))) {
            self.note(number, || format!("skipped {}", quote(line.content())));
        }
        if self.skipped.len() < 1000 {
            self.skipped.extend([line.content(), "\n"]);
        }
        self.above.has_titles |= !tokens.is_empty();
        self.above.end_batch();
        self.state(number, facts);
    }

    /// Whether `words` speak of a goal, and stand over a board as its label would.
    fn may_label_goal(&mut self, line: &Line, words: &str, has_value: bool) -> bool {
        let is_placed =
            self.above.last_role.is_some() || words.split(' ').take(1).any(mentions_goal);
        let is_board = |next: Ahead| is_data(next.line, &next.line.tokens);
        mentions_goal(words)
            && (line.ends_in_colon() || is_placed && !has_value)
            && self.queue.content(0, [Wait::Yes; 2]).is_some_and(is_board)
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
                self.label(role, text, line.number, true)
            }
            Some(_) if is_label && role == Role::Goal => {
                self.state(line.number, [Fact::Doubt(quote(text), line.number)])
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
        self.above.end_batch();
        (self.above.has_counts, self.above.likely) = (true, Some(Size::Side(count)));
        self.state(line.number, [Fact::Number(count)]);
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
        let bearing = || remark::bearing(line, clause.all).into_iter();
        let is_part = name.is_empty() && !text.is_empty() && clause.all.len() < line.tokens.len();
        if is_part && is_data(line, &line.tokens) {
            id(line, &[], clause.value).map(Fact::Id).into_iter().chain(bearing()).collect()
        } else if !is_field || is_prose || clause.role == Role::Unknown && mentions_goal(name) {
            bearing().collect()
        } else {
            let field = Field { name, role: clause.role, text: text.to_owned() };
            field.facts(line.number, &self.queue.options)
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
