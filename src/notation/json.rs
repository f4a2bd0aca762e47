//! JSON and JSON Lines. An outer array streams, and an outer object's values hold for its boards.

use std::io::Read;

use itertools::Itertools;
use serde::de::{self, Deserialize, Deserializer as _, IgnoredAny};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::cells::{is_board, listed};
use super::entry::{Entry, Piece, Value};
use super::error::{Checked, Refusal};
use super::names::Role;
use super::options::ReadOptions;
use super::prose::are_alike;
use crate::sys::{ByteByByte, MAX_AHEAD, MAX_LINE, Source};

const MAX_KEYS: usize = 10_000;
const MAX_SHARED: usize = 64;
const MAX_DEPTH: usize = 16;

/// Whether the text ahead is JSON. A short list without objects is left to the lines.
pub(super) fn starts_here<R: Read>(source: &mut Source<R>) -> bool {
    let mut depth = 0;
    for (at, byte) in source.bytes().enumerate().filter(|(_, byte)| !b" \t".contains(byte)) {
        depth += i32::from(b"[{".contains(&byte)) - i32::from(b"]}".contains(&byte));
        if depth <= 0 || byte == b':' || at >= MAX_LINE {
            return depth > 0;
        }
    }
    false
}

#[derive(Default)]
pub(super) struct Json {
    is_in_array: bool,
    /// Whether the last object was a line of its own, so that a bad one need not end the input.
    is_by_lines: bool,
}

impl Json {
    /// Reads an object or an item of an array, unless the input has ended.
    pub fn step(&mut self, text: &mut Source<impl Read>, with: &ReadOptions) -> Option<Vec<Piece>> {
        // Markdown may fence the JSON in.
        let spaces = text.bytes().take_while(|byte| b" \t\n`".contains(byte)).count();
        text.take(spaces);
        let mark = text.bytes().next().or(self.is_in_array.then_some(0))?;
        if let (b'[', false) | (b',' | b']', true) = (mark, self.is_in_array) {
            (self.is_in_array, text.here.offset) = (mark != b']', text.here.offset + 1);
            return Some(Vec::new());
        }
        let (line, blank) = (text.here.line, with.blank.as_deref());
        let found = self.next_value(text).and_then(|it| entries(&it, line, 0, blank));
        // Settings with no board may be meant for all that follow.
        let has = |it: &Entry, test: fn(Role) -> bool| it.values.iter().any(|it| test(it.role));
        let is_loose = |it: &Entry| has(it, Role::is_setting) && !has(it, Role::is_board);
        let is_lost = found.is_err() && (!self.is_by_lines || text.next_line().is_none());
        if is_lost || found.iter().flatten().any(is_loose) {
            text.stop();
            self.is_in_array = false;
        }
        let events = found.map(|entries| entries.into_iter().map(Piece::Entry).collect());
        Some(events.unwrap_or_else(|refusal| vec![Piece::Refusal(refusal)]))
    }

    fn next_value(&mut self, source: &mut Source<impl Read>) -> Checked<String> {
        let (line, mut length) = (source.here.line, 0);
        let bytes = ByteByByte(source.bytes().inspect(|_| length += 1));
        let parsed = IgnoredAny::deserialize(&mut Deserializer::from_reader(bytes));
        if length == MAX_AHEAD {
            return Err(Refusal::limit(line, MAX_AHEAD, "bytes for a JSON object"));
        } else if let Err(error) = parsed {
            let cause: String = error.to_string().split(" at line").take(1).collect();
            let below = if self.is_by_lines { 0 } else { error.line().saturating_sub(1) };
            let remedy = "use double quotes, and no comments, NaN or trailing commas";
            return Err(Refusal::new(line + below, format!("invalid JSON: {cause}; {remedy}")));
        }
        let text = source.take(length);
        self.is_by_lines = !self.is_in_array && source.here.line == line;
        Ok(text)
    }
}

