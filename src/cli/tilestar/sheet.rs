//! Replies as CSV: a header, and the flat fields of the JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

/// The fields that make the columns, in order. One that a reply lacks is an empty cell.
#[derive(Clone, Copy)]
pub struct Sheet(pub &'static [&'static [&'static str]]);

const ORIGIN: &[&str] = &["id", "line"];
#[rustfmt::skip]
const SOLUTION: &[&str] = &[
    "size", "board", "goal", "colours", "status", "length", "optimal", "lower_bound", "moves", "notation",
    "algorithm", "heuristic", "metric", "expanded", "generated", "seconds",
];
const VALUES: &[&str] = &[
    "size",
    "board",
    "goal",
    "solvable",
    "hamming",
    "manhattan",
    "linear_conflict",
    "pdb",
    "partitions",
    "colours",
    "metric",
];
const EFFORT: &[&str] =
    &["lower_bound", "length", "optimal", "predicted_expansions", "predicted_seconds"];
const BOARD: &[&str] =
    &["size", "width", "height", "board", "goal", "colours", "metric", "solvable"];
const ERROR: &[&str] = &["error"];

impl Sheet {
    pub const SOLVE: Sheet = Sheet(&[ORIGIN, SOLUTION, ERROR]);
    pub const HINT: Sheet = Sheet(&[ORIGIN, SOLUTION, &["first_moves", "complete"], ERROR]);
    pub const ESTIMATE: Sheet = Sheet(&[ORIGIN, VALUES, ERROR]);
    pub const EFFORT: Sheet = Sheet(&[ORIGIN, VALUES, EFFORT, ERROR]);
    pub const RANDOM: Sheet = Sheet(&[BOARD]);
    pub const AT_DISTANCE: Sheet = Sheet(&[BOARD, &["length"]]);
    pub const BENCH: Sheet =
        Sheet(&[&["stage", "threads", "seconds", "work", "rate", "speedup", "efficiency", "idle"]]);

    fn columns(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied().flatten().copied()
    }

    pub fn header(self, out: &mut impl Write) -> io::Result<()> {
        write_record(out, self.columns().map(str::to_owned))
    }

    pub fn row(self, out: &mut impl Write, reply: &impl Serialize) -> io::Result<()> {
        let fields = serde_json::to_value(reply)?;
        write_record(out, self.columns().map(|name| cell(&fields[name])))
    }
}

fn write_record(out: &mut impl Write, cells: impl Iterator<Item = String>) -> io::Result<()> {
    // The row goes through memory, since the writer would flush `out` when it is dropped.
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells)?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

fn cell(value: &Value) -> String {
    // A spreadsheet would run such text as a formula. An apostrophe keeps it text.
    let is_formula = |text: &str| {
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) if is_formula(text) => format!("'{text}"),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
