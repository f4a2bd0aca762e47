//! Free text: what each of its lines is, and when a board may be answered.

mod find;
mod grid;
mod layout;
mod line;
mod scope;

use std::io::Read;

use itertools::Itertools;

use self::find::{Found, Search};
use self::layout::Layout;
use self::line::{Ahead, Line};
use self::scope::Scope;
use super::cells::Cells;
use super::doubts::check_unused;
use super::entry::{Entry, Piece, Value};
use super::error::{Refusal, quote};
use super::names::Role;
use super::options::ReadOptions;
use super::prose::{are_alike, is_moves, numbers, oblong_area, topics};
use super::puzzle::{self, named_goal};
use super::size::{sides, stated_area};
use crate::board::Goal;

const STRAY: &str = "is no board; if it is a title, end it with a colon";

pub(super) struct Lines<R> {
    pub ahead: Ahead<R>,
    pub options: ReadOptions,
    scope: Scope,
    /// The title or key that the next board stands under, and the last that a board stood under.
    label: Option<Value>,
    last_label: Option<Value>,
    layout: Option<Layout>,
    /// Whether the last board is the second, has no label, and is a named goal.
    may_be_pair: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(bytes: R, options: ReadOptions) -> Lines<R> {
        let ahead = Ahead::new(bytes, options.blank.clone());
        let (scope, label, last_label, layout, may_be_pair) = Default::default();
        Lines { ahead, options, scope, label, last_label, layout, may_be_pair }
    }

    /// Whether no board has come yet, and no goal is to come.
    pub fn is_at_start(&self) -> bool {
        self.scope.boards == 0 && !self.is_under(Role::Goal)
    }

    /// What holds for the boards of another format, which takes the rest of the input.
    pub fn shared(&self) -> impl Iterator<Item = Value> {
        let title = self.label.iter().map(Value::as_prose);
        self.scope.values().filter(|value| value.role.is_shared()).cloned().chain(title)
    }

    /// Reads a line or a grid, unless the input has ended.
    pub fn step(&mut self) -> Option<Vec<Piece>> {
        let Some(line) = self.ahead.peek(0).cloned() else { return self.end() };
        let (text, number) = (line.text.trim_matches([' ', '\t', ',', ';', '"']), line.place.line);
        self.scope.paragraph += usize::from(line.is_empty || line.is_item);
        self.scope.has_items |= line.is_item;
        let names_goal = |role| role == Role::Goal && named_goal(text).is_some();
        let is_setting = |role: Role| role.is_setting() && role != Role::Goal || names_goal(role);
        let is_short = || line.key.is_empty() && !text.is_empty() && numbers(text).count() < 3;
        let is_key = |label: &Value| is_setting(label.role) && numbers(&label.name).count() == 0;
        let above = self.label.take_if(|label| is_short() && is_key(label));
        let value = Value::named(above.as_ref().map_or(&*line.key, |it| &it.name), text, number);
        let found = if is_setting(value.role) { None } else { self.find(&line, value.role) };
        for _ in 0..=found.as_ref().map_or(0, |found| found.lines_below) {
            let Line { comment, place, error, .. } = self.ahead.pop()?;
            comment.into_iter().for_each(|it| self.skip(Value::bare(Role::Prose, &it, place.line)));
            self.scope.events.extend(error.map(|it| Piece::Refusal(Refusal::new(number, it))));
        }
        match found {
            Some(found) => self.boards(found, &line),
            None if text.is_empty() && value.name.is_empty() => {}
            None => self.other(value, line.is_indented),
        }
        Some(std::mem::take(&mut self.scope.events))
    }

