//! Which boards a value is for.
//!
//! A value above the first board holds for all. One between two boards goes with the board that it
//! touches, or else as the first of its kind did. An indented setting is for one board only.

use std::collections::BTreeSet;

use crate::notation::entry::{Entry, Piece, Value};
use crate::notation::error::Refusal;
use crate::notation::names::Role;
use crate::notation::options::ReadOptions;
use crate::notation::prose::topics;

const UNCLEAR: &str = "may be for either of two boards; put it above them all, or under each";
const LATE: &str = "comes after its board was answered; put it first, or label the board `start:`";

#[derive(Default)]
pub(super) struct Scope {
    pub events: Vec<Piece>,
    pub boards: usize,
    pub paragraph: usize,
    pub board_paragraph: usize,
    /// Whether the boards are the items of a YAML list, each with its own values.
    pub has_items: bool,
    /// The boards that later lines may still add to, or put in doubt.
    pub held: Vec<Entry>,
    /// The settings that some board had to itself, so that each needs its own.
    pub own_roles: BTreeSet<Role>,
    shared: Vec<Value>,
    /// The values since the last board, with their paragraph, and whether indented or in an item.
    recent: Vec<(Value, usize, bool, bool)>,
    roles_above: BTreeSet<Role>,
}

fn are_interchangeable(one: &Value, other: &Value) -> bool {
    let kind = |value: &Value| (value.name.clone(), topics(&value.text));
    one.role == other.role && (one.role < Role::Unknown || kind(one) == kind(other))
}

impl Scope {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.shared.iter().chain(self.recent.iter().map(|(value, ..)| value))
    }

    pub fn add(&mut self, value: Value, is_indented: bool) {
        if self.values().count() >= 256 {
            self.events.push(Piece::Refusal(Refusal::limit(value.line, 256, "named values")));
        } else if self.values().filter(|old| are_interchangeable(old, &value)).count() < 8 {
            self.recent.push((value, self.paragraph, is_indented, is_indented && self.has_items));
        }
    }

    pub fn release(&mut self) {
        for mut entry in self.held.drain(..) {
            let lacks = |role: &&Role| entry.values.iter().all(|value| value.role != **role);
            if let Some(role) = self.own_roles.iter().find(lacks) {
                let cause = format!("the {role:?} above {UNCLEAR}").to_lowercase();
                entry.refusal = Some(Refusal::new(entry.line, cause));
            }
            self.events.push(Piece::Entry(entry));
        }
    }

    /// Shares out the recent values. Returns those of the next board, or else those left over.
    pub fn place(&mut self, has_next: bool, options: &ReadOptions) -> Vec<Value> {
        let (mut own, mut shared) = (Vec::new(), Vec::new());
        for (value, paragraph, is_indented, is_in_item) in std::mem::take(&mut self.recent) {
            let (role, is_under) = (value.role, paragraph == self.board_paragraph);
            let is_over = has_next && paragraph == self.paragraph;
            let is_for_next = match (is_under, is_over) {
                _ if self.boards == 0 || !has_next => has_next,
                _ if role >= Role::Unknown || value.name.is_empty() => true,
                (true, false) => false,
                (false, true) if role != Role::Goal || is_in_item => true,
                _ => self.roles_above.contains(&role),
            };
            let is_overruled = role == Role::Goal && options.has_goal;
            let is_disputed = role.is_setting() && !is_in_item && !is_overruled;
            let is_sure = is_under && !is_over || role == Role::Goal && is_under == is_over;
            let is_first_of_many = self.boards > 1 && !self.own_roles.contains(&role);
            let is_late = is_disputed && !is_for_next && self.boards > 0;
            match self.held.last_mut() {
                Some(last) if !is_for_next || role >= Role::Unknown && is_under => {
                    if is_disputed && (has_next && !is_sure || is_first_of_many) {
                        last.refusal = Some(value.refuse(UNCLEAR));
                    }
                    last.values.push(value.clone());
                }
                None if is_late => self.events.push(Piece::Refusal(value.refuse(LATE))),
                None if !has_next => own.push(value.clone()),
                _ => {}
            }
            self.own_roles.extend((is_disputed && (!is_for_next || is_indented)).then_some(role));
            if is_for_next {
                self.roles_above.insert(role);
                let is_shared = role.is_shared() && !(is_indented && role.is_setting());
                if is_shared { shared.push(value) } else { own.push(value) }
            }
        }
        self.shared.retain(|old| !shared.iter().any(|new| are_interchangeable(old, new)));
        self.shared.extend(shared);
        (self.boards, self.board_paragraph) = (self.boards + usize::from(has_next), self.paragraph);
        own.into_iter().chain(self.shared.iter().filter(|_| has_next).cloned()).collect()
    }
}
