//! Lines of free text that hold a board, or begin one.

use std::io::Read;

use super::{Label, Scanner, Statement, area_of};
use crate::notation::cells::{Cells, is_complete};
use crate::notation::entry::Entry;
use crate::notation::error::{Fault, Mistake, quote};
use crate::notation::fact::{self, Fact};
use crate::notation::grid::{Expected, Grid};
use crate::notation::line::Line;
use crate::notation::locate::{self, Found, Known};
use crate::notation::measure::take_sizes;
use crate::notation::phrase::{self, Clause};
use crate::notation::queue::Wait;
use crate::notation::remark::{self, mentions_goal, named_goal};
use crate::notation::role::{Role, is_outcome};
use crate::notation::size::Size;
use crate::notation::token::{Gap, Kind, Token, count_cells, has_blank};

/// How many later lines may be consulted on where the board is in an ambiguous one.
const MAX_LOOK_AHEAD: usize = 16;

/// A board, good or bad, and the facts in the text around it.
type Reading = (Result<Cells, Mistake>, Vec<Fact>);

impl<R: Read> Scanner<R> {
    /// Reads a line of a batch that is laid out like the one above.
    pub(super) fn scan_like_above(&mut self, line: &Line) -> bool {
        let layout =
            self.above.layout.as_ref().filter(|_| self.above.in_batch && self.table.is_none());
        let Some(found) = layout.and_then(|layout| layout.again(line)) else { return false };
        let facts = beside(line, &[], &found);
        self.board(line.number, found.cells, facts);
        true
    }

    /// Reads a line clause by clause. `facts` are those that its brackets gave.
    pub(super) fn scan_text(&mut self, line: &Line, mut facts: Vec<Fact>) {
        let (tokens, mut sizes) = take_sizes(line);
        sizes.extend(remark::by_columns(line));
        let clauses = phrase::clauses(line, &tokens);
        let is_short_row = line.padded.len() == 2 && count_cells(&line.tokens) == 1;
        let has_board = |clause: &Clause| {
            clause.has_board(line, clauses.len() == 1) || is_short_row && clause.all.len() == 1
        };
        if !clauses.iter().any(has_board) {
            return self.scan_title(line, &tokens, &clauses, sizes);
        }
        facts.append(&mut sizes);
        let mut boards: Vec<Reading> = Vec::new();
        let mut are_all_starts = true;
        let has_start = clauses.iter().any(|clause| clause.role.is_board());
        for (index, clause) in clauses.iter().enumerate() {
            fact::bound(&mut facts);
            if !has_board(clause) {
                facts.extend(self.field(line, clause, !boards.is_empty()));
                continue;
            }
            // As in "goal=first 1 2 3 …", where the label is for the first token alone.
            let parts = clause.split_scalar(line);
            facts.extend(parts.iter().flat_map(|(scalar, _)| self.field(line, scalar, true)));
            let clause = parts.as_ref().map_or(clause, |(_, board)| board);
            let is_first = boards.is_empty();
            self.take_label(line, clause);
            let is_goal = self.takes_goal(!is_first || has_start);
            are_all_starts &= is_goal || clause.role.is_board();
            let (name, ends_line) = (line.words(clause.label), index + 1 == clauses.len());
            let name = if self.above.lists_positions { "" } else { name };
            for (cells, own) in self.clause_boards(line, clause, &facts, ends_line) {
                let cells = cells.and_then(|cells| cells.named(name, line.number));
                if is_goal {
                    let is_shared = |it: &Fact| matches!(it, Fact::Length(_) | Fact::Refusal(_));
                    facts.push(Fact::goal_cells(cells));
                    facts.extend(own.into_iter().filter(is_shared));
                } else if is_first || are_all_starts {
                    boards.push((cells, own));
                } else {
                    facts.push(Fact::Refusal(Fault::SecondOnLine));
                }
            }
        }
        if boards.is_empty() {
            self.above.in_batch = false;
            return self.state(line.number, facts);
        }
        for (cells, own) in boards {
            self.board(line.number, cells, facts.iter().cloned().chain(own).collect());
        }
    }

    /// The words before a board name it, in place of any title.
    fn take_label(&mut self, line: &Line, clause: &Clause) {
        let words = clause.all.iter().take_while(|token| !token.is_cell()).count();
        let text = line.words(&clause.all[..words.max(clause.label.len())]);
        let takes_over = match &self.above.label {
            None => !text.is_empty(),
            // In "goal:" over "tiles: …", the first label is the one that tells.
            Some(outer) if outer.role.is_goal() && clause.role == Role::Tiles => false,
            Some(_) => !clause.label.is_empty(),
        };
        if takes_over {
            self.label(clause.role, text, line.number, false);
        }
    }