    fn end(&mut self) -> Option<Vec<Piece>> {
        self.set_label(None);
        let has_goal = self.knows_goal();
        let late = Entry::new(0, self.scope.place(false, &self.options));
        let is_idle = |value: &&Value| value.role.is_setting() || numbers(&value.text).count() > 8;
        let idle = late.values.iter().find(is_idle).filter(|_| self.scope.boards == 0);
        let idle = idle.map(|it| it.refuse("has no board to go with; put that on its own line"));
        let late = check_unused(&late, has_goal, self.options.order.is_some()).err().or(idle);
        self.scope.events.extend(late.map(Piece::Refusal));
        if let Some(second) = self.scope.held.last().filter(|_| self.may_be_pair) {
            let doubt = Refusal::maybe_goal(second.line, "this second board");
            self.scope.held.iter_mut().for_each(|entry| entry.refusal = Some(doubt.clone()));
        }
        self.scope.release();
        Some(std::mem::take(&mut self.scope.events)).filter(|events| !events.is_empty())
    }

    fn is_under(&self, role: Role) -> bool {
        self.label.as_ref().is_some_and(|label| label.role == role)
    }

    fn knows_goal(&self) -> bool {
        self.options.has_goal || self.scope.values().any(|value| value.role == Role::Goal)
    }

    /// A label with no board under it is prose.
    fn set_label(&mut self, label: Option<Value>) {
        if let Some(old) = std::mem::replace(&mut self.label, label) {
            self.skip(old.as_prose());
        }
    }

    /// Keeps what may be a reason to refuse.
    fn skip(&mut self, value: Value) {
        let may_be_cells = value.text.starts_with("# ") && !sides(&value.text[1..]).is_empty();
        let may_matter = !topics(&value.text).is_empty() || oblong_area(&value.text).is_some();
        if value.role == Role::Unknown || may_be_cells || may_matter {
            self.scope.add(value.clone(), false);
        }
        self.scope.events.push(Piece::Skipped(value));
    }

    /// `role` is that of the line's key. Under a key that names no board, only a good one counts.
    fn find(&mut self, line: &Line, role: Role) -> Option<Found> {
        let is_for_board = line.key.is_empty() || role.is_board() || role == Role::Goal;
        // Such a key may also stand before a long id, or a list such as `1 2 3 4`.
        let is_list = |it: Cells| it.width.is_none() && (it.tiles.len() < 9 || it.lacks_blank());
        let is_numbered = line.key.contains(char::is_numeric) || numbers(&line.text).count() > 7;
        let may_be_label = matches!(role, Role::Unknown | Role::Solved) || is_numbered;
        let is_value = || Cells::parse(&line.text, 1, None).is_ok_and(is_list) || !may_be_label;
        if line.text.is_empty() || !is_for_board && is_value() {
            return None;
        }
        let is_labelled = self.label.is_some() || !line.key.is_empty();
        let search = Search {
            area: self.options.size.map(|size| size.area()).or(stated_area(self.scope.values())),
            blank: self.options.blank.as_deref(),
            layout: self.layout.clone().filter(|_| !is_labelled),
            is_labelled,
            is_held: is_labelled || self.scope.boards == 0 && !self.knows_goal(),
        };
        search.find(line, &mut self.ahead).filter(|found| is_for_board || !found.is_bad)
    }

    /// A line with no board: a label, a named value, a heading or a title.
    fn other(&mut self, value: Value, is_indented: bool) {
        let (text, line) = (&*value.text.clone(), value.line);
        let is_heading = !sides(&text.replace('-', "")).is_empty() && numbers(text).count() < 3;
        let is_under = self.scope.paragraph == self.scope.board_paragraph;
        let is_in_list = is_under && self.layout.is_some() && self.last_label.is_none();
        // What follows a second sign may be any other value.
        let has_more = text.contains('=') || text.contains(": ");
        if value.name.is_empty() && is_heading {
            let role = match sides(text)[..] {
                [2..=100, 2..=100] => Role::Size,
                _ if numbers(text).count() == 1 => Role::Count,
                _ => Role::Unknown,
            };
            self.scope.add(Value { role, ..value }, false);
        } else if self.scope.boards == 0 && value.name.is_empty() && is_moves(text) {
            self.scope.events.push(Piece::Refusal(value.refuse("are moves; give their board")));
        } else if is_in_list && value.name.is_empty() && Role::of(text) == Role::Unknown {
            self.scope.events.push(Piece::Refusal(value.refuse(STRAY)));
        } else if value.name.is_empty() || text.is_empty() {
            let label = Value::named(&value.written(), "", line);
            let is_title = !label.role.is_setting() && label.role != Role::Start;
            self.scope.paragraph += usize::from(is_title);
            self.set_label(Some(label));
        } else if has_more || value.role == Role::Unknown || value.role.is_board() {
            self.skip(Value { role: Role::Unknown, ..value });
        } else {
            self.scope.add(value, is_indented);
        }
    }

