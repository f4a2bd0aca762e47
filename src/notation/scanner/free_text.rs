//! Lines that are neither JSON nor a table: boards, labels, settings, titles and comments.

use std::io::Read;

use itertools::chain;

use super::Scanner;
use crate::notation::cells::Cells;
use crate::notation::clause::{self, aside, is_data};
use crate::notation::entry::Entry;
use crate::notation::error::{Fault, Mistake, quote};
use crate::notation::fact::{self, Fact, Size, Topic};
use crate::notation::field::Field;
use crate::notation::grid::Grid;
use crate::notation::line::Line;
use crate::notation::locate::{self, Found, Known};
use crate::notation::names::Name;
use crate::notation::prose::{self, mentions_goal, named_goal};
use crate::notation::role::Role;
use crate::notation::token::has_blank;

/// How many later lines may be consulted on where the board is in an ambiguous one.
const MAX_LOOK_AHEAD: usize = 16;

impl<R: Read> Scanner<R> {
    /// Reads a line clause by clause. `facts` are those that its brackets gave.
    pub(super) fn scan_text(&mut self, whole: &Line, mut facts: Vec<Fact>) {
        let (line, sizes) = prose::take_sizes(whole);
        let fields = clause::fields(&line);
        facts.extend(sizes.into_iter().chain(prose::by_columns(line.content())));
        if !fields.iter().any(|&(_, has_board)| has_board) {
            return self.scan_title(whole, &line, &fields, facts);
        }
        let (mut boards, mut are_all_starts) = (Vec::new(), true);
        let has_start = fields.iter().any(|(field, _)| field.role.is_board());
        if let (Field { name: "", value, .. }, false) = &fields[0] {
            facts.extend(chain(prose::id(value.all_words()), prose::sides(value.all_words())));
        }
        facts.extend(fields.iter().filter(|it| !it.1).flat_map(|it| clause::facts(&it.0, true)));
        for (index, (field, _)) in fields.iter().enumerate().filter(|(_, it)| it.1) {
            fact::bound(&mut facts);
            let is_first = boards.is_empty();
            self.take_label(field);
            let is_goal = self.above.names.take_goal(!is_first || has_start) && self.has_goals;
            are_all_starts &= is_goal || field.role.is_board();
            let name = if self.above.lists_positions { "" } else { field.name };
            for found in self.boards(field, &facts, index + 1 == fields.len()) {
                let cells = found.cells.and_then(|cells| cells.named(name, line.number));
                let is_shared = |it: &Fact| matches!(it, Fact::Length(_) | Fact::Refusal(_));
                if is_goal {
                    facts.push(Fact::goal_cells(cells));
                    facts.extend(found.facts.into_iter().filter(is_shared));
                } else if is_first || are_all_starts {
                    boards.push((cells, found.facts));
                } else {
                    facts.push(Fact::Refusal(Fault::SecondOnLine));
                }
            }
        }
        self.above.in_batch &= !boards.is_empty();
        self.state(line.number, facts.extract_if(.., |_| boards.is_empty()));
        for (cells, own) in boards {
            self.board(line.number, cells, [&facts[..], &own].concat());
        }
    }

    /// The words before a board name it, in place of any title.
    fn take_label(&mut self, Field { name, role, value }: &Field) {
        let words = value.tokens.iter().take_while(|token| !token.is_cell()).count();
        let text = if name.is_empty() { value.words(&value.tokens[..words]) } else { name };
        // In "goal:" over "tiles: …" or "Row 1: …", the first label is the one that tells.
        let is_inner = name.is_empty()
            || name.to_lowercase().starts_with("row ")
            || *role == Role::Tiles && self.above.names.awaits(Role::is_goal);
        if !text.is_empty() && (self.above.names.next.is_none() || !is_inner) {
            let role =
                if name.is_empty() && text.contains(' ') { Role::of_label(text) } else { *role };
            self.name(role, text, value.number, false);
        }
    }

    fn name(&mut self, role: Role, text: &str, line: usize, is_title: bool) {
        let doubt = self.above.names.give(Name { role, text: text.to_owned(), line, is_title });
        self.state(line, doubt);
    }

