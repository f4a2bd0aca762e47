//! Lines to statements: boards, facts, and the breaks between them.

mod boards;
mod titles;

use std::collections::VecDeque;
use std::io::Read;

use super::entry::Entry;
use super::error::{Fault, Mistake, ReadError, quote};
use super::fact::{Fact, Rule};
use super::line::Line;
use super::locate::{Known, Layout};
use super::queue::{Queue, Wait};
use super::record::{ReadNote, ReadOptions};
use super::role::{Role, is_outcome, words_of};
use super::size::Size;
use super::table::Table;
use super::token::{Kind, Token, count_cells};
use super::{header, join, json};

pub(super) enum Statement {
    Board(Entry),
    /// A fact that has no board beside it.
    Fact(usize, Fact),
    Gap,
    Title,
    /// A record begins, whose facts are its own.
    Item,
    Failure(ReadError),
}

/// What a title or a label calls the board after it.
struct Label {
    role: Role,
    text: String,
    line: usize,
    is_title: bool,
}

impl Label {
    /// What it may mean, going by any word in it. Prose has too many words to tell.
    fn likely_role(&self) -> Role {
        match (words_of(&self.text).len(), Role::of_name(&self.text)) {
            (length, _) if length > 2 && self.is_title => self.role,
            (_, Role::Goal | Role::End) | (..=3, Role::Solved) => Role::Solved,
            (..=3, _) if is_outcome(&self.text) => Role::Solved,
            (..=3, Role::Start) => Role::Start,
            _ => self.role,
        }
    }
}

/// What the lines above lead one to expect.
#[derive(Default)]
struct Habits {
    /// The latest sizes, and whether no board has come since.
    sizes: Vec<Size>,
    size_is_fresh: bool,
    likely: Option<Size>,
    layout: Option<Layout>,
    /// The label of the board to come, and the role of the last board's.
    label: Option<Label>,
    last_role: Option<Role>,
    /// The numbers are each tile's cell.
    lists_positions: bool,
    has_titles: bool,
    has_counts: bool,
    /// The line above is a board, so that in a bare list of boards this one should be too.
    in_batch: bool,
    /// The indent of a YAML item that is not the first, and whether a key has ended its list.
    item_indent: Option<usize>,
    is_past_list: bool,
}

impl Habits {
    fn awaits_goal(&self) -> bool {
        self.label.as_ref().is_some_and(|label| label.role == Role::Goal)
    }

    fn end_batch(&mut self) {
        (self.in_batch, self.layout) = (false, None);
    }
}

