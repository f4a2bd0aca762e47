//! The names of keys, columns and labels, from `names.txt`. One counts only if all of it is known.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

/// What a value is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumString)]
pub(super) enum Role {
    Tiles,
    /// The goal, if it is a board beside a start. It may also say whether a search succeeded.
    Solved,
    Id,
    Start,
    Goal,
    Size,
    Width,
    Height,
    Order,
    Metric,
    Colours,
    Costs,
    Blank,
    /// A bare number, which may count the boards, their tiles or their rows.
    Count,
    Moves,
    Length,
    /// A measurement, or some other fact that cannot change a puzzle.
    Harmless,
    Filler,
    Unknown,
    /// A title, a comment, or a column of unknown results.
    Prose,
}

/// The role of `word` in one of the lists of `names.txt`: `""`, `"Whole"` or `"Warns"`.
pub(super) fn look_up(list: &str, word: &str) -> Option<Role> {
    static WORDS: LazyLock<FxHashMap<(&str, &str), Role>> = LazyLock::new(|| {
        let lines = include_str!("names.txt").lines().filter(|line| !line.starts_with('#'));
        let entries = lines.filter_map(|line| line.split_once(": ")).flat_map(|(head, words)| {
            let (list, role) = head.split_once(' ').unwrap_or(("", head));
            words.split(' ').map(move |word| ((list, word), role.parse().expect("a role")))
        });
        entries.collect()
    });
    WORDS.get(&(list, word)).copied()
}

/// The words of a text in small letters. They may be joined as in `goal_state` or `goalState2`.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let goes_on = |one: &char, next: &char| {
        one.is_alphabetic() && next.is_alphabetic() && !(one.is_lowercase() && next.is_uppercase())
    };
    let words = letters.chunk_by(goes_on).filter(|word| word[0].is_alphabetic());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

impl Role {
    pub fn of(name: &str) -> Role {
        let words = words_of(name);
        let role_of = |word: &String| {
            let stem = ["state", "board", "zustand", "状态"].map(|end| word.strip_suffix(end));
            let mut forms = stem.into_iter().flatten().chain([&**word]);
            forms.find_map(|form| look_up("", form)).unwrap_or(Role::Unknown)
        };
        let roles = words.iter().map(role_of).filter(|&role| role != Role::Filler).sorted();
        let whole = look_up("Whole", &words.concat()).or((name == "->").then_some(Role::Goal));
        whole.or(roles.reduce(Role::combined)).unwrap_or(Role::Unknown)
    }

    /// The role of two words together, as in "board size". `self` is not the greater.
    fn combined(self, other: Role) -> Role {
        match (self, other) {
            (Role::Id, Role::Start) => Role::Id,
            (Role::Tiles | Role::Solved | Role::Id, _) => other,
            (Role::Start, Role::Size | Role::Harmless) | (Role::Goal, Role::Length) => other,
            (Role::Moves | Role::Length, _) => other,
            _ if self == other => self,
            _ => Role::Unknown,
        }
    }

    pub fn is_board(self) -> bool {
        matches!(self, Role::Tiles | Role::Start)
    }

    /// Whether it says which puzzle a board is.
    pub fn is_setting(self) -> bool {
        (Role::Goal..=Role::Blank).contains(&self)
    }

    pub fn is_shared(self) -> bool {
        self.is_setting() || self >= Role::Unknown || matches!(self, Role::Solved | Role::Count)
    }
}
