//! Tells for each line what it is, and hands its boards and facts to the ledger.

mod free_text;

use std::io::Read;

use super::clause::aside;
use super::entry::Entry;
use super::error::{Fault, ReadError, quote};
use super::fact::{Fact, Rule, Size};
use super::ledger::{Below, Ledger};
use super::line::Line;
use super::locate::{Known, Layout};
use super::names::Names;
use super::queue::Queue;
use super::record::{ReadOptions, Record};
use super::role::Role;
use super::table::Table;
use super::token::{Kind, Token};
use super::{header, join, json, prose};

/// What the lines above lead one to expect.
#[derive(Default)]
struct Habits {
    /// The shape of the last grid, or the square of a number alone.
    likely: Option<Size>,
    layout: Option<Layout>,
    names: Names,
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

pub(super) struct Scanner<R> {
    pub ledger: Ledger,
    /// Whether a board labelled as a goal is one. To a caller who reads one board, it is that.
    pub has_goals: bool,
    queue: Queue<R>,
    table: Option<Table>,
    above: Habits,
    /// The first titles, which may show what an input with no board is.
    skipped: String,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R, options: ReadOptions) -> Scanner<R> {
        let (mut ledger, above, skipped): (Ledger, _, _) = Default::default();
        ledger.options = options.clone();
        let table = options.columns.clone().map(Table::given);
        Scanner {
            ledger,
            has_goals: true,
            queue: Queue::new(source, options),
            table,
            above,
            skipped,
        }
    }

    pub fn next_record(&mut self) -> Option<Result<Record, ReadError>> {
        while self.ledger.ready.is_empty() {
            // A pipe's writer may be waiting for the answer.
            let has_more =
                self.above.lists_positions || self.above.names.awaits(|it| it == Role::Goal);
            if self.ledger.open.is_some() && !has_more && !self.queue.has_arrived() {
                self.ledger.close(Below::Pause);
                break;
            }
            match self.queue.pop() {
                Some(Ok(line)) => self.scan(line),
                Some(Err(error)) => self.ledger.fail(error),
                None => return self.finish(),
            }
            for comment in std::mem::take(&mut self.queue.comments) {
                self.state(comment.number, aside(&comment));
            }
        }
        self.ledger.ready.pop_front()
    }

    fn finish(&mut self) -> Option<Result<Record, ReadError>> {
        if let Some(name) = self.above.names.next.take().filter(|name| name.role == Role::Goal) {
            self.state(name.line, [Fact::goal_cells(Err(Fault::NothingFollows.at(name.line)))]);
        }
        let nothing =
            || prose::foreign(&self.skipped).map_or(ReadError::NoBoard, |it| it.at(1).into());
        self.ledger.finish(nothing);
        self.ledger.ready.pop_front()
    }

    fn scan(&mut self, line: Line) {
        let layout =
            self.above.layout.as_ref().filter(|_| self.above.in_batch && self.table.is_none());
        if let Some(found) = layout.and_then(|layout| layout.again(&line)) {
            return self.board(line.number, found.cells, found.facts);
        }
        let is_outside = |indent| line.content().contains(':') && line.indent() <= indent;
        self.above.is_past_list |= self.above.item_indent.is_some_and(is_outside);
        let Some(line) = self.scan_record(line) else { return };
        if line.is_gap() {
            self.above.in_batch = false;
            return self.ledger.gap();
        } else if line.text.trim_start().to_ascii_lowercase().starts_with("(define") {
            self.queue.source.stop();
            return self.ledger.fail(Fault::Foreign("PDDL").at(line.number));
        } else if !line.is_decoration() && self.scan_table(&line) {
            return;
        }
        let (line, facts) = match join::list(line, &mut self.queue) {
            Ok((line, _)) if line.is_decoration() => return self.scan_comment(&line),
            Ok(joined) => joined,
            Err(mistake) => return self.ledger.fail(mistake),
        };
        let line = join::value(line, &mut self.queue);
        let mut line = join::packed_rows(line, &mut self.queue);
        if !self.above.in_batch {
            line = join::column(line, self.known().area.or(self.known().hint), &mut self.queue);
        }
        let size = join::size_heading(&line, self.ledger.area().is_some(), &mut self.queue);
        match (size, &line.tokens[..]) {
            (Some(size), _) => {
                self.above.in_batch = false;
                self.state(line.number, [Fact::Size(size)]);
            }
            // With one delimiter, it is a row of two cells, one of them empty.
            (_, &[Token { kind: Kind::Number(count), .. }]) if line.padded.len() != 2 => {
                self.scan_count(&line, count as usize)
            }
            _ => self.scan_text(&line, facts),
        }
    }

