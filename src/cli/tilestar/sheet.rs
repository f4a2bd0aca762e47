//! Replies as CSV: a header, and the flat fields of the JSON.

use std::io;

use serde::Serialize;
use serde_json::Value;

use crate::cli::common::steers_a_terminal;

pub struct Sheet {
    /// A field that a reply lacks is an empty cell.
    columns: Vec<String>,
    /// The columns that end the header, until that is written.
    last_columns: Option<Vec<String>>,
}

impl Sheet {
    /// Scripts count on the places of these columns. Any other field of the first reply that is no
    /// list comes after them, or in place of a `..` among them, so that a new field needs no change here.
    pub fn new(columns: &str) -> Sheet {
        let (first, last) = columns.split_once("..").unwrap_or((columns, ""));
        let [first, last] =
            [first, last].map(|it| it.split_whitespace().map(String::from).collect());
        Sheet { columns: first, last_columns: Some(last) }
    }

    /// The first row comes with the header.
    pub fn row(&mut self, reply: &impl Serialize) -> io::Result<Vec<u8>> {
        let fields = serde_json::to_value(reply)?;
        let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
        if let Some(last) = self.last_columns.take() {
            for (name, value) in fields.as_object().into_iter().flatten() {
                if !value.is_array() && !self.columns.contains(name) && !last.contains(name) {
                    self.columns.push(name.clone());
                }
            }
            self.columns.extend(last);
            writer.write_record(&self.columns)?;
        }
        writer.write_record(self.columns.iter().map(|name| cell(&fields[name])))?;
        writer.into_inner().map_err(|error| error.into_error())
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => harmless(text),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// Text that can neither steer a terminal nor run as a formula. A spreadsheet that parts cells at
/// semicolons or tabs begins one after each of those, and an apostrophe keeps that text too.
fn harmless(text: &str) -> String {
    const SEPARATORS: [char; 4] = [';', '\t', '\r', '\n'];
    let mut safe = String::with_capacity(text.len());
    for piece in text.split_inclusive(SEPARATORS) {
        let first = piece.trim_start_matches(|it: char| it == '"' || it.is_whitespace());
        if first.starts_with(['=', '+', '-', '@'])
            || (safe.is_empty() && piece.starts_with(['\t', '\r']))
        {
            safe.push('\'');
        }
        let is_kept = |symbol: char| !steers_a_terminal(symbol) || matches!(symbol, '\t' | '\n');
        safe.extend(piece.chars().map(|it| if is_kept(it) { it } else { '\u{fffd}' }));
    }
    safe
}
