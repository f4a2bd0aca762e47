//! Reasons to refuse a board that lie in the values that are not used.

use itertools::Itertools;

use super::cells::{Cells, is_board};
use super::entry::{Entry, Value};
use super::error::{Checked, Refusal};
use super::names::Role;
use super::prose::topics;
use crate::board::Remedy;

pub(super) fn maybe_order(value: &Value) -> Refusal {
    value.refuse("may mean that the tiles do not go by rows; take it out").or(Remedy::GiveOrder)
}

/// Refuses skipped text that may speak of a setting that is not given, and unknown keys with data.
pub(super) fn check_unused(entry: &Entry, has_goal: bool, has_order: bool) -> Checked {
    let is_given = |topic: &Role| match topic {
        Role::Goal => has_goal,
        Role::Order => has_order,
        Role::Metric | Role::Colours | Role::Costs => entry.all(*topic).next().is_some(),
        _ => *topic == Role::Size,
    };
    let check = |value: &Value| {
        match topics(&value.written()).iter().find(|it| !is_given(it)) {
        Some(Role::Goal) => Some(value.maybe_goal()),
        Some(Role::Order) => Some(maybe_order(value)),
        Some(Role::Unknown) => Some(value.refuse("asks for a puzzle that is not offered")),
        Some(Role::Costs) => {
            Some(value.refuse("may name tile costs; write it like `costs: heavy`"))
        }
        Some(_) => Some(value.refuse("may name other rules; write it like `metric: mtm`")),
        None if value.role == Role::Prose || !is_data(value) => None,
        None if value.role == Role::Length => Some(value.refuse(
            "is not one number; write a total like `cost: 12.5`, and the tiles' like `costs: 1 2 3`",
        )),
        None if value.name.is_empty() => Some(value.refuse("is no size such as 4x3; take it out")),
        None if is_board(&value.text, None) && value.text.len() > 16 => Some(value.maybe_goal()),
        None => Some(value.refuse("has an unknown name, and may change the puzzle; take it out")),
    }
    };
    // A cost that is no total may be that of each tile.
    let is_costs = |it: &Value| it.name.ends_with("ost") && it.plain().parse::<f64>().is_err();
    let unused = entry.values.iter().filter(|it| it.role >= Role::Unknown || is_costs(it));
    let said = unused.filter(|value| !value.is_void() && !value.is_any(&["false", "no", "off"]));
    let mut refusals = said.filter_map(check).chain(entry.refusal.clone());
    refusals.find(|it| !has_goal || it.remedy != Some(Remedy::GiveGoal)).map_or(Ok(()), Err)
}

fn is_data(value: &Value) -> bool {
    let mut items = value.plain().split([' ', ',', ';', '\t']).filter(|item| !item.is_empty());
    let is_list = value.text.starts_with(['[', '{']) || value.role == Role::Length;
    is_list || items.all(|it| it.parse::<f64>().is_ok()) || value.is_any(&["true", "yes", "on"])
}

/// Refuses a blank that is not the board's, and what may be its goal though it is not named as one.
pub(super) fn check_against(cells: &Cells, entry: &Entry, has_goal: bool) -> Checked {
    let (area, number) = (cells.tiles.len(), |value: &Value| value.plain().parse::<usize>().ok());
    // The highest tile is more likely meant as the blank's symbol than as its cell.
    let cell = cells.tiles[..area - 1].iter().position(|&tile| tile == 0);
    let is_other = |it: &Value| it.plain() != cells.blank && (cell.is_none() || number(it) != cell);
    let is_like = |text| Cells::parse(text, 1, None).is_ok_and(|it| it.tiles.len() == area);
    for value in entry.values.iter().filter(|value| !value.is_void()) {
        let is_cut = value.text.starts_with("# ") && !value.text.contains(char::is_alphabetic);
        return Err(match value.role {
            Role::Blank if is_other(value) => value.refuse("is not this board's blank; correct it"),
            Role::Prose if is_cut && cells.lacks_blank() => {
                value.refuse("is a comment, though # may be a cell").or(Remedy::NameBlank)
            }
            _ if has_goal => continue,
            Role::Id if value.is_any(&["start", "initial", "goal", "target"]) => value.maybe_goal(),
            role if role >= Role::Moves && is_like(&value.text) => value.maybe_goal(),
            _ => continue,
        });
    }
    // A course's format gives the number of tiles, and then the blank's cell in the goal.
    let counts = entry.all(Role::Count).collect_tuple().filter(|_| !has_goal);
    let cell = counts.filter(|(tiles, _)| number(tiles) == Some(area - 1)).map(|(_, cell)| cell);
    let is_goal = |cell: &&Value| number(cell).is_some_and(|it| it < area - 1 && it * it != area);
    cell.filter(is_goal).map_or(Ok(()), |cell| Err(cell.maybe_goal()))
}
