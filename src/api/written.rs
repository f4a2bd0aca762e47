//! Fields that take a board as text, as a list of numbers, or as a list of rows.

use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a board: text, a list of tile numbers, or a list of rows")]
enum Written {
    Text(String),
    Flat(Vec<i64>),
    Rows(Vec<Vec<i64>>),
}

impl Written {
    /// Lists go through the one reader too, so that they get its checks and its messages.
    fn into_text(self) -> String {
        match self {
            Written::Text(text) => text,
            Written::Flat(tiles) => format!("{tiles:?}"),
            Written::Rows(rows) => format!("{rows:?}"),
        }
    }
}

pub(super) fn board<'de, D: Deserializer<'de>>(field: D) -> Result<String, D::Error> {
    Written::deserialize(field).map(Written::into_text)
}

pub(super) fn goal<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(field)?.map(Written::into_text))
}
