//! A board in letters becomes numbered tiles, with the letters of its goal as their colours.

use super::entry::{Entry, Value};
use super::error::Refusal;
use super::names::Role;
use crate::board::Letters;

/// Rewrites an entry if its board is in letters, and tells whether it is.
pub(super) fn number(entry: &mut Entry, asked_goal: Option<&Letters>) -> bool {
    let letters = |value: &Value| Letters::parse(&value.text);
    let start = entry.values.iter().filter(|it| it.role.is_board()).find_map(letters);
    let (Some(start), line) = (start, entry.line) else { return false };
    let own_goals = || entry.all(Role::Goal).filter_map(letters).collect();
    let goals: Vec<Letters> = asked_goal.map_or_else(own_goals, |goal| vec![goal.clone()]);
    let misfit = start.check_goal(goals.first()).err().map(|error| Refusal::new(line, error));
    entry.refusal = misfit.or(entry.refusal.take());
    for value in entry.values.iter_mut().filter(|it| it.role.is_board() || it.role == Role::Goal) {
        value.text =
            letters(value).map_or(value.text.clone(), |it| it.numbered().to_string().into());
    }
    entry.values.extend(goals.iter().map(|it| Value::bare(Role::Colours, &it.to_string(), line)));
    true
}