    /// The boards of a field. Only one that `ends_line` may go on in the rows below.
    fn boards(
        &mut self,
        Field { name, value, .. }: &Field,
        facts: &[Fact],
        ends_line: bool,
    ) -> Vec<Found> {
        let hint = Size::area_in(facts).or(self.known().hint);
        let (items, known) = (locate::list(value), Known { hint, above: None, ..self.known() });
        if !items.is_empty() {
            // Two boards side by side, also as in `solve([…], […])`, are no list.
            let are_arguments =
                regex!(r"\w\([\[({]").is_match(&value.text) && !value.text.contains("array(");
            let mut boards: Vec<Found> = items.iter().map(|it| locate::board(it, known)).collect();
            if items.len() == 2 && (value.deepest == 0 || are_arguments) {
                boards.truncate(1);
                boards[0].cells = Err(Fault::SecondOnLine.at(value.number));
            }
            self.above.in_batch = true;
            return boards;
        }
        let mut found = self.locate(value, hint);
        let is_like_above =
            found.layout.is_some() && found.layout == self.above.layout && value.tokens.len() > 4;
        if ends_line
            && !is_like_above
            && let Some(mut grid) = self.grid(value)
        {
            grid.facts.extend(prose::bearing(name, value.number));
            return vec![grid];
        }
        self.above.layout = found.layout.clone().or(self.above.layout.take());
        (self.above.likely, self.above.in_batch) = (None, true);
        let is_cut = value.comment().starts_with(char::is_numeric) && value.text.contains("# ");
        if let Err(mistake) = &mut found.cells
            && is_cut
            && !has_blank(&value.tokens)
        {
            mistake.fault = Fault::CutByComment;
        }
        found.facts.splice(..0, prose::id(name).into_iter().chain(prose::sides(name)));
        vec![found]
    }

    /// The grid whose first row is `first`, if rows follow.
    fn grid(&mut self, first: &Line) -> Option<Found> {
        let given = self.queue.options.size.map(Size::of).or(self.ledger.heading());
        let cells = Grid::gather(first, [given, self.above.likely], &mut self.queue)?;
        let (shape, mut facts) = (cells.as_ref().ok().and_then(|cells| cells.rows), Vec::new());
        // A number above the last grid was no count of boards, so rows are missing.
        if let (None, Some(Size::Side(side)), Some(shape)) = (given, self.above.likely, shape)
            && side == shape.width()
            && shape.height() < side
            && self.queue.content(0, [false; 2]).is_none()
        {
            facts.push(Fact::Size(Size::Exact(side, side)));
        }
        self.above.likely = shape.map(Size::of).or(self.above.likely);
        self.end_batch();
        Some(Found { cells, facts, layout: None })
    }

    /// Where a line has two readings, those below may show which of them the file keeps to.
    fn locate(&mut self, value: &Line, hint: Option<usize>) -> Found {
        let found = locate::board(value, Known { hint, ..self.known() });
        if !matches!(
            found.cells,
            Err(Mistake { fault: Fault::EitherColumns | Fault::OblongOrColumns, .. })
        ) {
            return found;
        }
        let known = Known { area: self.known().area, hint, ..Known::default() };
        let layout_below = |index| {
            let next = clause::fields(self.queue.peek(index, false)?).pop()?.0.value;
            (next.tokens.len() == value.tokens.len()).then(|| locate::board(&next, known).layout)
        };
        let layout = (0..MAX_LOOK_AHEAD).map_while(layout_below).flatten().next();
        locate::board(value, Known { above: layout.as_ref(), ..known })
    }

    /// Enters a board, with the doubts that its name and its comments raise.
    pub(super) fn board(
        &mut self,
        line: usize,
        cells: Result<Cells, Mistake>,
        mut facts: Vec<Fact>,
    ) {
        let doubt = self.above.names.take_start();
        self.state(line, doubt);
        facts.extend(self.queue.comments.drain(..).flat_map(|comment| aside(&comment)));
        let cells = if self.above.lists_positions { cells.map(Cells::inverted) } else { cells };
        self.enter(Entry {
            line,
            cells,
            facts,
            is_labelled: self.above.names.last == Some(Role::Start),
        });
    }