    /// Whether the label in hand makes the next board a goal, which uses the label up.
    fn takes_goal(&mut self, has_start: bool) -> bool {
        let has_start = has_start || self.above.last_role.is_some_and(Role::is_board);
        let is_goal =
            |label: &mut Label| label.role.is_goal() || label.role == Role::Solved && has_start;
        let is_goal = self.above.label.take_if(is_goal).is_some() && self.has_goals;
        self.above.last_role = self.above.last_role.filter(|_| !is_goal);
        is_goal
    }

    /// The boards of a clause. Only one that `ends_line` may go on in the rows below.
    fn clause_boards(
        &mut self,
        line: &Line,
        clause: &Clause,
        facts: &[Fact],
        ends_line: bool,
    ) -> Vec<Reading> {
        let hint = area_of(facts.iter().filter_map(Fact::size)).or(self.known().hint);
        self.above.in_batch = true;
        match &locate::list(clause.value)[..] {
            [_] => {}
            [one, other] if line.deepest == 0 || are_arguments(line, one, other) => {
                return vec![(Err(Fault::SecondOnLine.at(line.number)), Vec::new())];
            }
            items => {
                let known = Known { hint, above: None, ..self.known() };
                let read = |found: Found| (found.cells.clone(), beside(line, &[], &found));
                return items.iter().map(|item| read(locate::board(line, item, known))).collect();
            }
        }
        let found = self.locate(line, clause.value, hint);
        let is_like_above =
            found.layout.is_some() && found.layout == self.above.layout && clause.value.len() > 4;
        let may_go_on = ends_line && !is_like_above;
        if may_go_on && let Some(grid) = self.grid(line, clause) {
            return vec![grid];
        }
        let facts = beside(line, clause.label, &found);
        (self.above.layout, self.above.likely) = (found.layout.or(self.above.layout.take()), None);
        let is_cut = line.comment().starts_with(char::is_numeric)
            && line.text.contains("# ")
            && !has_blank(clause.value);
        let explain = |it: Mistake| if is_cut { Fault::CutByComment.at(it.line) } else { it };
        vec![(found.cells.map_err(explain), facts)]
    }

    /// The grid whose first row is the clause's value, if rows follow.
    fn grid(&mut self, line: &Line, clause: &Clause) -> Option<Reading> {
        let heading = Size::joined(self.above.sizes.iter().copied()).last();
        let heading = heading.filter(|_| self.above.size_is_fresh);
        let given = self.queue.options.size.map(Size::of).or(heading);
        let expected = Expected { given, likely: self.above.likely };
        let cells = Grid::gather(line, clause.value, expected, &mut self.queue)?.cells();
        let shape = cells.as_ref().ok().and_then(|cells| cells.rows);
        let mut facts = Vec::from_iter(remark::bearing(line, clause.label));
        // A number above the last grid was no count of boards, so rows are missing.
        if let (None, Some(Size::Side(side)), Some(shape)) = (given, expected.likely, shape)
            && side == shape.width()
            && shape.height() < side
            && self.queue.content(0, [Wait::No; 2]).is_none()
        {
            facts.push(Fact::Size(Size::Exact(side, side)));
        }
        self.above.likely = shape.map(Size::of).or(expected.likely);
        self.above.end_batch();
        Some((cells, facts))
    }

    /// Where a line has two readings, those below may show which of them the file keeps to.
    fn locate<'a>(
        &mut self,
        line: &'a Line,
        tokens: &'a [Token],
        hint: Option<usize>,
    ) -> Found<'a> {
        let found = locate::board(line, tokens, Known { hint, ..self.known() });
        let fault = found.cells.as_ref().err().map(|mistake| &mistake.fault);
        if !matches!(fault, Some(Fault::EitherColumns | Fault::OblongOrColumns)) {
            return found;
        }
        let known = Known { area: self.known().area, hint, ..Known::default() };
        let (count, from) = (line.tokens.len(), line.tokens.len() - tokens.len());
        let layout_below = |index| {
            let next = self.queue.peek(index, Wait::No).filter(|it| it.tokens.len() == count)?;
            Some(locate::board(next, &next.tokens[from..], known).layout)
        };
        let layout = (0..MAX_LOOK_AHEAD).map_while(layout_below).flatten().next();
        locate::board(line, tokens, Known { above: layout.as_ref(), ..known })
    }

    /// States a board, with the doubts that its label and its comments raise.
    fn board(&mut self, line: usize, cells: Result<Cells, Mistake>, mut facts: Vec<Fact>) {
        let label = self.above.label.take();
        let role = label.as_ref().map_or(Role::Filler, Label::likely_role);
        // A start implies a goal, so a board beside it under a doubtful name may be that.
        let doubt = label.zip(self.above.last_role).and_then(|(Label { text, line, .. }, last)| {
            let is_strange =
                Role::of_name(&text) == Role::Unknown && !text.contains(char::is_numeric);
            let suspect = match (last, role) {
                (Role::Start | Role::Tiles | Role::Filler, Role::Solved) => quote(&text),
                (Role::Start, _) if is_strange => quote(&text),
                (Role::Unknown, Role::Solved) if is_strange && is_outcome(&text) => quote(&text),
                (Role::Solved, Role::Start | Role::Tiles) => "the board above the one".to_owned(),
                _ => return None,
            };
            Some(Fact::Doubt(suspect, line))
        });
        self.state(line, doubt);
        let says_goal = |(_, text): &&(usize, String)| Role::of_label(text).is_goal();
        let comment = self.queue.comments.iter().find(says_goal);
        facts.extend(comment.map(|(at, text)| Fact::Doubt(quote(text), *at)));
        facts.extend(self.comment_facts().into_iter().map(|(_, fact)| fact));
        (self.above.last_role, self.above.size_is_fresh) = (Some(role), false);
        let cells = if self.above.lists_positions { cells.map(Cells::inverted) } else { cells };
        let is_labelled = role == Role::Start;
        self.ready.push_back(Statement::Board(Entry { line, cells, facts, is_labelled }));
    }
}

