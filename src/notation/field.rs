//! Named values, from JSON, a table or `name: value` text, as facts and boards.

use itertools::Itertools;

use super::cells::Cells;
use super::entry::Entry;
use super::error::{Fault, Mistake, quote};
use super::fact::{self, Fact, Rule, Topic};
use super::line::Line;
use super::locate;
use super::record::ReadOptions;
use super::remark::{self, named_goal};
use super::role::{Role, is_outcome};
use super::size::Size;
use super::token::{Gap, Token, count_cells};
use crate::board::Shape;

pub(super) struct Field<'a> {
    pub name: &'a str,
    pub role: Role,
    pub text: String,
}

impl Field<'_> {
    /// What the field says about its board.
    pub fn facts(&self, line: usize, options: &ReadOptions) -> Vec<Fact> {
        let Field { name, role, .. } = *self;
        let text = self.text.trim();
        if role == Role::Skip || text.is_empty() {
            return Vec::new();
        }
        if role == Role::Id {
            let mut facts = if text.contains('x') { remark::sides(text) } else { Vec::new() };
            facts.push(Fact::Id(text.to_owned()));
            // A first column of unknown meaning serves as the id, but may be a side as well.
            let number = text.parse().ok().filter(|_| Role::of_name(name) != Role::Id);
            facts.extend(number.map(Fact::Number));
            return facts;
        }
        let value = Line::new(line, text.to_owned(), options);
        let numbers: Vec<usize> = value.tokens.iter().filter_map(|it| it.number()).collect();
        let number = numbers.first().copied().filter(|_| value.tokens.len() == 1);
        let size = value.tokens.iter().find_map(|token| Size::of_word(value.word(token)));
        let is = |word: &str| value.words(&value.tokens).eq_ignore_ascii_case(word);
        let shown = || quote(&format!("{name}: {text}"));
        let other_rules =
            |cause: &dyn ToString| Fault::OtherRules(shown(), cause.to_string()).at(line);
        let aside = |text| remark::aside(&Line::new(line, text, options));
        let may_be_goal = || match self.board(&value) {
            Ok(cells) => is_no_solution(cells),
            Err(mistake) => matches!(mistake.fault, Fault::MaybePositions(_)),
        };
        let fact = match (role, number) {
            (Role::Length, _) if is("false") => Some(Fact::Unproved),
            (Role::Length, _) => value.tokens.iter().exactly_one().ok().and_then(Fact::of_length),
            (Role::Status, _) => is("unsolvable").then_some(Fact::Unsolvable),
            _ if ["none", "null", "false", "~", ""].into_iter().any(is) => None,
            // As with "blank_first": true.
            _ if is("true") => return aside(name.to_owned()),
            (Role::Metric, _) => {
                let metric = value.words(&value.tokens).parse().map_err(|it| other_rules(&it));
                Some(Fact::Rule(Topic::Metric, metric.map(Rule::Metric)))
            }
            (Role::Colours, _) => {
                let colours = rows_of_letters(&value).parse().map_err(|it| other_rules(&it));
                Some(Fact::Rule(Topic::Colours, colours.map(Rule::Colours)))
            }
            (Role::Width, Some(width)) => Some(Fact::Size(Size::Width(width))),
            (Role::Height, Some(height)) => Some(Fact::Size(Size::Height(height))),
            (Role::W, Some(width)) => Some(Fact::Initial(Size::Width(width))),
            (Role::H, Some(height)) => Some(Fact::Initial(Size::Height(height))),
            (Role::Size, Some(side)) => Some(Fact::Size(Size::Side(side))),
            (Role::Size, _) => Some(match (size, &numbers[..]) {
                (Some(size), _) => Fact::Size(size),
                (_, &[one, other]) if value.text.contains(['x', 'X']) => {
                    Fact::Size(Size::Exact(one, other))
                }
                (_, &[one, other]) => Fact::Size(Size::EitherWay(one, other)),
                _ if text.contains(char::is_numeric) => Fact::Refusal(Fault::NotASize(shown())),
                _ => Fact::UnreadSize(shown()),
            }),
            (Role::Width | Role::Height, _) => Some(Fact::Refusal(Fault::NotASize(shown()))),
            (Role::Blank, Some(number @ 1..)) => Some(Fact::Blank(number)),
            (Role::Blank, _) => is("first").then(|| Fact::Doubt(shown(), line)),
            (Role::Goal | Role::End | Role::Solved, _) => match named_goal(&value.text) {
                Some(goal) => Some(Fact::goal(goal)),
                None if is_board_like(&value) => Some(Fact::goal_cells(self.board(&value))),
                // Other text may be a time, say, but it may also describe the goal.
                None if role != Role::Goal => {
                    let is_doubt = |fact: &Fact| matches!(fact, Fact::Doubt(..));
                    aside(format!("goal {text}"))
                        .iter()
                        .any(is_doubt)
                        .then(|| Fact::Doubt(shown(), line))
                }
                None => Some(Fact::goal_cells(Err(Fault::UnknownGoal(quote(text)).at(line)))),
            },
            (_, Some(number)) => (number <= Shape::MAX_SIDE).then_some(Fact::Number(number)),
            _ if is("first") || may_be_goal() => Some(Fact::Doubt(shown(), line)),
            _ => return remark::aside(&value),
        };
        Vec::from_iter(fact)
    }

    /// The boards in its value, which may be a list.
    fn boards(&self, value: &Line) -> Vec<Result<Cells, Mistake>> {
        let boards = if is_board_like(value) { locate::fields(value) } else { Vec::new() };
        boards.into_iter().map(|cells| cells?.named(self.name, value.number)).collect()
    }

    fn board(&self, value: &Line) -> Result<Cells, Mistake> {
        self.boards(value)
            .into_iter()
            .exactly_one()
            .map_err(|_| Fault::SecondBoard.at(value.number))?
    }
}

