//! An entry as a puzzle. Each of its values is used, known to be harmless, or a reason to refuse.

use itertools::Itertools;

use super::cells::Cells;
use super::entry::{Entry, Value};
use super::error::{Checked, Refusal};
use super::names::{Role, words_of};
use super::options::ReadOptions;
use super::{doubts, size};
use crate::board::{Board, Colours, Cost, Goal, Length, Order, Record, Shape};

/// The label of a published format that lists the cell of each tile.
const POSITIONS: &str = "startingpositionsforeachtile";

pub(super) fn named_goal(text: &str) -> Option<Goal> {
    let name = words_of(text).concat();
    let is_named = |goal: &&Goal| name.trim_start_matches("blank") == goal.to_string();
    Goal::NAMED.iter().find(is_named).filter(|_| !text.contains(char::is_numeric)).cloned()
}

pub(super) fn id(entry: &Entry) -> Option<String> {
    Some(entry.all(Role::Id).min_by_key(|id| !id.name.eq_ignore_ascii_case("id"))?.text.to_string())
}

/// The record, and how its blank is written.
pub(super) fn read<'a>(
    entry: &'a Entry,
    is_lettered: bool,
    options: &ReadOptions,
) -> Checked<(Record, &'a str)> {
    let own_blank = entry.all(Role::Blank).map(Value::plain).find(|it| it.parse::<u32>().is_err());
    let blank = options.blank.as_deref().or(own_blank);
    let cells_of = |value: &'a Value| Cells::parse(&value.text, value.line, blank);
    let has_cells = |value: &Value| value.text.matches(char::is_numeric).nth(2).is_some();
    let is_goal = |value: &&'a Value| named_goal(&value.text).is_some() || cells_of(value).is_ok();
    let goals = entry.all(Role::Goal).chain(entry.all(Role::Solved).filter(is_goal));
    let has_goal = options.has_goal || goals.clone().any(|goal| is_goal(&goal) || has_cells(goal));
    let is_published = entry.values.iter().any(|it| words_of(&it.name).concat() == POSITIONS);
    let order = options.order.or(is_published.then_some(Order::Positions));
    let order = setting(entry, Role::Order, order, str::parse)?;
    let metric = setting(entry, Role::Metric, None, str::parse)?;
    let colours = setting(entry, Role::Colours, None, Colours::parse_listed)?;
    let costs = setting(entry, Role::Costs, None, str::parse)?;
    doubts::check_unused(entry, has_goal, order.is_some())?;

    // Beside a board, a `puzzle` or a `source` may be only a name.
    let starts = entry.values.iter().filter(|value| value.role.is_board() && !value.is_void());
    let mut boards = starts.clone().filter_map(|value| Some((value, cells_of(value).ok()?)));
    let Some((start, cells)) = boards.next() else {
        let bad = starts.max_by_key(|value| has_cells(value)).and_then(|it| cells_of(it).err());
        return Err(bad.unwrap_or(Refusal::new(entry.line, "this has no board; give it `tiles`")));
    };
    if let Some((other, _)) = boards.find(|(_, other)| other.tiles != cells.tiles) {
        return Err(other.refuse("is a second board; if it is the goal, name it `goal`"));
    }
    let shape = size::shape(&cells, entry, options.size)?;
    let board = arranged(start, &cells, shape, order)?;
    doubts::check_against(&cells, entry, has_goal)?;

    let mut goal: Option<Goal> = None;
    for value in goals.filter(|value| !has_goal || is_goal(value) || has_cells(value)) {
        let cells = || if has_cells(value) { cells_of(value) } else { Err(value.maybe_goal()) };
        let written = || arranged(value, &cells()?, shape, order).map(Goal::Board);
        let stated = named_goal(&value.text).map_or_else(written, Ok)?;
        if goal.get_or_insert(stated.clone()).board(shape) != stated.board(shape) {
            return Err(value.refuse("is a second goal for this board; keep one"));
        }
    }
    let (id, line, (length, cost, is_marked_unsolvable)) = (id(entry), entry.line, optimum(entry));
    // Beside a solution, `moves` or `steps` may count it.
    let solutions = entry.values.iter().filter(|value| value.role == Role::Moves);
    let solution = solutions.min_by_key(|it| (it.plain().parse::<u32>().is_ok(), it.is_void()));
    let moves = solution.map(|it| if it.is_void() { String::new() } else { it.text.to_string() });
    let notation = entry.all(Role::Harmless).find(|it| it.name.eq_ignore_ascii_case("notation"));
    let notation = notation.map(|value| value.plain().to_owned());
    let record = Record {
        id,
        line,
        board,
        goal,
        metric,
        colours,
        costs,
        cost,
        length,
        is_marked_unsolvable,
        moves,
        notation,
        is_lettered,
    };
    Ok((record, cells.blank))
}

/// The one value that a setting has, however often it is stated.
fn setting<T: PartialEq, E: std::fmt::Display>(
    entry: &Entry,
    role: Role,
    given: Option<T>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Checked<Option<T>> {
    entry.all(role).try_fold(given, |found, value| match parse(value.plain()) {
        Ok(own) if found.as_ref().is_none_or(|found| *found == own) => Ok(Some(own)),
        Ok(_) => Err(value.refuse("contradicts another value for this board; keep one")),
        Err(error) => Err(value.refuse(&format!("is unknown: {error}"))),
    })
}

/// The board that cells make. Only a flat list takes its shape and order from elsewhere.
fn arranged(value: &Value, cells: &Cells, shape: Shape, order: Option<Order>) -> Checked<Board> {
    let in_order = |order: Order| {
        let shape = cells.width.map_or(Ok(shape), |it| Shape::new(it, cells.tiles.len() / it));
        let board = shape.and_then(|shape| order.board(shape, cells.tiles.iter().copied()));
        board.map_err(|error| Refusal::new(value.line, error))
    };
    let name = words_of(&value.name).concat();
    let is_doubtful = || in_order(Order::Rows).ok() != in_order(Order::Positions).ok();
    match order {
        _ if cells.width.is_some() && name != POSITIONS => in_order(Order::Rows),
        Some(Order::Positions) if cells.blank != "0" || cells.width.is_some() => {
            Err(value.refuse("gives no positions, which are a flat list that counts from 0"))
        }
        None if name.contains("positions") && is_doubtful() => Err(doubts::maybe_order(value)),
        _ => in_order(order.unwrap_or_default()),
    }
}

/// The length and the cost that are stated as the optimum, and whether there is said to be none.
fn optimum(entry: &Entry) -> (Option<Length>, Option<Cost>, bool) {
    let mut values = entry.all(Role::Length).chain(entry.all(Role::Moves)).collect_vec();
    values.sort_by_key(|value| !value.name.to_lowercase().contains("opt"));
    let stated = values.iter().find_map(|it| it.plain().trim_end_matches(".0").parse::<i32>().ok());
    let is_proved = !entry.all(Role::Length).any(|value| value.is_any(&["false", "no"]));
    let length = stated.filter(|_| is_proved).and_then(|it| it.try_into().ok()).map(Length);
    let is_unsolvable = |value: &Value| value.role != Role::Id && value.is_any(&["unsolvable"]);
    values
        .retain(|it| is_proved && (it.name.is_empty() || it.name.to_lowercase().contains("cost")));
    let cost =
        values.iter().find_map(|it| it.plain().parse().ok().filter(|&cost: &f64| cost >= 0.0));
    (length, cost.map(Cost), stated == Some(-1) || entry.values.iter().any(is_unsolvable))
}
