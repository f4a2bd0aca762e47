//! JSON objects, on one line or many.
//!
//! An array of objects is read an object at a time, so that it may be of any length.

use std::fmt;
use std::io::{self, Read};

use serde::de::{Deserialize, Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::entry::Entry;
use super::error::{Fault, Mistake, quote};
use super::fact::{self, Fact};
use super::field::{self, Field};
use super::line::{Line, MAX_NESTING};
use super::prose;
use super::queue::Queue;
use super::role::Role;
use super::text::MAX_LINE;

const MAX_OBJECT: usize = 16 * MAX_LINE;

/// Unlike a `serde_json::Map`, it keeps every key, and their order.
type Pairs<'a> = Vec<(String, &'a RawValue)>;

struct Object;

impl<'de> Visitor<'de> for Object {
    type Value = Pairs<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Pairs<'de>, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect()
    }
}

/// A scalar, or lists of them, as text. `None` if there is an object in it.
fn text_of(value: &RawValue) -> Option<String> {
    match value.get() {
        "null" | "[]" => Some(String::new()),
        json if json.starts_with('"') => serde_json::from_str(json).ok(),
        // pandas writes whole numbers as 7.0.
        json if json.contains('.') && !json.starts_with(['[', '{']) => {
            json.parse::<f64>().ok().map(|it| it.to_string())
        }
        json if json.contains('{') => None,
        // White space in JSON means nothing, but a line end within a string parts rows.
        json => Some(json.replace(['\n', '\t'], " ").replace("\\n", "/")),
    }
}

/// What is in an object or a list, whose items have no names.
fn parts_of(value: &RawValue) -> serde_json::Result<Pairs<'_>> {
    if !value.get().starts_with('[') {
        return Deserializer::from_str(value.get()).deserialize_map(Object);
    }
    let items: Vec<&RawValue> = serde_json::from_str(value.get())?;
    Ok(items.into_iter().map(|item| (String::new(), item)).collect())
}

/// The boards in an object, and the facts that it has for the one around it if there are none.
fn contents(object: &RawValue, at: &Line, depth: isize) -> Contents {
    let line = at.number;
    if depth > MAX_NESTING {
        return Err(Fault::DeepNesting.at(line));
    }
    let pairs = parts_of(object).map_err(|_| Fault::NotText.at(line))?;
    let (mut fields, mut nested) = (Vec::new(), Vec::new());
    for ((name, value), role) in pairs.iter().zip(Role::of_names(pairs.iter().map(|it| &*it.0))) {
        match text_of(value) {
            _ if role == Role::Skip => {}
            Some(text) => fields.push(Field { name, role, value: at.with(text.trim()) }),
            None => nested.push((name, role, value)),
        }
    }
    let (mut entries, mut facts) = field::record(&fields, line);
    // Beside an object, "puzzle": "easy" is a title, and no bad board.
    entries.retain(|entry| nested.is_empty() || !entry.is_missing());
    let (mut inner, mut from_nested) = (Vec::new(), Vec::new());
    let has_start = !entries.is_empty() || nested.iter().any(|it| it.1 == Role::Start);
    for (name, role, value) in nested {
        let (mut boards, said) = contents(value, at, depth + 1)?;
        boards.iter_mut().for_each(|entry| fact::inherit(&mut entry.facts, &prose::in_name(name)));
        match (role, &boards[..]) {
            (Role::Goal | Role::End, [goal]) => {
                from_nested.push(Fact::goal_cells(goal.cells.clone()))
            }
            (Role::Goal | Role::Metric | Role::Colours, _) => {
                from_nested.extend(Field { name, role, value: at.with("{…}") }.facts())
            }
            (_, []) => {
                from_nested.extend(role.is_setting().then(|| Fact::UnreadSize(quote(name))));
                from_nested.extend(prose::variant(name, value.get().starts_with('[')));
                from_nested.extend(said.into_iter().filter(|it| !matches!(it, Fact::Id(_))));
            }
            _ if has_start && !role.is_board() => from_nested.push(Fact::doubt(name, line)),
            _ => inner.extend(boards),
        }
    }
    fact::bound(&mut from_nested);
    entries.iter_mut().for_each(|entry| entry.facts.extend_from_slice(&from_nested));
    facts.append(&mut from_nested);
    inner.iter_mut().for_each(|entry| fact::inherit(&mut entry.facts, &facts));
    entries.append(&mut inner);
    Ok((entries, facts))
}

/// The input from some line on, as bytes. It takes a line only when the parser asks for more.
struct Feed<'a, R> {
    queue: &'a mut Queue<R>,
    lines: Vec<Line>,
    /// How much of the last line was read, and of them all.
    at: usize,
    total: usize,
}

impl<R: Read> Feed<'_, R> {
    fn rest(&self) -> &[u8] {
        self.lines[self.lines.len() - 1].written().as_bytes().get(self.at..).unwrap_or_default()
    }
}

impl<R: Read> Read for Feed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest().is_empty() {
            let Some(next) = self.queue.take_if(|_| self.total < MAX_OBJECT) else { return Ok(0) };
            self.lines.push(next);
            (self.at, self.total) = (0, self.total + 1);
            return (&b"\n"[..]).read(buffer);
        }
        let count = self.rest().read(buffer)?;
        self.at += count;
        self.total += count;
        Ok(count)
    }
}

/// The boards of one object, and its facts.
pub(super) type Contents = Result<(Vec<Entry>, Vec<Fact>), Mistake>;

/// Reads the objects that begin on `line`. What turns out not to be JSON, such as a dictionary of
/// Python, goes back to the queue, and its first line is returned.
pub(super) fn read<R: Read>(line: Line, queue: &mut Queue<R>) -> (Vec<Contents>, Option<Line>) {
    let mut feed = Feed { queue, lines: vec![line], at: 0, total: 0 };
    let mut objects = Vec::new();
    loop {
        feed.lines.drain(..feed.lines.len() - 1);
        let from = feed.at;
        feed.at += feed.rest().iter().take_while(|byte| b" \t,;[]".contains(byte)).count();
        let number = feed.lines[0].number;
        if feed.rest().is_empty() {
            feed.queue.comments.clear();
            return (objects, None);
        }
        feed.total = 0;
        let is_object = feed.rest().starts_with(b"{");
        let parse = || Box::<RawValue>::deserialize(&mut Deserializer::from_reader(&mut feed));
        match is_object.then(parse) {
            Some(Ok(object)) => objects.push(contents(&object, &feed.lines[0], 1)),
            Some(Err(error)) if error.is_eof() => {
                objects.push(Err(match feed.total {
                    ..MAX_OBJECT => Fault::UnclosedObject.at(number),
                    _ => Fault::TooLong("object", MAX_OBJECT).at(number),
                }));
                feed.queue.source.stop();
                return (objects, None);
            }
            _ => {
                let first = feed.lines.remove(0);
                feed.queue.comments.clear();
                feed.queue.put_back(feed.lines);
                return (objects, Some(first.with(&first.written()[from..])));
            }
        }
    }
}
