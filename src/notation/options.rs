//! What the reader is told.

use std::str::FromStr;

use itertools::Itertools;

use super::error::quote;
use super::names::Role;
use crate::board::{Letters, Order, Shape};

/// What the reader need not work out for itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of every board. Without it, a flat list is square unless the file says otherwise.
    pub size: Option<Shape>,
    /// The columns of each line.
    pub columns: Option<Columns>,
    /// A symbol for the blank, besides the usual ones.
    pub blank: Option<String>,
    /// How flat lists give a board. Without it they go by rows, unless the file says otherwise.
    pub order: Option<Order>,
    /// The caller has its own goal, so text that may or may not state one is no reason to refuse.
    pub has_goal: bool,
    pub(crate) goal_letters: Option<Letters>,
}

/// The columns of each line, such as `id,tiles,skip,length`. Further ones are skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(pub(super) Vec<String>);

/// Text that is no [`Columns`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected tiles, and any of id, length, size, goal and skip, in their order; found {0}")]
pub struct ParseColumnsError(String);

impl FromStr for Columns {
    type Err = ParseColumnsError;

    fn from_str(text: &str) -> Result<Columns, ParseColumnsError> {
        let names = text.split(',').map(|name| name.trim().to_owned());
        let roles = names.clone().map(|name| Role::of(&name)).filter(|&it| it != Role::Harmless);
        let has_board = roles.clone().filter(|role| role.is_board()).count() == 1;
        let is_sound = has_board && roles.chain([Role::Unknown]).all_unique();
        is_sound.then(|| Columns(names.collect())).ok_or_else(|| ParseColumnsError(quote(text)))
    }
}