    /// A line with no board: a label, settings, or a title. `line` is `whole` without its sizes.
    fn scan_title(
        &mut self,
        whole: &Line,
        line: &Line,
        fields: &[(Field, bool)],
        mut facts: Vec<Fact>,
    ) {
        let (number, text) = (line.number, line.all_words());
        let has_value = line.tokens.iter().skip(1).any(|token| token.is_labelled);
        // A bare `END` closes a board. Between a start and another board it may name that as well.
        let is_bare_end = text.eq_ignore_ascii_case("end") && !line.ends_in_colon();
        let is_between =
            is_bare_end && self.above.names.last == Some(Role::Start) && self.is_over_board();
        let is_end = is_bare_end && !is_between;
        let is_label = !(has_value || is_end || is_between && text == "END");
        let role = if is_label { Role::of_label(text) } else { Role::Unknown };
        let awaits_goal = self.above.names.awaits(|role| role == Role::Goal);

        // What it says.
        if let Some(goal) = named_goal(text).filter(|_| awaits_goal || mentions_goal(text)) {
            self.above.names.next = None;
            facts.push(Fact::goal(goal));
        } else if !role.is_goal() {
            facts.extend(fields.iter().flat_map(|(field, _)| clause::facts(field, false)));
            let is_prose = role == Role::Unknown && !text.is_empty() && !has_value;
            if awaits_goal && is_prose || self.may_label_goal(line, has_value) {
                self.above.names.next = None;
                facts.push(Fact::doubt(text, number));
            }
        }
        if line.ends_in_colon() && (role == Role::Size || role.is_side()) {
            facts.push(Fact::UnreadSize(quote(line.content())));
        }
        if line.ends_in_colon() && line.tokens.len() < 3 {
            facts.extend(prose::variant(text, false));
        }

        // Among boards that have no titles, it is rather a bad board.
        let is_marked =
            line.ends_in_colon() || has_value || is_end || role.is_goal() || !facts.is_empty();
        if self.above.in_batch && !self.above.has_titles && !is_marked {
            let fault = prose::foreign(text).unwrap_or(Fault::NotABoard(quote(line.content())));
            return self.ledger.fail(fault.at(number));
        }
        facts.extend(prose::sides(text));

        // Unless it is a setting, it parts the boards and may name the next.
        let is_setting = has_value || text.is_empty() || fact::states(&facts, Topic::Goal);
        if !is_setting && fields.iter().all(|(field, _)| field.role >= Role::Goal) {
            self.ledger.title();
            let stays = |outer| {
                outer == Role::Goal && role != Role::Start
                    || outer != Role::Unknown && role == Role::Unknown
            };
            if !is_end && !self.above.names.awaits(stays) {
                self.name(role, text, number, true);
            }
        }
        let lower = text.to_lowercase();
        if lower.contains("position") && lower.contains("each tile") {
            self.above.lists_positions = true;
        } else if !role.is_goal() && facts.iter().all(|it| matches!(it, Fact::Number(_))) {
            self.ledger.note(number, || format!("skipped {}", quote(whole.content())));
        }
        if self.skipped.len() < 1000 {
            self.skipped.extend([line.content(), "\n"]);
        }
        self.above.has_titles |= !text.is_empty();
        self.end_batch();
        self.state(number, facts);
    }

    /// Whether `line` speaks of a goal, and stands over a board as its label would.
    fn may_label_goal(&mut self, line: &Line, has_value: bool) -> bool {
        let is_placed = self.above.names.last.is_some()
            || mentions_goal(line.words(&line.tokens[..line.tokens.len().min(1)]));
        mentions_goal(line.content())
            && (line.ends_in_colon() || is_placed && !has_value)
            && self.is_over_board()
    }

    fn is_over_board(&mut self) -> bool {
        self.queue.content(0, [true; 2]).is_some_and(|(next, ..)| is_data(next, &next.tokens))
    }

    /// A comment that only says "goal" labels the board under it.
    pub(super) fn scan_comment(&mut self, line: &Line) {
        let (text, role) = (line.comment(), Role::of_label(line.comment()));
        if !text.is_empty() {
            self.ledger.note(line.number, || format!("skipped the comment {}", quote(text)));
        }
        let is_label =
            (role.is_goal() || role == Role::Start) && text.matches(char::is_numeric).count() < 3;
        let is_no_comment = |next: &Line| next.comment().is_empty() || !next.tokens.is_empty();
        if is_label && self.queue.peek(0, true).is_some_and(is_no_comment) {
            self.queue.comments.retain(|_| !role.is_goal());
            self.name(role, text, line.number, true);
        }
    }
}
