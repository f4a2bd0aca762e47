//! Named values, from JSON, a table or `name: value` text, as facts and boards.

use itertools::{Itertools, chain};

use super::cells::Cells;
use super::clause::aside;
use super::entry::Entry;
use super::error::{Fault, Mistake, quote};
use super::fact::{self, Fact, Rule, Size, Topic};
use super::line::Line;
use super::locate;
use super::prose::{self, named_goal};
use super::role::Role;
use super::token::{Gap, Token};
use crate::board::Shape;

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub role: Role,
    pub value: Line,
}

impl Field<'_> {
    /// What the field says about its board.
    pub fn facts(&self) -> Vec<Fact> {
        let Field { name, role, ref value } = *self;
        let (text, line) = (value.all_words(), value.number);
        let token = value.tokens.iter().exactly_one().ok();
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        let shown = || quote(&format!("{name}: {text}"));
        let other_rules =
            |cause: &dyn ToString| Fault::OtherRules(shown(), cause.to_string()).at(line);
        let doubt = || Some(Fact::Doubt(shown(), line));
        let is_null = ["none", "null", "false", "~", ""].into_iter().any(is);
        let is_list = value.text.starts_with('[') || value.cell_count() > 1;
        let is_off = is_null || !is_list && (is("0") || is("no"));
        if role >= Role::Id
            && !is_off
            && let Some(refusal) = prose::variant(name, is_list)
        {
            return vec![refusal];
        }
        let fact = match (role, token.and_then(Token::number)) {
            (Role::Skip, _) => None,
            (Role::Id, number) => return self.id(number),
            (Role::Length, _) if is("false") => Some(Fact::Unproved),
            (Role::Length, _) => token.and_then(Fact::of_length),
            (Role::Status, _) => is("unsolvable").then_some(Fact::Unsolvable),
            _ if is_null => None,
            // As with "blank_first": true.
            _ if is("true") => return aside(&value.with(name)),
            (Role::Metric, _) => {
                let metric = text.parse().map_err(|it| other_rules(&it));
                Some(Fact::Rule(Topic::Metric, metric.map(Rule::Metric)))
            }
            (Role::Colours, _) => {
                let colours = rows_of_letters(value).parse().map_err(|it| other_rules(&it));
                Some(Fact::Rule(Topic::Colours, colours.map(Rule::Colours)))
            }
            (Role::Width, Some(width)) => Some(Fact::Size(Size::Width(width))),
            (Role::Height, Some(height)) => Some(Fact::Size(Size::Height(height))),
            (Role::W, Some(width)) => Some(Fact::Initial(Size::Width(width))),
            (Role::H, Some(height)) => Some(Fact::Initial(Size::Height(height))),
            (Role::Size, _) if !text.contains(char::is_numeric) => Some(Fact::UnreadSize(shown())),
            (Role::Size, _) if size(value).is_some() => size(value).map(Fact::Size),
            (Role::Size | Role::Width | Role::Height, _) => {
                Some(Fact::Refusal(Fault::NotASize(shown())))
            }
            (Role::Blank, Some(number @ 1..)) => Some(Fact::Blank(number)),
            (Role::Blank, _) => {
                prose::bearing(&format!("blank {text}"), line).and_then(|_| doubt())
            }
            (Role::Goal | Role::End | Role::Solved, _) => match named_goal(text) {
                Some(goal) => Some(Fact::goal(goal)),
                None if is_board_like(value) => Some(Fact::goal_cells(self.board())),
                // Other text may be a time, say, but it may also describe the goal.
                None if role != Role::Goal => {
                    prose::bearing(&format!("goal {text} too"), line).and_then(|_| doubt())
                }
                None => Some(Fact::goal_cells(Err(Fault::UnknownGoal(quote(text)).at(line)))),
            },
            (_, Some(number)) => (number <= Shape::MAX_SIDE).then_some(Fact::Number(number)),
            _ if is("first") || self.may_be_goal() => doubt(),
            _ => return aside(value),
        };
        Vec::from_iter(fact)
    }

    /// A first column of unknown meaning serves as the id, but may be a side or a goal as well.
    fn id(&self, number: Option<usize>) -> Vec<Fact> {
        let (text, line) = (self.value.written().trim(), self.value.number);
        let is_unknown = Role::of_name(self.name) != Role::Id;
        let is_goal = is_unknown && self.may_be_goal() || Role::of_label(text) == Role::Goal;
        let facts = [
            (!text.is_empty()).then(|| Fact::Id(text.to_owned())),
            number.filter(|_| is_unknown).map(Fact::Number),
            is_goal.then(|| Fact::doubt(text, line)),
        ];
        let sides = if text.contains('x') { prose::sides(text) } else { Vec::new() };
        chain(facts.into_iter().flatten(), sides).collect()
    }

    /// A few tiles in a row, such as a short solution, are a board only by chance.
    fn may_be_goal(&self) -> bool {
        is_board_like(&self.value)
            && match self.board() {
                Ok(it) => {
                    it.tiles.len() >= 9
                        || it.rows.is_some()
                        || it.blank.parse() != Ok(it.tiles.len())
                }
                Err(mistake) => matches!(mistake.fault, Fault::MaybePositions(_)),
            }
    }

    /// The boards in its value, which may be a list.
    fn boards(&self) -> Vec<Result<Cells, Mistake>> {
        let read = |item: &Line| locate::whole(item)?.named(self.name, item.number);
        match &locate::list(&self.value)[..] {
            _ if !is_board_like(&self.value) => Vec::new(),
            [] => vec![read(&self.value)],
            items => items.iter().map(read).collect(),
        }
    }

    fn board(&self) -> Result<Cells, Mistake> {
        let only = self.boards().into_iter().exactly_one();
        only.map_err(|_| Fault::SecondBoard.at(self.value.number))?
    }
}