/// Whether two boards stand side by side in a call, as in `solve([…], […])`, and so are no list.
fn are_arguments(line: &Line, one: &[Token], other: &[Token]) -> bool {
    let first = one.iter().find(|token| token.is_cell()).unwrap_or(&one[0]);
    let closed = line.text[one[one.len() - 1].end..other[0].start].matches([']', ')', '}']).count();
    let around = line.text[..first.start].rmatch_indices(['[', '(', '{']).nth(closed);
    around.is_some_and(|(at, mark)| mark == "(" && line.text[..at].ends_with(char::is_alphanumeric))
}

/// The id among the words before a board. A variable's name or a field's is none.
pub(super) fn id(line: &Line, label: &[Token], before: &[Token]) -> Option<String> {
    let text = match (label, before) {
        ([.., name, number], _)
            if Role::of_label(line.word(name)) == Role::Id && number.is_cell() =>
        {
            line.word(number)
        }
        ([], [first, .., last]) if first.is_cell() && last.gap != Gap::Dash => line.word(first),
        ([], _) => line.words(before),
        ([first, ..], [.., last]) if last.is_cell() => &line.text[first.start..last.end],
        _ => line.words(label),
    };
    let is_name = !text.contains(char::is_numeric)
        && matches!(Role::of_label(text), Role::Start | Role::Tiles | Role::Id);
    let last = before.last().or(label.last())?;
    let is_code = text.contains(['[', '=', '(']) || line.text[last.end..].starts_with(['(', '[']);
    (!is_name && !is_code).then(|| text.trim_end_matches('.').to_owned())
}

/// The facts in the text on both sides of a board: its id, its length, and what else may count.
fn beside(line: &Line, label: &[Token], found: &Found) -> Vec<Fact> {
    if label.is_empty() && found.before.is_empty() && found.after.is_empty() {
        return Vec::new();
    }
    let written = |tokens: &[Token]| -> Vec<Token> {
        tokens.iter().copied().filter(|it| it.kind != Kind::Empty).collect()
    };
    let (before, after) = (written(found.before), written(found.after));
    let mut facts = Vec::from_iter(id(line, label, &before).map(Fact::Id));
    facts.extend(after.first().and_then(Fact::of_length));
    facts.extend(before.iter().chain(&after).filter_map(Token::number).map(Fact::Number));
    let goes_on =
        |one: &Token, next: &Token| one.is_cell() && next.is_cell() && next.gap < Gap::Quote;
    let is_board = |run: &[Token]| run.len() > 8 || is_complete(run) && has_blank(run);
    if before.chunk_by(goes_on).chain(after.chunk_by(goes_on)).any(is_board) {
        facts.push(Fact::Refusal(Fault::SecondOnLine));
    }
    // A word after the board may name its goal, or describe one.
    let words: Vec<&str> =
        after.iter().filter(|it| !it.is_cell()).map(|it| line.word(it)).collect();
    let may_be_goal = words.iter().any(|word| named_goal(word).is_some() || mentions_goal(word));
    facts.extend(match named_goal(&words.join(" ")) {
        Some(goal) => Some(Fact::goal(goal)),
        None if may_be_goal => Some(Fact::Doubt(quote(line.words(&after)), line.number)),
        None => words.first().and_then(|_| remark::bearing(line, &after)),
    });
    facts.extend(before.get(1).and_then(|_| remark::bearing(line, &before)));
    facts
}