pub(super) struct Scanner<R> {
    pub queue: Queue<R>,
    pub ready: VecDeque<Statement>,
    pub listener: Option<Box<dyn FnMut(ReadNote) + Send + Sync>>,
    /// Whether a board labelled as a goal is one. To a caller who reads one board, it is that.
    pub has_goals: bool,
    /// The first titles, which may show what an input with no board is.
    pub skipped: String,
    table: Option<Table>,
    above: Habits,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R, options: ReadOptions) -> Scanner<R> {
        let (table, queue) =
            (options.columns.clone().map(Table::given), Queue::new(source, options));
        let (ready, listener, skipped, above) = Default::default();
        Scanner { queue, ready, listener, has_goals: true, skipped, table, above }
    }

    /// Whether to read on without keeping a pipe's writer waiting for an answer.
    pub fn may_go_on(&mut self) -> bool {
        self.above.lists_positions || self.above.awaits_goal() || self.queue.has_arrived()
    }

    /// Adds the statements of the next line or lines to `ready`. False at the end of the input.
    pub fn advance(&mut self) -> bool {
        match self.queue.pop() {
            Some(Ok(line)) => self.scan(line),
            Some(Err(error)) => self.ready.push_back(Statement::Failure(error)),
            None => match self.above.label.take().filter(|label| label.role == Role::Goal) {
                Some(Label { line, .. }) => {
                    self.state(line, [Fact::goal_cells(Err(Fault::NothingFollows.at(line)))])
                }
                None => return false,
            },
        }
        for (line, fact) in self.comment_facts() {
            self.state(line, [fact]);
        }
        true
    }

    pub fn note(&mut self, line: usize, words: impl FnOnce() -> String) {
        if let Some(listener) = &mut self.listener {
            listener(ReadNote::Detail(format!("line {line}: {}", words())));
        }
    }

    fn scan(&mut self, mut line: Line) {
        if self.scan_like_above(&line) {
            return;
        }
        let is_outside = |indent| line.content().contains(':') && line.indent() <= indent;
        self.above.is_past_list |= self.above.item_indent.is_some_and(is_outside);
        if line.opens_record() {
            let Some(rest) = self.scan_record(line) else { return };
            line = rest;
        }
        if line.is_gap() {
            self.above.in_batch = false;
            return self.ready.push_back(Statement::Gap);
        }
        if line.text.trim_start().to_ascii_lowercase().starts_with("(define") {
            self.queue.source.stop();
            return self.fail(Fault::Foreign("PDDL").at(line.number));
        }
        if !line.is_decoration() && self.scan_table(&line) {
            return;
        }
        let (line, facts) = match join::list(line, &mut self.queue) {
            Ok(joined) => joined,
            Err(mistake) => return self.fail(mistake),
        };
        if line.is_decoration() {
            return self.scan_comment(&line);
        }
        let line = join::value(line, &mut self.queue);
        let mut line = join::packed_rows(line, &mut self.queue);
        if !self.above.in_batch {
            line = join::column(line, self.known().area.or(self.known().hint), &mut self.queue);
        }
        if let Some(size) = join::size_heading(&line, !self.above.sizes.is_empty(), &mut self.queue)
        {
            self.above.in_batch = false;
            return self.state(line.number, [Fact::Size(size)]);
        }
        match line.tokens[..] {
            // With one delimiter, it is a row of two cells, one of them empty.
            [Token { kind: Kind::Number(count), .. }] if line.padded.len() != 2 => {
                self.scan_count(&line, count as usize)
            }
            _ => self.scan_text(&line, facts),
        }
    }

    /// Reads JSON. Any other record is free text, of which the first part is returned.
    fn scan_record(&mut self, line: Line) -> Option<Line> {
        let number = line.number;
        let (objects, rest) = json::read(line, &mut self.queue);
        for object in objects {
            match object {
                Ok((entries, facts)) if entries.is_empty() => {
                    // An object with no board may hold the settings of those that follow.
                    let is_setting = |it: &Fact| it.topic().is_some() || it.size().is_some();
                    if self.above.in_batch && !facts.iter().any(is_setting) {
                        self.fail(Fault::NotABoard("an object with none".into()).at(number));
                    }
                    self.ready.push_back(Statement::Title);
                    self.state(number, facts.into_iter().filter_map(Fact::inherited));
                }
                Ok((entries, _)) => self.records(entries),
                Err(mistake) => self.fail(mistake),
            }
        }
        let line = rest?;
        if line.opens_record() {
            self.ready.push_back(Statement::Item);
            let is_later_item = self.above.last_role.is_some();
            let item_indent =
                Some(line.indent()).filter(|_| is_later_item && !line.text.contains('{'));
            self.above = Habits { has_titles: true, item_indent, ..Habits::default() };
        }
        let part = |text: &str| Line::new(line.number, text.to_owned(), &self.queue.options);
        let text = line.text.trim_start().strip_prefix("- ").unwrap_or(&line.text);
        let mut parts = text.split_inclusive('}').map(part);
        let first = parts.next();
        let others = parts.collect();
        self.queue.put_back(others);
        first
    }

    fn scan_table(&mut self, line: &Line) -> bool {
        let in_batch = self.above.in_batch;
        let may_head = line.tokens.iter().any(|it| !it.is_cell())
            && (!in_batch || count_cells(&line.tokens) == 0);
        if may_head && let Some(table) = header::table(line, self.queue.peek(0, Wait::No)) {
            if self.queue.options.columns.is_none() {
                self.note(line.number, || format!("columns {}", table.describe()));
                self.table = Some(table);
            }
            self.above.end_batch();
            self.ready.push_back(Statement::Title);
            return true;
        }
        let is_goal = self.above.label.as_ref().is_some_and(|label| label.role.is_goal());
        let table = self.table.as_mut().filter(|_| !is_goal);
        let entries = table.and_then(|table| table.row(line, in_batch, &mut self.queue));
        entries.map(|entries| self.records(entries)).is_some()
    }

    fn known(&self) -> Known<'_> {
        let area = self.queue.options.size.map(|size| size.area());
        let hint = area_of(self.above.sizes.iter().copied());
        Known { area, hint, above: self.above.layout.as_ref(), is_field: false }
    }

    fn records(&mut self, entries: Vec<Entry>) {
        (self.above.in_batch, self.above.size_is_fresh, self.above.label) = (true, false, None);
        self.ready.extend(entries.into_iter().map(Statement::Board));
    }

    fn state(&mut self, line: usize, facts: impl IntoIterator<Item = Fact>) {
        for mut fact in facts {
            if let Some(size) = fact.size() {
                if !self.above.size_is_fresh || self.above.sizes.len() > 8 {
                    self.above.sizes.clear();
                }
                self.above.sizes.push(size);
                self.above.size_is_fresh = matches!(fact, Fact::Size(_));
            }
            if let Fact::Rule(_, Ok(Rule::GoalCells(cells))) = &mut fact
                && self.above.lists_positions
            {
                *cells = cells.clone().inverted();
            }
            // It may be meant for the whole list, whose earlier boards are answered.
            if let Fact::Rule(topic, rule) = &mut fact
                && self.above.is_past_list
            {
                *rule = Err(Fault::LateRule(*topic).at(line));
            }
            self.ready.push_back(Statement::Fact(line, fact));
        }
    }

    /// Names the board to come. A symbol counts unless the board above had a name of its own.
    fn label(&mut self, role: Role, text: &str, line: usize, is_title: bool) {
        let symbol = Role::of_symbol(text).filter(|_| self.above.last_role != Some(Role::Unknown));
        let label = Label { role: symbol.unwrap_or(role), text: text.to_owned(), line, is_title };
        // What stood under a goal's label was not read as a goal.
        if let Some(unmet) = self.above.label.replace(label)
            && unmet.role == Role::Goal
            && !role.is_goal()
        {
            self.state(unmet.line, [Fact::Doubt(quote(&unmet.text), unmet.line)]);
        }
    }

    fn fail(&mut self, mistake: Mistake) {
        self.ready.push_back(Statement::Failure(mistake.into()));
    }
}

fn area_of(sizes: impl Iterator<Item = Size>) -> Option<usize> {
    Size::joined(sizes).filter_map(Size::area).last()
}