/// `4`, `4x3`, `4 x 3` or `[3, 4]`.
fn size(value: &Line) -> Option<Size> {
    let word = value.tokens.iter().find_map(|token| prose::size_of(value.word(token)));
    word.or(match value.tokens.iter().filter_map(Token::number).collect_vec()[..] {
        [side] if !value.text.contains('-') => Some(Size::Side(side)),
        [one, other] if value.text.contains(['x', 'X']) => Some(Size::Exact(one, other)),
        [one, other] => Some(Size::EitherWay(one, other)),
        _ => None,
    })
}

/// Colours as they parse, from a list of rows or of letters as well.
fn rows_of_letters(value: &Line) -> String {
    let in_row = |_: &Token, next: &Token| next.gap < Gap::Quote && value.word(next).len() == 1;
    let letters = |row: &[Token]| row.iter().map(|token| value.word(token)).join("");
    value.tokens.chunk_by(in_row).map(letters).join("/")
}

fn is_board_like(value: &Line) -> bool {
    value.cell_count() >= 3 && value.cell_count() * 2 > value.tokens.len()
}

/// The boards of one object or row, and the facts that hold for them all.
pub(super) fn record(fields: &[Field], line: usize) -> (Vec<Entry>, Vec<Fact>) {
    let is_numbered =
        |name: &str| name.ends_with(char::is_numeric) && Role::of_symbol(name).is_none();
    let is_start = |field: &Field| field.role.is_board() && !is_numbered(field.name);
    let has_start = fields.iter().any(is_start);
    let (mut entries, mut facts, mut names) = (Vec::<Entry>::new(), Vec::new(), Vec::new());
    for field in fields {
        // With no name for the start, as in {"easy": …, "hard": …}, each board is one.
        let may_be_start = field.role >= Role::Start || field.role == Role::Height;
        let is_read = if has_start { is_start(field) } else { may_be_start };
        let boards = if is_read { field.boards() } else { Vec::new() };
        let tiles = |cells: &Result<Cells, Mistake>| cells.as_ref().ok().map(|it| it.tiles.clone());
        match (&boards[..], &mut entries[..]) {
            ([], _) => {
                facts.extend(field.facts());
                names.extend(is_start(field).then(|| field.value.written().trim()));
            }
            // One board may be written twice, as text and as a list.
            ([again], [first]) if has_start && tiles(again) == tiles(&first.cells) => {
                facts.extend(again.iter().flat_map(|it| it.rows).map(Size::of).map(Fact::Size));
            }
            (_, [_, ..]) if has_start => facts.push(Fact::doubt(field.name, line)),
            _ => {
                let is_id = !has_start && boards.len() == 1 && field.role != Role::Height;
                let own = Vec::from_iter(is_id.then(|| Fact::Id(field.name.to_owned())));
                let own = [own, prose::in_name(field.name)].concat();
                let entry =
                    |cells| Entry { line, cells, facts: own.clone(), is_labelled: has_start };
                entries.extend(boards.into_iter().map(entry));
            }
        }
    }
    // As with "problem" and "solution".
    let outcome = fields.iter().find(|it| matches!(it.role, Role::Solved | Role::Outcome));
    facts.extend(
        outcome.filter(|_| entries.len() == 2 && !has_start).map(|it| Fact::doubt(it.name, line)),
    );
    // In "puzzle, state, length" the first column only names the board.
    match names.first() {
        Some(name) if entries.is_empty() => {
            let cells = Err(Fault::NotABoard(quote(name)).at(line));
            entries.push(Entry { line, cells, facts: Vec::new(), is_labelled: true });
        }
        Some(name) if !name.is_empty() => facts.push(Fact::Id((*name).to_owned())),
        _ => {}
    }
    fact::bound(&mut facts);
    entries.iter_mut().for_each(|entry| drop(entry.facts.splice(..0, facts.iter().cloned())));
    (entries, facts)
}
