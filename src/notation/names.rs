//! What titles and labels call the boards after them, which makes some of those goals.

use super::fact::Fact;
use super::role::{Role, words_of};

pub(super) struct Name {
    pub role: Role,
    pub text: String,
    pub line: usize,
    pub is_title: bool,
}

#[derive(Default)]
pub(super) struct Names {
    /// The name of the board to come, and the likely role of the last board's.
    pub next: Option<Name>,
    pub last: Option<Role>,
}

impl Names {
    pub fn awaits(&self, test: impl FnOnce(Role) -> bool) -> bool {
        self.next.as_ref().is_some_and(|name| test(name.role))
    }

    /// Names the board to come. It is a doubt if what stood under "goal" was not read as one.
    pub fn give(&mut self, name: Name) -> Option<Fact> {
        // A symbol counts unless the board above had a name of its own.
        let symbol = Role::of_symbol(&name.text).filter(|_| self.last != Some(Role::Unknown));
        let role = symbol.unwrap_or(name.role);
        let unmet = self.next.replace(Name { role, ..name })?;
        (unmet.role == Role::Goal && !role.is_goal()).then(|| Fact::doubt(&unmet.text, unmet.line))
    }

    /// Whether the name in hand makes the next board a goal, which uses the name up.
    pub fn take_goal(&mut self, has_start: bool) -> bool {
        let has_start = has_start || self.last.is_some_and(Role::is_board);
        let is_goal = self.awaits(|role| role.is_goal() || role == Role::Solved && has_start);
        if is_goal {
            *self = Names::default();
        }
        is_goal
    }

    /// Uses the name up for a start. That implies a goal, so a doubtful name beside it may be one.
    pub fn take_start(&mut self) -> Option<Fact> {
        let (name, last) = (self.next.take(), self.last.replace(Role::Filler));
        let Name { role, text, line, is_title } = name?;
        let (length, by_any_word) = (words_of(&text).len(), Role::of_name(&text));
        let role = match by_any_word {
            // Prose has too many words to tell.
            _ if length > 2 && is_title => role,
            likely if likely.is_goal() || length <= 3 && likely.may_be_goal() => Role::Solved,
            Role::Start if length <= 3 => Role::Start,
            _ => role,
        };
        self.last = Some(role);
        let is_strange = by_any_word == Role::Unknown && !text.contains(char::is_numeric);
        match (last?, role) {
            (Role::Start | Role::Tiles | Role::Filler, Role::Solved) => {
                Some(Fact::doubt(&text, line))
            }
            (Role::Start, Role::Unknown) if is_strange => Some(Fact::doubt(&text, line)),
            (Role::Unknown, _) if by_any_word == Role::Outcome && length <= 2 => {
                Some(Fact::doubt(&text, line))
            }
            (Role::Solved, Role::Start | Role::Tiles) => {
                Some(Fact::Doubt("the board above the one".into(), line))
            }
            _ => None,
        }
    }
}