/// An entry for each board in valid JSON, or one for all its values if it has no board.
fn entries(text: &str, line: usize, depth: usize, blank: Option<&str>) -> Checked<Vec<Entry>> {
    if !has_objects(text) {
        let one = || vec![Entry::of_tiles(&unquoted(text), line)];
        return Ok(listed(text, line, blank).unwrap_or_else(one));
    } else if depth > MAX_DEPTH {
        return Err(Refusal::limit(line, MAX_DEPTH, "levels of JSON"));
    }
    let members = Deserializer::from_str(text).deserialize_any(Members);
    let (mut values, mut groups, mut rest, mut key_line) = (Vec::new(), Vec::new(), text, line);
    for (key, raw) in members.map_err(|_| Refusal::limit(line, MAX_KEYS, "JSON keys"))? {
        let (passed, raw) = (raw.get().as_ptr().addr() - rest.as_ptr().addr(), raw.get());
        (key_line, rest) = (key_line + rest[..passed].matches('\n').count(), &rest[passed..]);
        let value = Value::named(&key, &unquoted(raw), key_line);
        let is_list = || has_objects(raw) || listed(raw, line, blank).is_some();
        let is_nested = match value.role {
            Role::Tiles | Role::Start => is_list(),
            Role::Unknown | Role::Height => is_list() || is_board(&value.text, blank),
            role => role != Role::Goal && raw.starts_with('{'),
        };
        let inner = if is_nested { entries(raw, key_line, depth + 1, blank)? } else { Vec::new() };
        let mut facts = inner.iter().flat_map(|entry| &entry.values).cloned().collect_vec();
        if facts.iter().any(|fact| fact.role.is_board()) || text.starts_with('[') {
            groups.push((value, inner));
        } else if raw.starts_with('{') && facts.iter().any(|fact| fact.role != Role::Unknown) {
            facts.retain(|fact| value.role != Role::Harmless || fact.role.is_setting());
            values.extend(facts.into_iter().chain([value.as_prose()]));
        } else {
            values.push(value);
        }
    }
    let is_own = |value: &Value| value.role.is_board() && is_board(&value.text, blank);
    if groups.is_empty() || values.iter().any(is_own) {
        values.extend(groups.into_iter().map(|(key, _)| Value { role: Role::Unknown, ..key }));
        return Ok(vec![Entry::new(line, values)]);
    }
    share(values, groups).ok_or_else(|| Refusal::limit(line, MAX_SHARED, "shared values"))
}

/// The boards under each key, with the `values` beside those keys.
fn share(mut values: Vec<Value>, groups: Vec<(Value, Vec<Entry>)>) -> Option<Vec<Entry>> {
    let is_alone = matches!(&groups[..], [(_, entries)] if entries.len() == 1);
    values.retain(|value| value.role.is_shared() || is_alone);
    let is_array_of_objects = |key: &Value| key.text.starts_with('[') && has_objects(&key.text);
    let mut keys = groups.iter().map(|(key, _)| key).filter(|key| !is_array_of_objects(key));
    let doubt = keys.find(|key| !are_alike(&groups[0].0.name, &key.name)).map(Value::maybe_goal);
    let mut all = Vec::new();
    for (key, entries) in (values.len() <= MAX_SHARED).then_some(groups)? {
        let label = Some(key.as_prose()).filter(|_| !key.role.is_board());
        for mut entry in entries {
            entry.values.extend(values.iter().chain(&label).cloned());
            all.push(Entry { refusal: entry.refusal.take().or(doubt.clone()), ..entry });
        }
    }
    Some(all)
}

fn has_objects(text: &str) -> bool {
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
}

fn unquoted(text: &str) -> String {
    serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())
}

/// Takes members as they are written, so that long numbers and repeated keys survive.
struct Members;

impl<'de> de::Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        // The parser reports any that are left over.
        std::iter::from_fn(|| map.next_entry().transpose()).take(MAX_KEYS).collect()
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.map(|item| Ok((String::new(), item?))).collect()
    }
}