/// Colours as they parse, from a list of rows or of letters as well.
fn rows_of_letters(value: &Line) -> String {
    let in_row = |_: &Token, next: &Token| next.gap < Gap::Quote && value.word(next).len() == 1;
    let letters = |row: &[Token]| row.iter().map(|token| value.word(token)).join("");
    value.tokens.chunk_by(in_row).map(letters).join("/")
}

/// A few tiles in a row, such as a short solution, are a board only by chance.
fn is_no_solution(cells: Cells) -> bool {
    cells.tiles.len() >= 9 || cells.rows.is_some() || cells.blank.parse() != Ok(cells.tiles.len())
}

fn is_board_like(value: &Line) -> bool {
    let cells = count_cells(&value.tokens);
    cells >= 3 && cells * 2 > value.tokens.len()
}

/// The boards of one object or row, and the facts that hold for them all.
pub(super) fn record(
    fields: &[Field],
    line: usize,
    options: &ReadOptions,
) -> (Vec<Entry>, Vec<Fact>) {
    let is_numbered =
        |name: &str| name.ends_with(char::is_numeric) && Role::of_symbol(name).is_none();
    let is_start = |field: &Field| field.role.is_board() && !is_numbered(field.name);
    let has_start = fields.iter().any(is_start);
    let (mut entries, mut facts, mut names) = (Vec::<Entry>::new(), Vec::new(), Vec::new());
    for field in fields {
        // With no name for the start, as in {"easy": …, "hard": …}, each board is one.
        let may_be_start = field.role >= Role::Start || field.role == Role::Height;
        let is_read = if has_start { is_start(field) } else { may_be_start };
        let value = || Line::new(line, field.text.trim().to_owned(), options);
        let boards = if is_read { field.boards(&value()) } else { Vec::new() };
        let tiles = |cells: &Result<Cells, Mistake>| cells.as_ref().ok().map(|it| it.tiles.clone());
        match (&boards[..], &mut entries[..]) {
            ([], _) => {
                facts.extend(field.facts(line, options));
                names.extend(is_start(field).then(|| field.text.trim()));
            }
            // One board may be written twice, as text and as a list.
            ([again], [first]) if has_start && tiles(again) == tiles(&first.cells) => {
                facts.extend(again.iter().flat_map(|it| it.rows).map(Size::of).map(Fact::Size));
            }
            (_, [_, ..]) if has_start => facts.push(Fact::Doubt(quote(field.name), line)),
            _ => {
                let is_id = !has_start && boards.len() == 1 && field.role != Role::Height;
                let own = Vec::from_iter(is_id.then(|| Fact::Id(field.name.to_owned())));
                let entry =
                    |cells| Entry { line, cells, facts: own.clone(), is_labelled: has_start };
                entries.extend(boards.into_iter().map(entry));
            }
        }
    }
    // As with "problem" and "solution".
    if let [_, _] = entries[..]
        && !has_start
        && let Some(goal) = fields.iter().find(|it| it.role == Role::Solved || is_outcome(it.name))
    {
        facts.push(Fact::Doubt(quote(goal.name), line));
    }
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
