//! The shape of a board: from its rows, from what is stated, or else a square.

use itertools::Itertools;

use super::cells::Cells;
use super::entry::{Entry, Value};
use super::error::{Checked, Refusal};
use super::names::Role;
use super::prose::{numbers, oblong_area, topics};
use crate::board::{Remedy, Shape};

/// The numbers of a size such as `4`, `4x3` or `[3, 4]`. Any other text has none.
pub(super) fn sides(text: &str) -> Vec<usize> {
    let text = text.trim_end_matches(".0");
    let is_size = text.chars().all(|it| it.is_ascii_digit() || "xX×,; \t\n[]()".contains(it));
    numbers(text).take(if is_size { 3 } else { 0 }).collect()
}

/// The number of cells, if the values give both sides.
pub(super) fn stated_area<'a>(values: impl Iterator<Item = &'a Value>) -> Option<usize> {
    let sizes = values.filter(|value| is_size(value)).flat_map(|value| sides(value.plain()));
    sizes.tuple_windows().last().and_then(|(one, other)| one.checked_mul(other))
}

fn is_size(value: &Value) -> bool {
    matches!(value.role, Role::Size | Role::Width | Role::Height) && !value.is_void()
}

/// Whether a size allows a shape, unless it cannot be read. `WxH` may be swapped on a known shape.
fn allows(value: &Value, shape: Shape, is_known: bool) -> Option<bool> {
    let (width, height, area) = (shape.width(), shape.height(), shape.area());
    let may_swap = is_known || !value.text.contains(['x', 'X', '×']);
    Some(match (value.role, &sides(value.plain())[..]) {
        (Role::Width, &[side]) => side == width,
        (Role::Height | Role::Count, &[side]) => side == height,
        (Role::Size, &[n]) => [width, height] == [n, n] || area - 1 == n || area == n,
        (Role::Size, &[a, b]) => (a, b) == (width, height) || may_swap && (b, a) == (width, height),
        _ => return None,
    })
}

pub(super) fn shape(cells: &Cells, entry: &Entry, given: Option<Shape>) -> Checked<Shape> {
    let (area, line) = (cells.tiles.len(), entry.line);
    let of_width = |width| Shape::new(width, area / width).map_err(|it| Refusal::new(line, it));
    let known = cells.width.map(of_width).transpose()?.or(given);
    if let Some((own, given)) = known.zip(given).filter(|(own, given)| own != given) {
        return Err(Refusal::new(
            line,
            format!("the board is {own} but the size given is {given}"),
        ));
    }
    let widths = (2..=area / 2).filter(|width| area % width == 0);
    let mut shapes = known.map_or_else(|| widths.flat_map(of_width).collect(), |shape| vec![shape]);
    let (is_stated, mut unread) = (entry.values.iter().any(is_size), None);
    // `w` and `h` are sides only together, since they also stand for a weight and a heuristic.
    let has_both = || entry.all(Role::Width).next().and(entry.all(Role::Height).next()).is_some();
    // A lone number above rows of that length is the side of a square, which may be cut short.
    let is_side = |it: &Value| it.role == Role::Count && sides(&it.text) == cells.width.as_slice();
    for value in entry.values.iter().filter(|it| is_size(it) || given.is_none() && is_side(it)) {
        let is_alone = value.name.len() == 1 && !has_both();
        if is_alone || shapes.iter().all(|&shape| allows(value, shape, true).is_none()) {
            unread = unread.or(Some(value).filter(|value| &*value.name != "h"));
            continue;
        }
        shapes.retain(|&shape| allows(value, shape, known.is_some()) == Some(true));
        if shapes.is_empty() {
            let found = known.map_or(format!("{area} cells"), |shape| shape.to_string());
            return Err(value.refuse(&format!("does not fit this board of {found}; correct one")));
        }
    }
    let refusal = match (&shapes[..], shapes.iter().find(|it| it.width() == it.height())) {
        (&[shape], _) => return Ok(shape),
        (_, Some(&square)) => match unread.or_else(|| oblong_hint(entry, area)) {
            Some(value) => value.refuse("may give another shape than a square"),
            None => return Ok(square),
        },
        (&[a, b], _) if is_stated => Refusal::new(line, format!("the board could be {a} or {b}")),
        _ => Refusal::new(line, format!("{area} cells do not make a square board")),
    };
    Err(refusal.or(Remedy::GiveSize))
}

/// Skipped text, a name or an id that may give a flat list another shape than a square.
fn oblong_hint(entry: &Entry, area: usize) -> Option<&Value> {
    let fits = |text: &str| oblong_area(text) == Some(area);
    let loose = entry.all(Role::Count).chain(entry.all(Role::Prose));
    let loose = loose.filter_map(|value| value.text.parse::<u8>().ok()).join(" ");
    entry.values.iter().find(|value| match value.role {
        Role::Prose | Role::Unknown if topics(&value.written()).contains(&Role::Size) => true,
        Role::Prose | Role::Unknown | Role::Count => fits(&value.text) || fits(&loose),
        Role::Id => value.text.contains(['x', 'X']) && fits(&value.text),
        _ => fits(&value.name),
    })
}