    /// Reads JSON. Any other record is free text, of which the first part is returned.
    fn scan_record(&mut self, line: Line) -> Option<Line> {
        // As in `const boards = [{"tiles": …}]`.
        let assigned = line.written().split_once('=').filter(|(name, json)| {
            Role::of_name(name) > Role::End
                && json.trim_start_matches([' ', '[']).starts_with("{\"")
        });
        let line = assigned.map(|(_, json)| line.with(json)).unwrap_or(line);
        if !line.opens_record() {
            return Some(line);
        }
        let number = line.number;
        let (objects, rest) = json::read(line, &mut self.queue);
        for object in objects {
            match object {
                Ok((entries, facts)) if entries.is_empty() => {
                    // An object with no board may hold the settings of those that follow.
                    let is_setting = |it: &Fact| it.topic().is_some() || it.size().is_some();
                    if self.above.in_batch && !facts.iter().any(is_setting) {
                        self.ledger.fail(Fault::NotABoard("an object with none".into()).at(number));
                    }
                    self.ledger.title();
                    self.state(number, facts.into_iter().filter_map(Fact::inherited));
                }
                Ok((entries, _)) => self.records(entries),
                Err(mistake) => self.ledger.fail(mistake),
            }
        }
        let line = rest?;
        if line.opens_record() {
            self.ledger.item();
            let is_later_item = self.above.names.last.is_some() && !line.text.contains('{');
            let item_indent = is_later_item.then(|| line.indent());
            self.above = Habits { has_titles: true, item_indent, ..Habits::default() };
        }
        let text = line.text.trim_start().strip_prefix("- ").unwrap_or(&line.text);
        let mut parts = text.split_inclusive('}').map(|part| line.with(part));
        let first = parts.next();
        self.queue.put_back(parts.collect());
        first
    }

    fn scan_table(&mut self, line: &Line) -> bool {
        let in_batch = self.above.in_batch;
        let may_head =
            line.cell_count() < line.tokens.len() && (!in_batch || line.cell_count() == 0);
        if may_head && let Some(table) = header::table(line, self.queue.peek(0, false)) {
            if self.queue.options.columns.is_none() {
                self.ledger.note(line.number, || format!("columns {}", table.describe()));
                self.table = Some(table);
            }
            self.end_batch();
            self.ledger.title();
            return true;
        }
        let table = self.table.as_mut().filter(|_| !self.above.names.awaits(Role::is_goal));
        let entries = table.and_then(|table| table.row(line, in_batch, &mut self.queue));
        entries.map(|entries| self.records(entries)).is_some()
    }

    /// A number alone: the side of a square, a count of boards, or an id.
    fn scan_count(&mut self, line: &Line, count: usize) {
        let below = self.queue.peek(0, false).map_or(0, |row| row.tokens.len());
        let heads_grid = below == count;
        // Contest files end with a 0.
        if self.above.in_batch && !self.above.has_counts && !heads_grid && count > 0 {
            return self.ledger.fail(Fault::NotABoard(quote(line.content())).at(line.number));
        }
        // Some courses give the number of tiles, and under it the blank's cell in the goal.
        if let Some(Size::Side(tiles @ 8..)) = self.above.likely
            && (below == tiles + 1 || below * below == tiles + 1)
            && count < tiles
            && count * count != tiles + 1
        {
            self.state(line.number, [Fact::doubt(line.content(), line.number)]);
        }
        self.ledger.note(line.number, || format!("skipped the number {count}"));
        self.end_batch();
        (self.above.has_counts, self.above.likely) = (true, Some(Size::Side(count)));
        self.state(line.number, [Fact::Number(count)]);
    }

    fn known(&self) -> Known<'_> {
        let area = self.queue.options.size.map(|size| size.area());
        let hint = self.ledger.area();
        Known { area, hint, above: self.above.layout.as_ref(), is_field: false }
    }

    fn end_batch(&mut self) {
        (self.above.in_batch, self.above.layout) = (false, None);
    }

    fn records(&mut self, entries: Vec<Entry>) {
        (self.above.in_batch, self.above.names.next) = (true, None);
        entries.into_iter().for_each(|entry| self.enter(entry));
    }

    fn enter(&mut self, entry: Entry) {
        // A board that is only marked "goal" may be the goal of its neighbours.
        let is_mark =
            |it: &&Fact| matches!(it, Fact::Doubt(text, _) if Role::of_label(text) == Role::Goal);
        self.state(entry.line, entry.facts.iter().find(is_mark).cloned());
        self.ledger.board(entry);
    }

    fn state(&mut self, line: usize, facts: impl IntoIterator<Item = Fact>) {
        for mut fact in facts {
            match &mut fact {
                // It may be meant for the whole list, whose earlier boards are answered.
                Fact::Rule(topic, rule) if self.above.is_past_list => {
                    *rule = Err(Fault::LateRule(*topic).at(line))
                }
                Fact::Rule(_, Ok(Rule::GoalCells(cells))) if self.above.lists_positions => {
                    *cells = cells.clone().inverted()
                }
                _ => {}
            }
            self.ledger.fact(line, fact);
        }
    }
}
