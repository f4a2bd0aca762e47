//! What every format makes of its text: named values, gathered for each board.

use std::sync::Arc;

use super::error::{Refusal, quote};
use super::names::Role;

/// Many boards may share one, so it is cheap to clone.
#[derive(Clone)]
pub(super) struct Value {
    pub role: Role,
    /// It is empty for a value that is known by its place.
    pub name: Arc<str>,
    pub text: Arc<str>,
    pub line: usize,
}

impl Value {
    pub fn named(name: &str, text: &str, line: usize) -> Value {
        Value { role: Role::of(name), name: name.into(), text: text.into(), line }
    }

    pub fn bare(role: Role, text: &str, line: usize) -> Value {
        Value { role, name: Arc::default(), text: text.into(), line }
    }

    pub fn as_prose(&self) -> Value {
        Value::bare(Role::Prose, &self.name, self.line)
    }

    pub fn written(&self) -> String {
        let sign = if self.name.is_empty() || self.text.is_empty() { "" } else { ": " };
        [&self.name, sign, &self.text].concat()
    }

    /// The text without the quotes and marks around it.
    pub fn plain(&self) -> &str {
        self.text.trim_matches(|mark: char| {
            mark.is_whitespace() || matches!(mark, '"' | '\'' | ',' | ';')
        })
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        let plain = self.plain();
        words.iter().any(|word| word.eq_ignore_ascii_case(plain))
    }

    /// A null or empty value says nothing.
    pub fn is_void(&self) -> bool {
        self.is_any(&["", "null", "none", "nan", "[]", "{}"])
    }

    /// `rest` goes on from this value in quotes.
    pub fn refuse(&self, rest: &str) -> Refusal {
        Refusal::new(self.line, format!("{} {rest}", quote(&self.written())))
    }

    pub fn maybe_goal(&self) -> Refusal {
        Refusal::maybe_goal(self.line, &quote(&self.written()))
    }
}

/// The values of one board, its own text among them.
pub(super) struct Entry {
    pub line: usize,
    pub values: Vec<Value>,
    /// Why its format refuses it.
    pub refusal: Option<Refusal>,
}

impl Entry {
    pub fn new(line: usize, values: Vec<Value>) -> Entry {
        Entry { line, values, refusal: None }
    }

    pub fn of_tiles(text: &str, line: usize) -> Entry {
        Entry::new(line, vec![Value::bare(Role::Tiles, text, line)])
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &Value> + Clone {
        self.values.iter().filter(move |value| value.role == role && !value.is_void())
    }
}

pub(super) enum Piece {
    Entry(Entry),
    Refusal(Refusal),
    Skipped(Value),
}
