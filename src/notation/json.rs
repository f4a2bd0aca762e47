//! JSON objects, on one line or many.
//!
//! An array of objects is read an object at a time, so that it may be of any length.

use std::fmt;
use std::io::{self, Read};

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::{Fault, Mistake, quote};
use super::fact::{self, Entry, Fact, Target};
use super::field::{self, Field};
use super::line::Line;
use super::queue::Queue;
use super::record::ReadOptions;
use super::role::Role;
use super::text::MAX_LINE;

const MAX_OBJECT: usize = 16 * MAX_LINE;

/// A value as the fields need it. Unlike `serde_json::Value`, it keeps every key, and their order.
enum Value {
    /// A scalar, or lists of them, as a person would write it.
    Text(String),
    Object(Vec<(String, Value)>),
    /// A list with objects in it.
    List(Vec<Value>),
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Text(String::new()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let (mut texts, mut objects) = (Vec::new(), Vec::new());
        while let Some(item) = items.next_element()? {
            match item {
                Value::Text(text) if text.trim().is_empty() => texts.push("_".to_owned()),
                Value::Text(text) if text.contains([' ', ',']) && !text.starts_with('[') => {
                    texts.push(format!("[{text}]"))
                }
                Value::Text(text) => texts.push(text),
                object => objects.push(object),
            }
        }
        let text = Value::Text(if texts.is_empty() {
            String::new()
        } else {
            format!("[{}]", texts.join(","))
        });
        Ok(if objects.is_empty() {
            text
        } else {
            Value::List(objects.into_iter().chain([text]).collect())
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Value::Object)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Value, D::Error> {
        source.deserialize_any(ValueVisitor)
    }
}

impl Value {
    /// The boards in it, and the facts that it has for the object around it if there are none.
    fn contents(&self, line: usize, options: &ReadOptions) -> (Vec<Entry>, Vec<Fact>) {
        let (mut fields, mut nested) = (Vec::new(), Vec::new());
        match self {
            Value::Text(text) => {
                fields.push(Field { name: "", role: Role::Unknown, text: text.clone() })
            }
            Value::List(items) => nested.extend(items.iter().map(|item| ("", Role::Unknown, item))),
            Value::Object(pairs) => {
                for (name, value) in pairs {
                    match (Role::of_name(name), value) {
                        (Role::Skip, _) => {}
                        (role, Value::Text(text)) => {
                            fields.push(Field { name, role, text: text.clone() })
                        }
                        (role, value) => nested.push((name, role, value)),
                    }
                }
            }
        }
        let (mut entries, mut facts) = field::record(&fields, line, options);
        // Beside an object, "puzzle": "easy" is a title, and no bad board.
        entries.retain(|entry| nested.is_empty() || !entry.is_missing());
        let (mut inner, own) = (Vec::new(), facts.len());
        let has_start = !entries.is_empty() || nested.iter().any(|it| it.1 == Role::Start);
        for (name, role, value) in nested {
            let (boards, said) = value.contents(line, options);
            match (role, &boards[..]) {
                (Role::Goal | Role::End, [goal]) => {
                    facts.push(Fact::Goal(line, goal.cells.clone().map(Target::Cells)))
                }
                (Role::Goal | Role::Metric | Role::Colours, _) => {
                    facts.extend(Field { name, role, text: "{…}".into() }.facts(line, options));
                }
                (_, []) => facts.extend(said.into_iter().filter(|it| !matches!(it, Fact::Id(_)))),
                _ if has_start && !role.is_board() => facts.push(Fact::Doubt(quote(name), line)),
                _ => inner.extend(boards),
            }
        }
        let mut from_nested = facts.split_off(own);
        fact::bound(&mut from_nested);
        entries.iter_mut().for_each(|entry| entry.facts.extend_from_slice(&from_nested));
        facts.append(&mut from_nested);
        inner.iter_mut().for_each(|entry| fact::inherit(&mut entry.facts, &facts));
        entries.append(&mut inner);
        (entries, facts)
    }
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
        let count = match self.rest() {
            [] => match self.queue.take_if(|_| self.total < MAX_OBJECT) {
                Some(next) => {
                    self.lines.push(next);
                    self.at = 0;
                    self.total += 1;
                    return (&b"\n"[..]).read(buffer);
                }
                None => 0,
            },
            mut rest => rest.read(buffer)?,
        };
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
        feed.at += feed.rest().iter().take_while(|byte| b" \t,[]".contains(byte)).count();
        let number = feed.lines[0].number;
        if feed.rest().is_empty() {
            feed.queue.comments.clear();
            return (objects, None);
        }
        feed.total = 0;
        let parsed = feed
            .rest()
            .starts_with(b"{")
            .then(|| Value::deserialize(&mut serde_json::Deserializer::from_reader(&mut feed)));
        match parsed {
            Some(Ok(object)) => objects.push(Ok(object.contents(number, &feed.queue.options))),
            Some(Err(error)) if error.is_eof() => {
                let is_cut_off = feed.total >= MAX_OBJECT;
                let fault = if is_cut_off {
                    Fault::TooLong("object", MAX_OBJECT)
                } else {
                    Fault::UnclosedObject
                };
                objects.push(Err(fault.at(number)));
                feed.queue.source.stop();
                return (objects, None);
            }
            _ => {
                let first = feed.lines.remove(0);
                feed.queue.comments.clear();
                feed.queue.put_back(feed.lines);
                let rest = first.written()[from..].to_owned();
                return (objects, Some(Line::new(number, rest, &feed.queue.options)));
            }
        }
    }
}