    /// Takes boards under their label, which may make them a goal.
    fn boards(&mut self, mut found: Found, line: &Line) {
        let key = if line.key.is_empty() { &found.words_before } else { &line.key };
        let is_within_goal = self.is_under(Role::Goal) && Role::of(key) == Role::Tiles;
        if !key.is_empty() && !is_within_goal {
            self.set_label(Some(Value::named(key, "", line.place.line)));
            let number = numbers(key).exactly_one().ok().filter(|_| !key.contains('['));
            let id = self.is_under(Role::Unknown).then(|| key.clone());
            let id = id.or(number.map(|number| number.to_string())).unwrap_or_default();
            found.entries[0].values.push(Value::bare(Role::Id, &id, line.place.line));
        }
        let has_start = self.last_label.as_ref().is_some_and(|label| label.role.is_board());
        let is_goal = self.is_under(Role::Goal) || self.is_under(Role::Solved) && has_start;
        let mut label = self.label.take();
        self.layout = found.layout;
        for mut entry in found.entries {
            entry.values[0].name = label.as_ref().map(|it| it.name.clone()).unwrap_or_default();
            if is_goal {
                entry.values[0].role = Role::Goal;
                let values = entry.values.into_iter().filter(|value| value.role.is_shared());
                values.for_each(|it| self.scope.add(it, line.is_indented && self.scope.has_items));
            } else {
                self.start(entry, label.take(), found.lines_below == 0);
            }
        }
    }

    /// Answers a bare line at once. Any other board may wait for its goal.
    fn start(&mut self, mut entry: Entry, label: Option<Value>, is_line: bool) {
        if let Some(label) = &label {
            let last = self.last_label.replace(label.clone());
            if self.scope.boards > 0 && !last.is_some_and(|it| are_alike(&it.name, &label.name)) {
                let what = format!("the board under {}", quote(&label.name));
                for entry in self.scope.held.iter_mut().chain([&mut entry]) {
                    entry.refusal.get_or_insert(Refusal::maybe_goal(label.line, &what));
                }
            }
            if !label.role.is_board() && label.role != Role::Id {
                self.skip(label.as_prose());
            }
        }
        entry.values.extend(self.scope.place(true, &self.options));
        let is_bare = label.is_none() && !self.knows_goal();
        self.may_be_pair = is_bare && self.scope.boards == 2 && self.is_named_goal(&entry);
        if !self.may_be_pair {
            self.scope.release();
        }
        self.scope.held.push(entry);
        let may_get_goal = self.may_be_pair || is_bare && self.scope.boards == 1 && !is_line;
        if label.is_none() && self.scope.own_roles.is_empty() && !may_get_goal {
            self.scope.release();
        }
    }

    /// The usual goal does not count once the first board is answered, since that answer is right.
    fn is_named_goal(&self, entry: &Entry) -> bool {
        let Ok((record, _)) = puzzle::read(entry, false, &self.options) else { return false };
        let goals = &Goal::NAMED[usize::from(self.scope.held.is_empty())..];
        goals.iter().any(|goal| goal.board(record.board.shape()).as_ref() == Ok(&record.board))
    }
}
